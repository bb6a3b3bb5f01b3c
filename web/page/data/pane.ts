import { turn } from "../calls";
import type { Exercise } from "../catalog";
import { fill, goTo, h } from "../dom";
import { type Text, t } from "../language";
import { busy, failure } from "../notices";
import type { Files, Source } from "../source";
import { Draft } from "../storage/draft";
import type { Links } from "../verdict/comparison";
import { BreakIt } from "./break-it";
import { Inputs, type Written } from "./inputs";
import type { Results } from "./results";

export interface Data extends Written {
  /** The learner's own making, as opposed to an example or a counterexample left as it came. */
  own: boolean;
}

const TITLE = t("Try data", "데이터 실험");
const REPLACED = t("The data was replaced.", "데이터를 바꿨습니다.");
const REPLACED_WITH_FILES = t(
  "The data was replaced, and the files are as given again.",
  "데이터를 바꾸고, 파일도 원래대로 돌렸습니다.",
);
const EMPTY = t(
  "The result appears here as you type. Your data never leaves this browser.",
  "입력하는 대로 결과가 여기에 나타납니다. 데이터는 이 브라우저 밖으로 나가지 않습니다.",
);
const OUTDATED = t(
  "Reading… What is below is about the earlier data.",
  "읽는 중… 아래는 바뀌기 전 데이터의 결과입니다.",
);
const TYPING_PAUSE_MS = 120;

/** The pane's inputs and their draft. What shows results is loaded when there is data. */
export class DataPane {
  readonly element = h("section", { id: "data", class: "card", "aria-label": TITLE });
  private readonly result = h("div", { class: "stack result", "data-testid": "data-result" });
  private readonly outdated = h("div", { class: "outdated", hidden: true }, busy(OUTDATED));
  private readonly invitation = h("p", { class: "faint" });
  private readonly extras = h("div");
  private readonly fieldsNote = h("p", { class: "faint" });
  private readonly inputs: Inputs;
  private readonly breakIt: BreakIt;
  private readonly draft: Draft<Data>;
  private results: Results | undefined;
  private own = true;
  private touched = false;
  /** Counts changes, so that a reply to older data can be told and dropped. */
  private revision = 0;
  private reading = false;
  private timer = 0;

  constructor(
    private readonly exercise: Exercise,
    private readonly source: () => Source,
    private readonly links: Links,
  ) {
    this.inputs = new Inputs(exercise, source, {
      edited: (field, { pasted, writtenOver }) => {
        // Fields that the data does not use cannot make an example the learner's own.
        this.own ||= !field || !this.fieldsNote.hasChildNodes();
        this.touched = true;
        this.draft.edited(writtenOver);
        this.changed(pasted ? 0 : TYPING_PAUSE_MS);
      },
      replace: (written, what) => this.replace({ ...written, own: true }, what),
    });
    this.breakIt = new BreakIt(exercise);
    this.draft = new Draft<Data>(`${exercise.id}:data`, {
      get: () => this.data(),
      set: (data) => this.set(data),
      focus: () => this.inputs.box.focus(),
    });
    this.layOut();
    this.clear();
    this.draft.start();
  }

  get files(): Files {
    return this.inputs.folder.changed;
  }

  /** Shows an input from the feedback, with the exercise's own files. */
  open(text: string): void {
    this.borrow(text, {});
    goTo(this.element);
  }

  private borrow(text: string, options: Data["options"]): void {
    const now = this.data();
    const what = now.files ? REPLACED_WITH_FILES : REPLACED;
    this.replace({ text, options: { ...now.options, ...options }, own: false }, what);
  }

  private replace(data: Data, what: Text): void {
    this.touched = true;
    this.draft.replace(data, what, data.own ? "opened" : "borrowed");
  }

  private layOut(): void {
    const { box, fieldViews, folder } = this.inputs;
    const opener = this.inputs.opener("", t("Open", "열기"), this.element);
    const tools = h(
      "div",
      { class: "tools" },
      this.examplePicker(),
      opener.control,
      this.draft.historyButton,
    );
    fill(
      this.element,
      h("div", { class: "bar" }, h("h2", {}, TITLE), tools),
      opener.status,
      this.draft.notices,
      box.element,
      fieldViews.length > 0 && h("div", { class: "fields part" }, fieldViews, this.fieldsNote),
      folder.element,
      this.breakIt.element,
      this.outdated,
      this.result,
      this.extras,
    );
  }

  private examplePicker(): HTMLElement {
    const { examples } = this.exercise;
    const label = t("Start from an example", "예제로 시작하기");
    const prompt = t("Examples", "예제"); // the label does not fit a phone
    const picker = h(
      "select",
      { "aria-label": label, hidden: examples.length === 0, name: "example" },
      h("option", { value: "" }, prompt),
      examples.map(({ name }) => h("option", {}, name)),
    );
    picker.addEventListener("change", () => {
      const example = examples[picker.selectedIndex - 1];
      if (!example) return;
      this.borrow(example.text, example.options);
      picker.selectedIndex = examples.indexOf(example) + 1;
    });
    return picker;
  }

  private data(): Data {
    return { ...this.inputs.get(), own: this.own };
  }

  private set(data: Data): void {
    this.inputs.set(data, this.touched);
    this.own = data.own;
    this.changed(0);
  }

  private clear(): void {
    fill(this.result, this.invitation);
    fill(this.invitation, EMPTY);
    fill(this.fieldsNote);
    this.setBusy(false);
    this.extras.hidden = true;
  }

  private setBusy(isBusy: boolean): void {
    this.result.ariaBusy = String(isBusy);
    this.outdated.hidden = !isBusy || Boolean(this.result.querySelector(":scope > .busy"));
  }

  private changed(pause: number): void {
    this.revision++;
    clearTimeout(this.timer);
    this.breakIt.offer(false);
    this.results?.outdate();
    const picker = this.element.querySelector<HTMLSelectElement>("select[name=example]");
    if (picker) picker.selectedIndex = 0;
    if (!/\S/.test(this.inputs.box.text)) {
      this.clear();
      return;
    }
    if (this.result.contains(this.invitation)) fill(this.result, busy(t("Reading…", "읽는 중…")));
    this.setBusy(true);
    this.extras.inert = true;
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
    const retry = () => this.changed(0);
    try {
      const { Results } = await import("./results");
      const { exercise, source, links, result, extras, fieldsNote, inputs, breakIt } = this;
      const parts = { result, extras, fieldsNote, inputs, breakIt };
      this.results ??= new Results({ exercise, source, links, ...parts, readAgain: retry });
      if (result.ariaBusy === "true") await this.results.show(this.data(), isCurrent);
    } catch (error) {
      if (isCurrent()) fill(this.result, failure(error, retry));
    }
    this.reading = false;
    if (isCurrent()) this.setBusy(false);
    else this.changed(TYPING_PAUSE_MS);
  }
}
