import { python } from "../runtime/client";
import { modelAnswer } from "./answer";
import { grade } from "./calls";
import type { Exercise } from "./catalog";
import { button, h, icon } from "./dom";
import { Editor } from "./editor";
import { download, fileOpener } from "./files";
import { say, t } from "./language";
import { Draft } from "./storage/draft";
import { canKeepRecords } from "./storage/records";
import type { Links } from "./verdict/comparison";
import { Verdict } from "./verdict/verdict";

const NOT_KEPT = t(
  "Drafts are not kept: this browser's storage is blocked or full. Download your code before you leave.",
  "브라우저 저장소가 차단되었거나 가득 차서 초안이 저장되지 않습니다. 나가기 전에 코드를 내려받으세요.",
);
const WAS_RESET = t("Reset to the starter code.", "시작 코드로 초기화했습니다.");
const TITLE = t("Your code", "내 코드");
const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** The editor, its draft, and the verdict on it. */
export class CodePane {
  readonly element = h("section", { id: "code", class: "stack", "aria-label": TITLE });
  readonly editor: Editor;
  onChange = (): void => {};
  private readonly draft: Draft<{ text: string }>;
  private readonly verdict: Verdict;
  private readonly answer: ReturnType<typeof modelAnswer>;
  private readonly stop = button([icon("stop"), t("Stop", "중지")], () => this.halt(), {
    hidden: true,
  });
  private readonly submitButton = button([icon("play"), t("Submit", "제출")], () => this.submit(), {
    class: "primary",
    "data-testid": "submit",
    "aria-keyshortcuts": "Control+Enter Meta+Enter",
  });
  private running: { source: string; stopper: AbortController } | null = null;
  private ready = false;
  private awaitsReload = false;
  private graded: string | null = null;

  constructor(
    private readonly exercise: Exercise,
    links: Links,
    private readonly passed: () => void,
  ) {
    const parent = h("div", { class: "editor", "data-testid": "editor" });
    this.editor = new Editor({
      parent,
      text: say(exercise.starter),
      label: t(
        "Your Python code. Tab indents; to leave, press Esc and then Tab.",
        "Python 코드 편집기. Tab은 들여쓰기이며, 나가려면 Esc를 누른 뒤 Tab을 누르세요.",
      ),
      run: () => this.submit(),
      edited: () => {
        this.draft.edited();
        this.changed();
        this.onChange();
      },
    });
    this.verdict = new Verdict(links);
    let started = false;
    this.draft = new Draft(
      `${exercise.id}:code`,
      {
        get: () => ({ text: this.editor.text }),
        set: ({ text }) => {
          this.editor.replace(text, started);
          this.changed();
          this.onChange();
        },
        focus: () => this.editor.focus(),
      },
      NOT_KEPT,
    );
    this.draft.start();
    started = true;
    if (!canKeepRecords()) this.draft.warn();
    this.answer = modelAnswer(exercise.id);
    this.element.append(this.card(parent), this.verdict.element, this.answer.element);
    python.watch(({ phase }) => {
      this.ready = phase === "ready";
      if (phase === "loading" && this.awaitsReload) this.submit();
    });
  }

  private card(editor: HTMLElement): HTMLElement {
    const card = h("div", { class: "card" });
    const filename = `${this.exercise.id}.py`;
    const opener = fileOpener({
      label: t("Open", "열기"),
      accept: ".py,.txt",
      maxMegabytes: 1,
      dropOn: card,
      opened: (text, what) => this.draft.replace({ text }, what),
    });
    const save = () => download(filename, this.editor.text);
    const reset = () => this.draft.replace({ text: say(this.exercise.starter) }, WAS_RESET, true);
    card.append(
      h(
        "div",
        { class: "bar" },
        h("h2", {}, TITLE, " ", h("span", { class: "filename" }, filename)),
        h(
          "div",
          { class: "tools" },
          opener.control,
          button([icon("download"), t("Download", "내려받기")], save, { class: "quiet" }),
          button([icon("reset"), t("Reset", "초기화")], reset, { class: "quiet" }),
        ),
      ),
      opener.status,
      this.draft.notices,
      editor,
      h(
        "div",
        { class: "bar actions" },
        this.submitButton,
        this.stop,
        h(
          "p",
          { class: "keys" },
          h("span", {}, h("kbd", {}, `${MODIFIER}+Enter`), t(" submits", " 제출")),
          h("span", {}, h("kbd", {}, "Esc"), " ", h("kbd", {}, "Tab"), t(" leaves", " 나가기")),
        ),
      ),
    );
    return card;
  }

  private changed(): void {
    this.verdict.markOutdated(this.graded !== null && this.graded !== this.editor.text);
  }

  private async submit(): Promise<void> {
    const source = this.editor.text;
    if (this.running?.source === source) return;
    this.running?.stopper.abort();
    this.awaitsReload = false;
    const run = { source, stopper: new AbortController() };
    this.running = run;
    this.graded = null;
    this.stop.hidden = false;
    const outcome = grade(this.exercise.id, source, run.stopper.signal).then(
      (report) => () => {
        this.verdict.show(report);
        this.graded = source;
        if (report.line && source === this.editor.text) {
          this.editor.markError(report.line, report.summary);
        }
        if (report.status === "passed") this.passed();
        this.answer.refresh();
      },
      (error) => () => {
        this.awaitsReload = !this.ready;
        this.verdict.fault(error, () => {
          python.retry();
          this.submit();
        });
      },
    );
    this.changed();
    this.editor.clearError();
    this.verdict.running();

    const show = await outcome;
    if (this.running === run) this.finish(show);
  }

  /** While Python loads, nothing has run, so there is no report to wait for. */
  private halt(): void {
    this.running?.stopper.abort();
    if (!this.ready) this.finish(() => this.verdict.stopped());
  }

  private finish(show: () => void): void {
    this.running = null;
    if (document.activeElement === this.stop) this.submitButton.focus();
    this.stop.hidden = true;
    show();
    this.changed();
  }
}
