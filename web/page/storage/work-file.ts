/** A learner's work as one zip: a `.py` file or a folder for each exercise, and the rest as JSON. */

import { strFromU8, strToU8, zipSync } from "fflate";
import { InputProblems } from "../../runtime/client";
import { course } from "../../runtime/course";
import { refusal } from "../files";
import { type Text, t } from "../language";
import type { Result } from "../progress";
import { contentOf, type Files, isModulePath } from "../source";
import { type Content, isContent, isSame } from "./content";
import type { Label, Saved } from "./shelf";
import { mergeWork, type PaneWork, type Work, withCurrent } from "./work";
import { around, codeIn, inside, RECORD, type Unzipped } from "./zip";

/** An exercise in the record: its panes stand beside its result. */
type Recorded = Work["drafts"] & Omit<Work, "drafts">;

const FORMAT = 1;
const LAST_DATE = 8.64e15;
const LEAVES_FOLDER = /(^|[/\\])(\.\.)?([/\\]|$)/;
const RESTORED = t("Your downloaded work was opened.", "내려받았던 내용을 열었습니다.");
const NOT_OURS = t(
  "This is not a whole download from “Download all my work”. Choose that zip file, or a .py file.",
  "“내 작업 모두 내려받기”로 받은 온전한 파일이 아닙니다. 그 zip 파일이나 .py 파일을 고르세요.",
);
const NEWER = t(
  "A newer Fencepost made this file. Unzip it, and open its .py files one by one.",
  "더 새로운 Fencepost에서 만든 파일입니다. 압축을 풀고 .py 파일을 하나씩 여세요.",
);
const NO_ROOM = t(
  "Not all of it could be restored: this browser's storage is blocked or full. Keep the file.",
  "브라우저 저장소가 차단되었거나 가득 차서 일부를 복원하지 못했습니다. 이 파일을 보관해 두세요.",
);

export function packWork(works: Map<string, Work>): Uint8Array<ArrayBuffer> {
  const texts: Files = {};
  const exercises: [string, object][] = [];
  for (const [id, { drafts, result, exposed }] of works) {
    const code = drafts.code.current?.content;
    if (code && !code.files) texts[`${id}.py`] = code.text;
    for (const [path, text] of Object.entries(code?.files ?? {})) texts[`${id}/${path}`] = text;
    if (Object.values(drafts).some(({ current, versions }) => current || versions.length)) {
      exercises.push([id, { ...drafts, result, exposed }]);
    }
  }
  texts[RECORD] = JSON.stringify({ format: FORMAT, exercises: Object.fromEntries(exercises) });
  const files = Object.entries(texts).map(([path, text]) => [path, strToU8(text)]);
  return zipSync(Object.fromEntries(files)) as Uint8Array<ArrayBuffer>;
}

/** The same zip, with one project's files and nothing else. `grade` knows it as one learner's. */
export function packProject(id: string, files: Files): Uint8Array<ArrayBuffer> {
  const label = { origin: "typed", time: Date.now() } as const;
  const code = { current: { content: contentOf(files), label }, versions: [] };
  return packWork(new Map([[id, { drafts: { code }, exposed: [] }]]));
}

export function isWorkFile(files: Unzipped): boolean {
  return around(files, RECORD) !== undefined;
}

function number(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 && value <= LAST_DATE ? value : undefined;
}

/** The file may have been edited, so only fields of the right kind reach storage. */
function checkedPane(copy: PaneWork, pane: string): PaneWork {
  const checked = ({ content, label }: Saved<Content>): Saved<Content> => {
    if (!isContent(content) || (pane === "data" && !content.options)) throw refusal(NOT_OURS);
    if (Object.keys(content.files ?? {}).some((path) => LEAVES_FOLDER.test(path)))
      throw refusal(NOT_OURS);
    const origins: Label["origin"][] = ["opened", "borrowed"];
    const fields = {
      origin: origins.find((origin) => origin === label.origin) ?? "typed",
      time: number(label.time) ?? 0,
      kept: number(label.kept),
      replaced: label.replaced === true || undefined,
      submitted: label.submitted === true || undefined,
      passed: typeof label.passed === "boolean" ? label.passed : undefined,
      score: number(label.score),
      maxScore: number(label.maxScore),
    };
    const known = Object.entries(fields).filter(([, value]) => value !== undefined);
    return { content, label: Object.fromEntries(known) as unknown as Label };
  };
  return { current: copy.current && checked(copy.current), versions: copy.versions.map(checked) };
}

function checkedWork({ result, exposed, code, ...others }: Recorded): Work {
  const checkedResult = ({ passed, score, maxScore, cases }: Result): Result => ({
    passed: passed === true,
    score: number(score) ?? 0,
    maxScore: number(maxScore) ?? 0,
    cases: String(cases),
  });
  const panes = Object.entries(others).map(([pane, copy]) => [pane, checkedPane(copy, pane)]);
  return {
    drafts: { code: checkedPane(code, "code"), ...Object.fromEntries(panes) },
    result: result && checkedResult(result),
    exposed: exposed.map(String),
  };
}

function read(unzipped: Unzipped) {
  try {
    const files: Unzipped = around(unzipped, RECORD) ?? new Map();
    const { format, exercises } = JSON.parse(strFromU8(files.get(RECORD) ?? new Uint8Array()));
    if (format !== FORMAT) throw refusal(format > FORMAT ? NEWER : NOT_OURS);
    const works = Object.entries<Recorded>(exercises).map(
      ([id, work]) => [id, checkedWork(work)] as const,
    );
    return { files, works };
  } catch (error) {
    throw error instanceof InputProblems ? error : refusal(NOT_OURS);
  }
}

/** The `.py` files are what `grade` reads, so an edit to them counts here too. */
async function withEditedFiles(id: string, code: PaneWork, files: Unzipped): Promise<PaneWork> {
  const recorded = code.current?.content ?? { text: "" };
  const textOf = async (path: string, data: Uint8Array, known: string | undefined) =>
    strFromU8(data) === known ? known : codeIn(path, data);
  const content = structuredClone(recorded);
  const only = files.get(`${id}.py`);
  if (content.files) {
    for (const [path, data] of inside(files, `${id}/`)) {
      if (isModulePath(path)) content.files[path] = await textOf(path, data, content.files[path]);
    }
  } else if (only) content.text = await textOf(`${id}.py`, only, content.text);
  if (isSame(content, recorded)) return code;
  return withCurrent(code, { content, label: { origin: "opened", time: Date.now() } });
}

/** Returns what to tell the learner. */
export async function restoreWork(unzipped: Unzipped): Promise<Text> {
  const { files, works } = read(unzipped);
  const isHere = (id: string) => course.exercises.some((exercise) => exercise.id === id);
  const known = works.filter(([id]) => isHere(id));
  let kept = true;
  for (const [id, work] of known) {
    const code = await withEditedFiles(id.normalize(), work.drafts.code, files);
    kept = (await mergeWork(id, { ...work, drafts: { ...work.drafts, code } }, RESTORED)) && kept;
  }
  if (!kept) throw refusal(NO_ROOM);
  const others = works
    .map(([id]) => id)
    .filter((id) => !isHere(id))
    .join(", ");
  return t(
    `Exercises restored: ${known.length}. What they replaced is in their histories.${others && ` Not in this course, and left out: ${others}.`}`,
    `연습문제 ${known.length}개를 복원했습니다. 바뀌기 전 내용은 각 문제의 기록에 있습니다.${others && ` 이 코스에 없어 건너뛴 문제: ${others}.`}`,
  );
}
