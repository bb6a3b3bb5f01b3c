/** The files that an input starts with: the exercise's, as the learner has changed them, and their own. */

import { ask } from "../calls";
import type { Exercise } from "../catalog";
import { button, fill, fold, h, pre } from "../dom";
import { fileOpener } from "../files";
import { type Text, t } from "../language";
import { busy, failure } from "../notices";
import type { Files, Source } from "../source";
import { type Edit, TextBox } from "./text-box";

interface Listener {
  edited(edit: Edit): void;
  replace(changed: Files, what: Text): void;
}

/** From browser/given_files.py. */
interface ShownFile {
  text: string;
  why_fixed: Text | null;
}

interface FileOptions {
  path: string;
  /** Where the learner writes tests, nothing would use a change. */
  readOnly: boolean;
  /** Absent for a file of the learner's own. */
  fetchGiven: (() => Promise<ShownFile>) | undefined;
  edited(text: string, edit: Edit): void;
  /** Without a text, the learner's version goes. */
  replace(text: string | undefined, what: Text): void;
}

export const FILES = t("Files", "파일");
const FOR_RUN = t(
  "Run uses your changes. Submit does not.",
  "고친 내용은 실행에만 쓰이고, 제출에는 쓰이지 않습니다.",
);
const OPENING = { accept: "", maxMegabytes: 2 };
const LOADING = t("Loading…", "불러오는 중…");
const PASTED = t("The text was pasted.", "붙여 넣었습니다.");

const watchers: (() => void)[] = [];

/** After any change of the page's folder, typed or not. */
export function whenFilesChange(watcher: () => void): void {
  watchers.push(watcher);
}

/** One file, folded. Its text is fetched when it is first unfolded. */
class FileFold {
  readonly element: HTMLDetailsElement;
  private readonly state = h("span", { class: "faint" });
  private readonly body = h("div", { class: "stack tight" });
  private readonly remover: HTMLElement;
  private box: TextBox | undefined;
  private given: ShownFile | undefined;
  private changed: string | undefined;

  constructor(private readonly options: FileOptions) {
    const { path, fetchGiven, replace } = options;
    const [label, done] = fetchGiven
      ? [
          t("Use the given file", "원래 파일 쓰기"),
          t(`${path} is as given.`, `${path} 파일을 원래대로 돌렸습니다.`),
        ]
      : [t("Remove", "삭제"), t(`Removed ${path}.`, `${path} 파일을 삭제했습니다.`)];
    this.remover = button(label, () => replace(undefined, done), { class: "quiet" });
    const tools = h("div", { class: "tools" });
    this.element = fold([h("code", {}, path), this.state], [this.body, tools]);
    this.element.addEventListener("toggle", () => this.show());
    if (options.readOnly) return;
    const { control, status } = fileOpener({
      ...OPENING,
      label: t("From a file", "파일에서 가져오기"),
      dropOn: this.element,
      opened: replace,
    });
    fill(tools, this.remover, control);
    tools.after(status);
  }

  set(changed: string | undefined): void {
    this.note(changed);
    void this.show();
  }

  private note(changed: string | undefined): void {
    this.changed = changed;
    this.remover.hidden = changed === undefined;
    const whose = this.options.fetchGiven ? t("changed", "고침") : t("yours", "내 파일");
    fill(this.state, changed !== undefined && whose);
  }

  private async show(): Promise<void> {
    if (!this.element.open) return;
    if (this.changed === undefined && !this.given) {
      fill(this.body, busy(LOADING));
      try {
        this.given = await this.options.fetchGiven?.();
      } catch (error) {
        return fill(
          this.body,
          failure(error, () => this.show()),
        );
      }
    }
    const text = this.changed ?? this.given?.text ?? "";
    const whyFixed = this.changed === undefined && this.given?.why_fixed;
    if (whyFixed || this.options.readOnly)
      return fill(this.body, text && pre(text), whyFixed && h("p", { class: "faint" }, whyFixed));
    const isNew = !this.box;
    this.box ??= this.newBox();
    this.box.set(text, !isNew);
    if (!this.body.contains(this.box.element)) fill(this.body, this.box.element);
  }

  private newBox(): TextBox {
    const { path, edited, replace } = this.options;
    const box: TextBox = new TextBox({
      label: t(path, path),
      placeholder: t("The file is empty.", "빈 파일입니다."),
      attributes: {},
      edited: (edit) => {
        this.note(box.text);
        edited(box.text, edit);
      },
      replace: (text) => replace(text, PASTED),
    });
    return box;
  }
}

export class Folder {
  readonly element = h("div", { class: "part folder", role: "group", "aria-label": FILES });
  private readonly list = h("div");
  private readonly folds = new Map<string, FileFold>();
  /** Only what differs from the exercise's files. */
  changed: Files = {};

  constructor(
    private readonly exercise: Exercise,
    source: () => Source,
    private readonly listener: Listener,
  ) {
    this.set({});
    fill(this.element, this.list);
    if (exercise.is_tests) return;
    const { control, status } = fileOpener({
      ...OPENING,
      label: t("Add a file", "파일 추가"),
      multiple: true,
      dropOn: this.element,
      read: (payload, name) =>
        ask(
          { op: "added_file", exercise: exercise.id, source: source(), name: name.normalize() },
          { payload },
        ),
      opened: (text, what, name) => this.put(this.pathOf(name) ?? name.normalize(), text, what),
    });
    const caption = h(
      "div",
      { class: "caption" },
      h("span", {}, exercise.secret ? FOR_RUN : FILES),
      control,
    );
    this.list.before(caption, status);
  }

  /** Of the file that has this name, if there is one. */
  pathOf(name: string): string | undefined {
    return [...this.folds.keys()].find((path) => path.split("/").at(-1) === name.normalize());
  }

  /** Through the draft, so that it can be undone. */
  put(path: string, text: string | undefined, what: Text): void {
    const { [path]: _, ...others } = this.changed;
    this.listener.replace(text === undefined ? others : { ...this.changed, [path]: text }, what);
  }

  private note(changed: Files): void {
    this.changed = changed;
    for (const watcher of watchers) watcher();
  }

  set(changed: Files): void {
    this.note(changed);
    const paths = new Set([...this.exercise.files, ...Object.keys(changed)]);
    for (const [path, { element }] of this.folds) {
      if (paths.has(path)) continue;
      element.remove();
      this.folds.delete(path);
    }
    for (const path of paths) (this.folds.get(path) ?? this.add(path)).set(changed[path]);
    this.element.hidden = paths.size === 0;
  }

  private add(path: string): FileFold {
    const { id: exercise, files, is_tests: readOnly } = this.exercise;
    const file = new FileFold({
      path,
      readOnly,
      fetchGiven: files.includes(path)
        ? () => ask({ op: "given_file", exercise, path })
        : undefined,
      edited: (text, edit) => {
        this.note({ ...this.changed, [path]: text });
        this.listener.edited(edit);
      },
      replace: (text, what) => this.put(path, text, what),
    });
    this.folds.set(path, file);
    this.list.append(file.element);
    return file;
  }
}
