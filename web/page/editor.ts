/** The learner's code: one box, or for a project a box and a tab for each file. */

import { type BoxOptions, CodeBox } from "./code-box";
import { FileTabs } from "./file-tabs";
import type { Text } from "./language";
import { type Files, filesOf, movedLine, type Source, sameSource } from "./source";

interface Options extends BoxOptions {
  parent: HTMLElement;
  starter: Source;
  /** Is asked to put these files in place, when the learner adds or removes one. */
  changeFiles?(files: Files, what: Text): void;
}

/** Where a method takes a `file`, an empty or absent one is the main module. */
export class Editor {
  /** Belongs above the editor's parent. Only a project has tabs. */
  readonly tabs: FileTabs | undefined;
  readonly element: HTMLElement;
  private boxes = new Map<string, CodeBox>();
  private readonly main: string;
  private shown: string;
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly options: Options) {
    const { parent, starter, changeFiles } = options;
    this.element = parent;
    const given = Object.keys(filesOf(starter));
    this.shown = this.main = given[0] ?? "";
    if (typeof starter !== "string" && changeFiles) {
      const show = (file: string) => this.show(file);
      const focus = () => this.focus();
      this.tabs = new FileTabs({ given, files: () => this.files, changeFiles, show, focus });
    }
    this.replace(starter, false);
  }

  /** What a request to Python takes. */
  get source(): Source {
    return this.tabs ? this.files : this.box().text;
  }

  get files(): Files {
    return Object.fromEntries([...this.boxes].map(([path, box]) => [path, box.text]));
  }

  get shownFile(): string {
    return this.shown;
  }

  /** After any change of the code, typed or not. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  replace(source: Source, undoable: boolean): void {
    if (this.boxes.size && sameSource(source, this.source)) return;
    const before = this.boxes;
    this.boxes = new Map();
    for (const [path, text] of Object.entries(filesOf(source))) {
      before.get(path)?.replace(text, undoable);
      this.boxes.set(path, before.get(path) ?? this.newBox(text));
    }
    for (const [path, box] of before) if (!this.boxes.has(path)) box.element.remove();
    this.show(this.boxes.has(this.shown) ? this.shown : this.main);
    this.changed();
  }

  /** Opens a file's tab. False for a file that is not the learner's, such as a given module. */
  show(file?: string): boolean {
    const wanted = this.boxes.get(file || this.main);
    if (!wanted) return false;
    this.shown = file || this.main;
    for (const box of this.boxes.values()) box.element.hidden = box !== wanted;
    this.tabs?.update([...this.boxes.keys()], this.shown);
    return true;
  }

  focus(): void {
    this.box().focus();
  }

  /** The line is one of `source`, which the learner may have edited since. */
  goToLine(line: number, file?: string, source = this.source): void {
    if (!this.show(file)) return;
    const box = this.box();
    box.goToLine(movedLine(line, filesOf(source)[this.shown] ?? box.text, box.text));
  }

  /** Opens the file's tab and scrolls to the line, but leaves the focus where it is. */
  scrollTo(line: number, file?: string): void {
    if (this.show(file)) this.box().scrollTo(line);
  }

  /** Gives these lines, and no others in any file, the class `kind`. */
  markLines(kind: string, lines: number[], tone = "", file?: string): void {
    for (const [path, box] of this.boxes) {
      box.markLines(kind, path === (file || this.main) ? lines : [], tone);
    }
  }

  markError(line: number, message: Text, file?: string): void {
    this.clearError();
    if (this.show(file)) this.box().markError(line, message);
  }

  clearError(): void {
    for (const box of this.boxes.values()) box.clearError();
  }

  private box(): CodeBox {
    return this.boxes.get(this.shown) as CodeBox;
  }

  private newBox(text: string): CodeBox {
    const { parent, label, run, edited } = this.options;
    const box = new CodeBox(text, {
      label,
      run,
      edited: (writtenOver) => {
        edited(writtenOver);
        this.changed();
      },
    });
    parent.append(box.element);
    return box;
  }

  /** A box takes no new transaction while it is still telling of the last one. */
  private changed(): void {
    for (const listener of this.listeners) queueMicrotask(listener);
  }
}
