/** Open, Download, Reset and History, above the learner's code. */

import type { Exercise } from "./catalog";
import { button, fill, h, icon } from "./dom";
import type { Editor } from "./editor";
import { objectionTo } from "./file-tabs";
import { download, fileOpener, refusal } from "./files";
import { language, type Text, t } from "./language";
import { failure } from "./notices";
import { contentOf } from "./source";
import type { Content } from "./storage/content";
import type { Draft } from "./storage/draft";

interface Pane {
  exercise: Exercise;
  editor: Editor;
  draft: Draft<Content>;
  dropOn: HTMLElement;
}

const WAS_RESET = t("Reset to the starter code.", "시작 코드로 초기화했습니다.");

/** The project's file of that name, the shown one first, or else a new one. */
function pathFor(name: string, { files, shownFile }: Editor): string {
  const paths = Object.keys(files);
  const known = [shownFile, ...paths].find((path) => path.split("/").at(-1) === name);
  if (known) return known;
  const objection = objectionTo(name, paths);
  if (objection) throw refusal(objection);
  return name;
}

export function codeTools({ exercise, editor, draft, dropOn }: Pane) {
  const starter = () => exercise.starter[language()];
  const isProject = typeof starter() !== "string";
  const filename = `${exercise.id}.${isProject ? "zip" : "py"}`;

  function opened(text: string, what: Text, name: string): void {
    const path = isProject && pathFor(name.normalize(), editor);
    draft.replace(contentOf(path ? { ...editor.files, [path]: text } : text), what);
    if (path) editor.show(path);
  }

  async function openedZip(bytes: Uint8Array, what: Text): Promise<Text | undefined> {
    const { isWorkFile, restoreWork } = await import("./storage/work-file");
    const { projectIn, unzip } = await import("./storage/zip");
    const [files, given] = [unzip(bytes), starter()];
    if (typeof given === "string" || isWorkFile(files)) return restoreWork(files);
    draft.replace(contentOf(await projectIn(files, given)), what);
    return undefined;
  }

  async function save(): Promise<void> {
    const { source } = editor;
    if (typeof source === "string") return download(filename, source);
    try {
      const { packProject } = await import("./storage/work-file");
      download(filename, packProject(exercise.id, source));
    } catch (error) {
      fill(opener.status, failure(error, save));
    }
  }

  const opener = fileOpener({
    label: t("Open", "열기"),
    accept: ".py,.txt,.zip",
    multiple: isProject,
    dropOn,
    opened,
    openedZip,
  });
  const reset = () => draft.replace(contentOf(starter()), WAS_RESET, "borrowed");
  const element = h(
    "div",
    { class: "tools" },
    opener.control,
    button([icon("download"), t("Download", "내려받기")], save, { class: "quiet" }),
    button([icon("reset"), t("Reset", "초기화")], reset, { class: "quiet" }),
    draft.historyButton,
  );
  return { element, status: opener.status, filename };
}
