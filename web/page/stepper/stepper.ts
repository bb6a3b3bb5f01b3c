import { ask } from "../calls";
import { button, type Child, fill, fold, h, icon, pre } from "../dom";
import type { Editor } from "../editor";
import { t } from "../language";
import { busy, failure, notice } from "../notices";
import { type Source, sameSource } from "../source";
import { highlightWhenSeen } from "../syntax";
import { findingView } from "../verdict/comparison";
import type { Replay, Step } from "../wire";
import { STEP_THROUGH, type StepInput } from "./button";
import { Player } from "./player";

const MARK = "stepped";
const RECORDING = t("Recording…", "실행을 기록하는 중…");
const OLD_CODE = t(
  "This replay is old: you have changed the code since.",
  "이 기록을 만든 뒤에 코드가 바뀌었습니다.",
);
const OLD_DATA = t(
  "This replay is old: you have changed the data since.",
  "이 기록을 만든 뒤에 데이터가 바뀌었습니다.",
);
const AGAIN = t("Record again", "다시 기록하기");
const CLOSE = t("Close the replay", "기록 닫기");

/** Records the code of an editor on one input, and replays it under that editor. */
export class Stepper {
  /** The page shows one replay at a time. */
  private static shown: Stepper | null = null;
  private readonly element = h("div", {
    class: "stack tight part stepper",
    role: "group",
    "aria-label": STEP_THROUGH,
    "data-testid": "stepper",
    tabindex: -1,
  });
  private readonly old = h("div", { role: "status" });
  private recording = new AbortController();
  private isRecording = false;
  private opener: Element | null = null;
  private input: StepInput = {};
  private source: Source = "";
  private player: Player | null = null;

  /** Without an exercise, the code runs as a lesson's step. */
  constructor(
    private readonly editor: Editor,
    private readonly exercise?: string,
  ) {
    editor.onChange(() => this.refresh());
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  /** Calls take turns, and a recording of slow code would keep a Submit and its Stop waiting. */
  static giveWay(): void {
    if (Stepper.shown?.isRecording) Stepper.shown.remove();
  }

  open(input: StepInput = {}): void {
    this.opener = document.activeElement;
    if (Stepper.shown !== this) Stepper.shown?.remove();
    Stepper.shown = this;
    this.input = input;
    input.data?.addEventListener("abort", () => this.refresh());
    const { element } = this.editor;
    element.after(this.element);
    element.classList.add("stepping");
    element.scrollIntoView({ block: "start" });
    void this.record();
  }

  private async record(): Promise<void> {
    this.reset();
    const { signal } = this.recording;
    const { exercise, input } = this;
    const { source } = this.editor;
    this.source = source;
    this.isRecording = true;
    this.show(busy(RECORDING));
    this.element.focus({ preventScroll: true });
    try {
      const request = { op: "record", exercise, source, code: input.code, run: input.run };
      const replay = await ask<Replay>(request, { stop: signal });
      if (!signal.aborted) this.play(replay);
    } catch (error) {
      if (!signal.aborted) this.show(failure(error, () => this.record()));
    }
    if (!signal.aborted) this.isRecording = false;
  }

  private play({ steps, finding, code }: Replay): void {
    // The player shows an input of several lines, as it marks the one that is running.
    const isMarked = code.includes("\n") && steps.some((step) => step.input_line);
    const lines = isMarked ? code.split("\n") : [];
    const moved = (step: Step) => this.moved(step);
    this.player = steps.length ? new Player(steps, lines, moved) : null;
    const [controls, ...rest] = this.player?.parts ?? [];
    this.show(
      controls,
      this.old,
      finding && notice("warn", findingView(finding)),
      rest,
      code &&
        !lines.length &&
        fold(t("Input", "입력"), highlightWhenSeen(pre(code)), { class: "minor" }),
    );
    this.refresh();
    if (document.activeElement === this.element) this.player?.next.focus({ preventScroll: true });
  }

  /** Says so if the replay is no longer of the code or the data that the page shows. */
  private refresh(): void {
    const old = this.input.data?.aborted ? "data" : this.isCodeOld() ? "code" : "";
    if (old !== (this.element.dataset.old ?? "")) {
      const again = button(AGAIN, () => this.record());
      const why = old === "data" ? notice("warn", OLD_DATA) : notice("warn", OLD_CODE, again);
      fill(this.old, old && why);
      if (old) this.element.dataset.old = old;
      else delete this.element.dataset.old;
    }
    this.player?.go();
  }

  private moved({ file, line, tone }: Step): void {
    this.element.dataset.line = String(line);
    const isOld = this.isCodeOld();
    this.editor.markLines(MARK, isOld ? [] : [line], tone, file);
    if (!isOld) this.editor.scrollTo(line, file);
  }

  private isCodeOld(): boolean {
    return !sameSource(this.editor.source, this.source);
  }

  private show(...children: Child[]): void {
    const close = button(icon("cross"), () => this.close(), {
      class: "quiet close",
      "aria-label": CLOSE,
    });
    fill(this.element, children, close);
  }

  private reset(): void {
    this.recording.abort();
    this.recording = new AbortController();
    this.isRecording = false;
    this.player = null;
    this.editor.markLines(MARK, []);
    fill(this.old);
    delete this.element.dataset.line;
    delete this.element.dataset.old;
  }

  private remove(): void {
    this.reset();
    this.element.remove();
    this.editor.element.classList.remove("stepping");
  }

  private close(): void {
    this.remove();
    if (this.opener instanceof HTMLElement) this.opener.focus();
  }
}
