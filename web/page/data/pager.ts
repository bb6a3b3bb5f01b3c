import { button, fill, h } from "../dom";
import { count, type Text, t } from "../language";

/** Previous, next, and a number to type. */
export class Pager {
  readonly element: HTMLElement;
  index = 0;
  private total = 1;
  private readonly number = h("input", { type: "number", min: 1 });
  private readonly outOf = h("span");
  private readonly previous = this.arrow("‹", t("Previous", "이전"), -1);
  private readonly next = this.arrow("›", t("Next", "다음"), 1);

  constructor(
    unit: Text,
    private readonly moved: (index: number) => void,
    /** How far an arrow moves. */
    private readonly stride = 1,
  ) {
    this.number.addEventListener("change", () => this.go(Number(this.number.value) - 1));
    const position = h("label", {}, unit, this.number, this.outOf);
    this.element = h("div", { class: "pager" }, this.previous, position, this.next);
  }

  set(index: number, total: number): void {
    this.index = index;
    this.total = total;
    this.number.value = String(index + 1);
    this.number.max = String(total);
    fill(this.outOf, `/ ${count(total)}`);
    // Not `disabled`, which would drop the keyboard's focus.
    this.previous.ariaDisabled = String(index === 0);
    this.next.ariaDisabled = String(index + this.stride >= total);
  }

  private arrow(sign: string, label: Text, direction: number): HTMLElement {
    const move = () => {
      if (arrow.ariaDisabled !== "true") this.go(this.index + direction * this.stride);
    };
    const arrow = button(sign, move, { "aria-label": label });
    return arrow;
  }

  private go(index: number): void {
    this.set(Math.max(0, Math.min(Math.trunc(index), this.total - 1)), this.total);
    this.moved(this.index);
  }
}
