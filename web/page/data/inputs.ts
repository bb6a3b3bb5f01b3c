/** The box for the data, and the fields beside it. */

import type { Exercise, Field } from "../catalog";
import { type Child, h, labelled } from "../dom";
import { decode, fileOpener } from "../files";
import { type Text, t } from "../language";
import type { Files, Source } from "../source";
import { Folder } from "./folder";
import { tableText } from "./open-table";
import type { Place } from "./replies";
import { type Edit, TextBox } from "./text-box";

export interface Written {
  text: string;
  options: Record<string, string>;
  /** Those that the learner has changed or added, if any. */
  files?: Files;
}

interface Listener {
  /** `field` is empty for the data itself and its files. */
  edited(field: string, edit: Edit): void;
  replace(written: Written, what: Text): void;
}

interface Control {
  element: HTMLElement;
  readonly text: string;
  set(text: string, undoable: boolean): void;
}

const PASTED = t("The text was pasted.", "붙여 넣었습니다.");

export class Inputs {
  readonly box: TextBox;
  readonly folder: Folder;
  readonly fieldViews: Child[];
  private readonly controls = new Map<string, Control>();

  constructor(
    private readonly exercise: Exercise,
    source: () => Source,
    private readonly listener: Listener,
  ) {
    this.box = this.textBox("", t("Data", "데이터"), exercise.data_hint, {
      "data-testid": "data-input",
    });
    this.folder = new Folder(exercise, source, {
      edited: (edit) => listener.edited("", edit),
      replace: (files, what) => listener.replace(this.withFiles(files), what),
    });
    this.fieldViews = exercise.fields.map((field) => this.fieldView(field));
  }

  get(): Written {
    return this.withFiles(this.folder.changed);
  }

  private withFiles(files: Files): Written {
    const options = [...this.controls].map(([name, { text }]) => [name, text]);
    const written = { text: this.box.text, options: Object.fromEntries(options) };
    return Object.keys(files).length ? { ...written, files } : written;
  }

  set({ text, options, files = {} }: Written, undoable: boolean): void {
    this.folder.set(files);
    this.box.set(text, undoable);
    for (const [name, control] of this.controls) control.set(options[name] ?? "", undoable);
  }

  goTo({ field, line, column }: Place): void {
    const control = field ? this.controls.get(field) : this.box;
    if (control instanceof TextBox) control.goTo(line, column);
    else control?.element.focus();
  }

  /** A button, and a drop target, whose file becomes the data, one field, or the file of its name. */
  opener(field: string, label: Text, dropOn: HTMLElement) {
    return fileOpener({
      label,
      accept: ".json,.csv,.tsv,.txt,.md,.py,.xlsx",
      maxMegabytes: 64,
      dropOn,
      read: (payload, name) =>
        this.folder.pathOf(name) ? decode(payload) : tableText(this.exercise.id, field, payload),
      opened: (text, what, name) => {
        const path = this.folder.pathOf(name);
        if (path) this.folder.put(path, text, what);
        else this.replace(field, text, what);
      },
    });
  }

  private replace(field: string, text: string, what: Text): void {
    const now = this.get();
    const change = field ? { options: { ...now.options, [field]: text } } : { text };
    this.listener.replace({ ...now, ...change }, what);
  }

  private textBox(field: string, label: Text, hint: Text | "", attributes: Record<string, string>) {
    return new TextBox({
      label,
      placeholder: hint,
      attributes,
      edited: (edit) => this.listener.edited(field, edit),
      replace: (text) => this.replace(field, text, PASTED),
    });
  }

  private fieldView({ name, label, multiline, placeholder }: Field): Child {
    // Without the prefix it would pass for a value.
    const hint = placeholder ? t(`e.g. ${placeholder}`, `예: ${placeholder}`) : "";
    if (!multiline) {
      const asTyped = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
      const input = h("input", { name, placeholder: hint, ...asTyped });
      input.addEventListener("input", () => this.listener.edited(name, {}));
      this.controls.set(name, {
        element: input,
        get text() {
          return input.value;
        },
        set(text) {
          input.value = text;
        },
      });
      return labelled(label, input);
    }
    const box = this.textBox(name, label, hint, { name });
    this.controls.set(name, box);
    const view = h("div", { class: "field list" });
    const { control, status } = this.opener(name, t("From a file", "파일에서 가져오기"), view);
    view.append(h("div", { class: "caption" }, h("span", {}, label), control), status, box.element);
    return view;
  }
}
