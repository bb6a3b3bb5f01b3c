import { turn } from "../calls";
import type { Exercise, Field } from "../catalog";
import { fill, goTo, h, labelled } from "../dom";
import { fileOpener } from "../files";
import { t } from "../language";
import { busy, failure } from "../notices";
import { Draft } from "../storage/draft";
import type { Links } from "../verdict/comparison";
import type { Results } from "./results";
import { TextBox } from "./text-box";

export interface Data {
  text: string;
  options: Record<string, string>;
  /** The learner's own making, as opposed to an example or a counterexample left as it came. */
  own: boolean;
}

const TITLE = t("Try data", "데이터 실험");
const NOT_KEPT = t(
  "This data is not kept: this browser's storage is blocked or full. Copy it before you leave.",
  "브라우저 저장소가 차단되었거나 가득 차서 이 데이터가 저장되지 않습니다. 나가기 전에 복사해 두세요.",
);
const REPLACED = t("The data was replaced.", "데이터를 바꿨습니다.");
const EMPTY = t(
  "The result appears here as you type. Your data never leaves this browser.",
  "입력하는 대로 결과가 여기에 나타납니다. 데이터는 이 브라우저 밖으로 나가지 않습니다.",
);
const TYPING_PAUSE_MS = 120;
const AS_TYPED = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

function fieldControl({ name, multiline, placeholder }: Field) {
  // Without the prefix it would pass for a value.
  const example = placeholder && t(`e.g. ${placeholder}`, `예: ${placeholder}`);
  const attributes = { name, placeholder: example, ...AS_TYPED };
  return multiline ? h("textarea", { ...attributes, rows: 4 }) : h("input", attributes);
}

/** The pane's inputs and their draft. What shows results is loaded when there is data. */
export class DataPane {
  readonly element = h("section", { id: "data", class: "card", "aria-label": TITLE });
  private readonly result = h("div", { class: "stack result", "data-testid": "data-result" });
  private readonly invitation = h("p", { class: "faint" });
  private readonly extras = h("div");
  private readonly fieldsNote = h("p", { class: "faint" });
  private readonly box: TextBox;
  private readonly fields: Map<Field, TextBox>;
  private readonly draft: Draft<Data>;
  private results: Results | undefined;
  private own = true;
  /** Counts changes, so that a reply to older data can be told and dropped. */
  private revision = 0;
  private reading = false;
  private timer = 0;

  constructor(
    private readonly exercise: Exercise,
    private readonly source: () => string,
    private readonly links: Links,
  ) {
    const area = h("textarea", {
      "data-testid": "data-input",
      "aria-label": t("Data", "데이터"),
      placeholder: t(
        "Paste or type data here, or drop a file.",
        "여기에 데이터를 붙여 넣거나 입력하세요. 파일을 끌어다 놓아도 됩니다.",
      ),
      rows: 7,
      ...AS_TYPED,
    });
    this.box = this.textBox(area, (text) => ({ text }));
    this.fields = new Map(
      exercise.fields.map((field) => [
        field,
        this.textBox(fieldControl(field), (value) => ({
          options: { ...this.data().options, [field.name]: value },
        })),
      ]),
    );
    this.draft = new Draft<Data>(
      `${exercise.id}:data`,
      { get: () => this.data(), set: (data) => this.set(data), focus: () => area.focus() },
      NOT_KEPT,
    );
    this.layOut();
    this.clear();
    this.draft.start();
  }

  /** Shows an input from the feedback. */
  open(text: string): void {
    this.draft.replace({ ...this.data(), text, own: false }, REPLACED, true);
    goTo(this.element);
  }

  private textBox(control: TextBox["area"], change: (text: string) => Partial<Data>): TextBox {
    const edited = (pasted: boolean) => {
      // Fields that the data does not use cannot make an example the learner's own.
      this.own ||= control === this.box.area || !this.fieldsNote.hasChildNodes();
      this.draft.edited();
      this.changed(pasted ? 0 : TYPING_PAUSE_MS);
    };
    const replace = (text: string) =>
      this.draft.replace({ ...this.data(), ...change(text), own: true }, REPLACED);
    return new TextBox(control, edited, replace);
  }

