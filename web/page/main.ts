import { asked } from "../runtime/course";
import { shownExercise } from "./catalog";
import { CodePane } from "./code-pane";
import { FilesPane } from "./data/files-pane";
import { whenFilesChange } from "./data/folder";
import { DataPane } from "./data/pane";
import { fill, h } from "./dom";
import { mendLinksInFrames } from "./framed-links";
import { header, jumpLinks } from "./header";
import { inBoth, t } from "./language";
import { Lesson } from "./lesson";
import { loadingStatus } from "./loading";
import { notice } from "./notices";
import { keepPlace } from "./place";
import { followMove } from "./storage/moved-site";
import { thinOldVersions } from "./storage/thinning";
import type { Links } from "./verdict/comparison";

const [exercise, workElsewhere] = await Promise.all([shownExercise(), followMove()]);
const noSuchExercise = t(
  `This site has no exercise called “${asked}”, so here is its first one.`,
  `이 사이트에는 “${asked}” 연습문제가 없어 첫 번째 문제를 보여 드립니다.`,
);

const links: Links = {
  lesson: (anchor, title) => lesson.link(anchor, title),
  goToLine: (line, file) => code.editor.goToLine(line, file),
  whenCodeChanges: (listener) => code.editor.onChange(listener),
  stepThrough: (input) => code.stepper.open(input),
  changedFiles: () => withFiles?.files ?? {},
  whenFilesChange,
  openData: exercise.secret ? undefined : (text) => data?.open(text),
};
const loading = loadingStatus();
const lesson = new Lesson(exercise);
const code = new CodePane(exercise, links);
const source = () => code.editor.source;
const data =
  exercise.secret || exercise.is_tests ? undefined : new DataPane(exercise, source, links);
const withFiles = data ?? (exercise.files.length ? new FilesPane(exercise, source) : undefined);
const belowCode = withFiles?.element;

fill(
  document.querySelector("title") ?? document.head.appendChild(h("title")),
  inBoth((lang) => `${exercise.title[lang]} · Fencepost`),
);
fill(
  document.body,
  jumpLinks(lesson.element, code.element, belowCode),
  header(loading.status),
  h(
    "main",
    {},
    h(
      "div",
      { class: "banners" },
      loading.banner,
      workElsewhere,
      asked && asked !== exercise.id && notice("warn", noSuchExercise),
    ),
    lesson.element,
    h("div", { class: "workbench" }, code.element, belowCode),
  ),
);
code.showLastVerdict();
keepPlace();
mendLinksInFrames();
void thinOldVersions();

// A file that misses its drop target would replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
