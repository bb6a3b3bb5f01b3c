/** All of a learner's work as one zip: a `.py` file for each exercise, and the rest as JSON. */

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { InputProblems } from "../../runtime/client";
import { course } from "../../runtime/course";
import { ask } from "../calls";
import { type Text, t } from "../language";
import type { Result } from "../progress";
import { type Content, isContent, type Label, type Saved } from "./shelf";
import { type DraftCopy, mergeWork, type Work, workOn } from "./work";

const RECORD = "fencepost-work.json";
const FORMAT = 1;
const MAX_UNPACKED_MB = 400;
const MAX_CODE = 2 ** 20;
const LAST_DATE = 8.64e15;
const RESTORED = t("Your downloaded work was opened.", "내려받았던 내용을 열었습니다.");
const NOT_OURS = t(
  "This is not a whole download from “Download all my work”. Choose that zip file, or a .py file.",
  "“내 작업 모두 내려받기”로 받은 온전한 파일이 아닙니다. 그 zip 파일이나 .py 파일을 고르세요.",
);
const NEWER = t(
  "A newer Fencepost made this file. Unzip it, and open its .py files one by one.",
  "더 새로운 Fencepost에서 만든 파일입니다. 압축을 풀고 .py 파일을 하나씩 여세요.",
);
const TOO_LARGE = t(
  `This file unpacks to over ${MAX_UNPACKED_MB} MB. Unzip it, and open its .py files one by one.`,
  `압축을 풀면 ${MAX_UNPACKED_MB}MB가 넘는 파일입니다. 압축을 풀고 .py 파일을 하나씩 여세요.`,
);
const NO_ROOM = t(
  "Not all of it could be restored: this browser's storage is blocked or full. Keep the file.",
  "브라우저 저장소가 차단되었거나 가득 차서 일부를 복원하지 못했습니다. 이 파일을 보관해 두세요.",
);

function refusal(message: Text): InputProblems {
  return new InputProblems([{ place: null, message }]);
}

export async function packWork(): Promise<Uint8Array<ArrayBuffer>> {
  const files: Record<string, Uint8Array> = {};
  const exercises: [string, Work][] = [];
  for (const { id } of course.exercises) {
    const work = await workOn(id);
    if (work.code.current) files[`${id}.py`] = strToU8(work.code.current.content.text);
    const drafts = [work.code, work.data];
    if (drafts.some(({ current, versions }) => current || versions.length))
      exercises.push([id, work]);
  }
  const record = { format: FORMAT, exercises: Object.fromEntries(exercises) };
  return zipSync({
    ...files,
    [RECORD]: strToU8(JSON.stringify(record)),
  }) as Uint8Array<ArrayBuffer>;
}

/** By name alone: someone may have unzipped the download and zipped its folder. */
function unpack(bytes: Uint8Array): Map<string, Uint8Array> {
  let unpacked = 0;
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      const wanted = name.endsWith(RECORD) || (name.endsWith(".py") && originalSize <= MAX_CODE);
      unpacked += wanted ? originalSize : 0;
      if (unpacked > MAX_UNPACKED_MB * 2 ** 20) throw refusal(TOO_LARGE);
      return wanted;
    },
  });
  return new Map(
    Object.entries(files).map(([path, data]) => [path.replace(/.*[/\\]/, "").normalize(), data]),
  );
}

function number(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 && value <= LAST_DATE ? value : undefined;
}

/** The file may have been edited, so only fields of the right kind reach storage. */
function checkedCopy(copy: DraftCopy, isRight: (content: Content) => boolean): DraftCopy {
  const checked = ({ content, label }: Saved<Content>): Saved<Content> => {
    if (!isContent(content) || !isRight(content)) throw refusal(NOT_OURS);
    const origins: Label["origin"][] = ["opened", "borrowed"];
    const fields = {
      origin: origins.find((origin) => origin === label.origin) ?? "typed",
      time: number(label.time) ?? 0,
      kept: number(label.kept),
      replaced: label.replaced === true || undefined,
      submitted: label.submitted === true || undefined,
      score: number(label.score),
      maxScore: number(label.maxScore),
    };
    const known = Object.entries(fields).filter(([, value]) => value !== undefined);
    return { content, label: Object.fromEntries(known) as unknown as Label };
  };
  return { current: copy.current && checked(copy.current), versions: copy.versions.map(checked) };
}

function checkedWork({ code, data, result, exposed }: Work): Work {
  const hasOptions = (content: Content) =>
    Object.values((content as Content & { options: object }).options).every(
      (value) => typeof value === "string",
    );
  const checkedResult = ({ passed, score, maxScore, cases }: Result): Result => ({
    passed: passed === true,
    score: number(score) ?? 0,
    maxScore: number(maxScore) ?? 0,
    cases: String(cases),
  });
  return {
    code: checkedCopy(code, () => true),
    data: checkedCopy(data, hasOptions),
    result: result && checkedResult(result),
    exposed: exposed.map(String),
  };
}

function read(bytes: Uint8Array) {
  try {
    const files = unpack(bytes);
    const { format, exercises } = JSON.parse(strFromU8(files.get(RECORD) ?? new Uint8Array()));
    if (format !== FORMAT) throw refusal(format > FORMAT ? NEWER : NOT_OURS);
    const works = Object.entries<Work>(exercises).map(
      ([id, work]) => [id, checkedWork(work)] as const,
    );
    return { files, works };
  } catch (error) {
    throw error instanceof InputProblems ? error : refusal(NOT_OURS);
  }
}

/** A `.py` file is what `grade` reads, so an edit to it counts here too. */
async function withEditedFile(code: DraftCopy, file: Uint8Array | undefined): Promise<DraftCopy> {
  if (!file || strFromU8(file) === code.current?.content.text) return code;
  const text = await ask<string>({ op: "decode" }, { payload: file });
  return {
    current: { content: { text }, label: { origin: "opened", time: Date.now() } },
    versions: code.current ? [...code.versions, code.current] : code.versions,
  };
}

/** Returns what to tell the learner. */
export async function restoreWork(bytes: Uint8Array): Promise<Text> {
  const { files, works } = read(bytes);
  const isHere = (id: string) => course.exercises.some((exercise) => exercise.id === id);
  const known = works.filter(([id]) => isHere(id));
  let kept = true;
  for (const [id, work] of known) {
    const code = await withEditedFile(work.code, files.get(`${id}.py`.normalize()));
    kept = (await mergeWork(id, { ...work, code }, RESTORED)) && kept;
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
