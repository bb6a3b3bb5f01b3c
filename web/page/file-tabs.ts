/** A project's tabs, and the way to add and remove a file of the learner's own. */

import { button, fill, h, icon } from "./dom";
import { type Text, t } from "./language";
import { dismiss, notice } from "./notices";
import { type Files, isModulePath } from "./source";

interface Project {
  /** The starter's files, which cannot be removed. */
  given: string[];
  files(): Files;
  changeFiles(files: Files, what: Text): void;
  show(path: string): void;
  focus(): void;
}

const MAX_FILES = 100;
const NEW_NAME = t("Name of the new file", "새 파일 이름");
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Why a project with these files cannot take one more at `path`. */
export function objectionTo(path: string, paths: string[]): Text | undefined {
  if (!isModulePath(path)) {
    return t(
      `Python cannot import “${path}”. Use letters, digits and _, and start with a letter, as in helper.py or tools/dates.py.`,
      `“${path}”: Python이 import할 수 없는 이름입니다. helper.py나 tools/dates.py처럼 글자로 시작하고 글자, 숫자, _만 쓰세요.`,
    );
  }
  // Windows and macOS would unzip the two as one file.
  const twin = paths.find((other) => other.toLowerCase() === path.toLowerCase());
  if (twin) return t(`There is already a file ${twin}.`, `${twin} 파일이 이미 있습니다.`);
  if (paths.length < MAX_FILES) return undefined;
  return t(
    `A project can have up to ${MAX_FILES} files.`,
    `프로젝트에는 파일을 ${MAX_FILES}개까지 둘 수 있습니다.`,
  );
}

export class FileTabs {
  private readonly list = h("div", { role: "tablist", "aria-label": t("Files", "파일") });
  private readonly adder = button(t("New file", "새 파일"), () => this.askForName(), {
    class: "quiet",
  });
  private readonly remover = button([icon("cross"), t("Remove", "삭제")], () => this.remove(), {
    class: "quiet",
  });
  private readonly question = h("div");
  readonly element = h(
    "div",
    {},
    h(
      "div",
      { class: "bar file-tabs" },
      this.list,
      h("div", { class: "tools" }, this.remover, this.adder),
    ),
    this.question,
  );
  private tabs = new Map<string, HTMLElement>();
  private shown = "";

  constructor(private readonly project: Project) {
    this.list.addEventListener("keydown", ({ key }) => {
      const tabs = [...this.tabs.values()];
      const step = ARROWS[key];
      if (!step) return;
      const next = tabs.at(([...this.tabs.keys()].indexOf(this.shown) + step) % tabs.length);
      next?.click();
      next?.focus();
    });
  }

  update(paths: string[], shown: string): void {
    if (paths.join() !== [...this.tabs.keys()].join()) {
      const tab = (path: string) => button(path, () => this.project.show(path), { role: "tab" });
      this.tabs = new Map(paths.map((path) => [path, tab(path)]));
      fill(this.list, [...this.tabs.values()]);
    }
    this.shown = shown;
    for (const [path, tab] of this.tabs) {
      tab.ariaSelected = String(path === shown);
      tab.tabIndex = path === shown ? 0 : -1;
    }
    this.remover.hidden = this.project.given.includes(shown);
  }

  private askForName(): void {
    const asTyped = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
    const name = h("input", { "aria-label": NEW_NAME, placeholder: "helper.py", ...asTyped });
    const refusal = h("div", { class: "notices", role: "status" });
    const cancel = dismiss(() => {
      fill(this.question);
      this.adder.focus();
    });
    const submit = () => {
      const typed = name.value.trim().normalize().replaceAll("\\", "/");
      const path = typed.includes(".") ? typed : `${typed}.py`;
      const objection = objectionTo(path, [...this.tabs.keys()]);
      if (objection) fill(refusal, notice("bad", objection));
      else this.add(path);
    };
    // Not a form, whose submission a sandboxed frame blocks.
    name.addEventListener("keydown", (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Enter") submit();
      else cancel.click();
    });
    const controls = h("div", { class: "bar" }, name, button(t("Add", "추가"), submit), cancel);
    fill(this.question, controls, refusal);
    name.focus();
  }

  private add(path: string): void {
    const added = t(`Added ${path}.`, `${path} 파일을 추가했습니다.`);
    this.project.changeFiles({ ...this.project.files(), [path]: "" }, added);
    fill(this.question);
    this.project.show(path);
    this.project.focus();
  }

  private remove(): void {
    const { [this.shown]: _, ...others } = this.project.files();
    const removed = t(`Removed ${this.shown}.`, `${this.shown} 파일을 삭제했습니다.`);
    this.project.changeFiles(others, removed);
    this.project.focus();
  }
}
