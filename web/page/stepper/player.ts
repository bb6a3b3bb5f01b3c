import { button, fill, h } from "../dom";
import { count, t } from "../language";
import type { Step } from "../wire";
import { eventView, inputView, stateView } from "./step-view";

/** Forward, back and a slider over recorded steps. */
export class Player {
  private readonly back = button(t("‹ Back", "‹ 이전"), () => this.go(this.index - 1), {
    "data-testid": "step-back",
  });
  readonly next = button(t("Next ›", "다음 ›"), () => this.go(this.index + 1), {
    "data-testid": "step-next",
  });
  private readonly slider = h("input", { type: "range", min: 1, "aria-label": t("Step", "단계") });
  private readonly position = h("span", { class: "aside" });
  private readonly controls = h("div", { class: "controls" });
  private readonly event = h("div", { class: "stack tight event", role: "status" });
  private readonly state = h("div", { class: "stack tight" });
  readonly parts = [this.controls, this.event, this.state];
  private index = 0;

  constructor(
    private readonly steps: Step[],
    private readonly input: string[],
    private readonly moved: (step: Step) => void,
  ) {
    this.controls.append(this.back, this.next, this.slider, this.position);
    this.slider.max = String(steps.length);
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber - 1));
    this.controls.addEventListener("keydown", (event) => this.pressed(event));
  }

  go(index = this.index): void {
    const step = this.steps[index];
    if (!step) return;
    this.index = index;
    this.slider.valueAsNumber = index + 1;
    this.back.ariaDisabled = String(index === 0);
    this.next.ariaDisabled = String(index === this.steps.length - 1);
    fill(this.position, `${count(index + 1)} / ${count(this.steps.length)}`);
    const screen = this.steps.slice(0, index + 1).flatMap((earlier) => earlier.screen);
    fill(this.event, eventView(step));
    fill(this.state, stateView(step, screen), inputView(this.input, step.input_line));
    const output = this.state.querySelector(".screen");
    output?.scrollTo(0, output.scrollHeight);
    const running = this.state.querySelector<HTMLElement>(".running");
    running?.parentElement?.scrollTo(0, running.offsetTop - running.offsetHeight);
    this.moved(step);
  }

  /** The slider's keys work on the buttons too. */
  private pressed(event: KeyboardEvent): void {
    const target = new Map([
      ["ArrowLeft", this.index - 1],
      ["ArrowRight", this.index + 1],
      ["Home", 0],
      ["End", this.steps.length - 1],
    ]).get(event.key);
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.go(target);
  }
}
