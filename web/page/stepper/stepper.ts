import { ask } from "../calls";
import { button, type Child, fill, fold, h, icon, pre } from "../dom";
import { t } from "../language";
import { busy, failure, notice } from "../notices";
import { highlightWhenSeen } from "../syntax";
import { findingView } from "../verdict/comparison";
import type { Replay, Step } from "../wire";
import { STEP_THROUGH, type StepInput } from "./button";
import { LineMarks } from "./line-marks";
import { Player } from "./player";

const RECORDING = t("Recording…", "실행을 기록하는 중…");
const OLD = t(
  "This replay is old: you have changed the code since.",
  "이 기록을 만든 뒤에 코드가 바뀌었습니다.",
);
const AGAIN = t("Record again", "다시 기록하기");
const CLOSE = t("Close the replay", "기록 닫기");

/** Records the code of an editor on one input, and replays it under that editor. */
export class Stepper {
  private readonly element = h("div", {
    class: "stack tight part stepper",
    role: "group",
    "aria-label": STEP_THROUGH,
    "data-testid": "stepper",
    tabindex: -1,
  });
  private readonly old = h("div", { role: "status" });
  private readonly marks: LineMarks;
  private recording = new AbortController();
  private opener: Element | null = null;
  private input: StepInput = {};
  private source = "";
  private player: Player | null = null;

  /** Without an exercise, the code runs as a lesson's step. */
  constructor(
    private readonly editor: HTMLElement,
    private readonly exercise?: string,
  ) {
    this.marks = new LineMarks(editor, "stepped", () => this.player?.go());
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  open(input: StepInput = {}): void {
    this.opener = document.activeElement;
    this.input = input;
    this.editor.after(this.element);
    this.editor.classList.add("stepping");
    this.editor.scrollIntoView({ block: "start" });
    void this.record();
  }

  private async record(): Promise<void> {
    this.reset();
    const { signal } = this.recording;
    const { exercise, input } = this;
    const source = this.marks.text;
    this.source = source;
    this.show(busy(RECORDING));
    this.element.focus({ preventScroll: true });
    try {
      const request = { op: "record", exercise, source, ...input };
      const replay = await ask<Replay>(request, { stop: signal });
      if (!signal.aborted) this.play(replay);
    } catch (error) {
      if (!signal.aborted) this.show(failure(error, () => this.record()));
    }
  }

  private play({ steps, finding, code }: Replay): void {
    this.player = steps.length ? new Player(steps, (step) => this.moved(step)) : null;
    const [controls, ...rest] = this.player?.parts ?? [];
    this.show(
      controls,
      this.old,
      finding && notice("warn", findingView(finding)),
      rest,
      code && fold(t("Input", "입력"), highlightWhenSeen(pre(code)), { class: "minor" }),
    );
    this.player?.go();
    if (document.activeElement === this.element) this.player?.next.focus({ preventScroll: true });
  }

  private moved({ line, tone }: Step): void {
    const isOld = this.marks.text !== this.source;
    this.element.dataset.line = String(line);
    this.element.toggleAttribute("data-old", isOld);
    if (isOld !== this.old.hasChildNodes()) {
      const again = button(AGAIN, () => this.record());
      fill(this.old, isOld && notice("warn", OLD, again));
    }
    if (isOld) return;
    this.marks.mark([line], tone);
    this.marks.reveal(line);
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
    this.player = null;
    this.marks.mark([]);
    fill(this.old);
    delete this.element.dataset.line;
    delete this.element.dataset.old;
  }

  private close(): void {
    this.reset();
    this.element.remove();
    this.editor.classList.remove("stepping");
    if (this.opener instanceof HTMLElement) this.opener.focus();
  }
}