  private layOut(): void {
    const opener = fileOpener({
      label: t("Open", "열기"),
      accept: ".json,.csv,.tsv,.txt",
      maxMegabytes: 64,
      dropOn: this.element,
      opened: (text, what) => this.draft.replace({ ...this.data(), text, own: true }, what),
    });
    const tools = h(
      "div",
      { class: "tools" },
      this.examplePicker(),
      opener.control,
      this.draft.historyButton,
    );
    const fields = [...this.fields].map(([{ label }, { area, parts }]) =>
      h("div", {}, labelled(label, area), parts),
    );
    fill(
      this.element,
      h("div", { class: "bar" }, h("h2", {}, TITLE), tools),
      opener.status,
      this.draft.notices,
      this.box.area,
      this.box.parts,
      fields.length > 0 && h("div", { class: "fields part" }, fields, this.fieldsNote),
      this.result,
      this.extras,
    );
  }

  private examplePicker(): HTMLElement {
    const { examples } = this.exercise;
    const prompt = t("Start from an example", "예제로 시작하기");
    const picker = h(
      "select",
      { "aria-label": prompt, hidden: examples.length === 0 },
      h("option", { value: "" }, prompt),
      examples.map(({ name }) => h("option", {}, name)),
    );
    picker.addEventListener("change", () => {
      const example = examples[picker.selectedIndex - 1];
      if (!example) return;
      const options = { ...this.data().options, ...example.options };
      this.draft.replace({ text: example.text, options, own: false }, REPLACED, true);
      picker.selectedIndex = examples.indexOf(example) + 1;
    });
    return picker;
  }

  private data(): Data {
    const options = [...this.fields].map(([{ name }, { text }]) => [name, text]);
    return { text: this.box.text, options: Object.fromEntries(options), own: this.own };
  }

  private set({ text, options, own }: Data): void {
    this.box.text = text;
    for (const [{ name }, box] of this.fields) box.text = options[name] ?? "";
    this.own = own;
    this.changed(0);
  }

  private clear(): void {
    fill(this.result, this.invitation);
    fill(this.invitation, EMPTY);
    fill(this.fieldsNote);
    this.result.ariaBusy = "false";
    this.extras.hidden = true;
  }

  private changed(pause: number): void {
    this.revision++;
    clearTimeout(this.timer);
    const picker = this.element.querySelector("select");
    if (picker) picker.selectedIndex = 0;
    if (!/\S/.test(this.box.text)) {
      this.clear();
      return;
    }
    const wasEmpty = this.result.contains(this.invitation);
    this.result.ariaBusy = "true";
    this.extras.inert = true;
    if (wasEmpty) fill(this.result, busy(t("Reading…", "읽는 중…")));
    this.timer = setTimeout(() => this.read(), pause);
  }

  /** One read at a time; changes made meanwhile cost one more read, not one each. */
  private async read(): Promise<void> {
    if (this.reading) return;
    this.reading = true;
    await turn();
    clearTimeout(this.timer);
    const { revision } = this;
    const isCurrent = () => revision === this.revision;
    try {
      const { Results } = await import("./results");
      const { exercise, source, links, result, extras, fieldsNote } = this;
      this.results ??= new Results({ exercise, source, links, result, extras, fieldsNote });
      if (result.ariaBusy === "true") await this.results.show(this.data(), isCurrent);
    } catch (error) {
      const retry = () => this.changed(0);
      if (isCurrent()) fill(this.result, failure(error, retry));
    }
    this.reading = false;
    if (isCurrent()) this.result.ariaBusy = "false";
    else this.changed(TYPING_PAUSE_MS);
  }
}
