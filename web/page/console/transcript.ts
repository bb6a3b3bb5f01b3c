import { fill, h } from "../dom";
import { type Text, t } from "../language";
import { notice } from "../notices";
import { screenView } from "../screen";
import { findingView, type Links } from "../verdict/comparison";
import type { Finding, Piece } from "../wire";

/** Of the lines typed and what followed each. */
const MAX_TURNS = 300;

/** The console's screen. It only grows, so a screen reader hears each part once. */
export class Transcript {
  private readonly turns = h("div", { role: "log" });
  /** The line that has not ended, beside the box. It is the prompt, whatever printed it. */
  private readonly prompt = h("span", { id: "console-prompt" });
  private unended: Piece[] = [];
  private turn = h("div");
  private heard: Piece[] = [];
  readonly element: HTMLElement;

  constructor(box: HTMLElement) {
    this.element = h(
      "div",
      {
        class: "screen",
        "data-testid": "console",
        role: "group",
        "aria-label": t("Screen", "화면"),
        tabindex: 0,
      },
      this.turns,
      h("div", { class: "asking" }, this.prompt, box),
    );
  }

  clear(): void {
    fill(this.turns);
    this.ask([]);
  }

  /** Makes room for what the program does next. */
  beginTurn(): void {
    this.turn = h("div", {}, screenView(this.unended));
    this.turns.append(this.turn);
    if (this.turns.childElementCount > MAX_TURNS) this.turns.firstElementChild?.remove();
    this.heard = [];
    fill(this.prompt);
  }

  /** Output of a program that is still running. It is drawn once for each frame. */
  hear(piece: Piece): void {
    if (this.heard.push(piece) === 1) requestAnimationFrame(() => this.drawHeard());
  }

  /** The whole turn, in place of what was heard of it. Returns the unended line. */
  endTurn(shown: (Piece | Finding)[], waits: boolean, links: Links): Piece[] {
    const items = [...this.unended, ...shown];
    const prompt = waits ? takeUnendedLine(items) : [];
    const view = (item: Piece | Finding) =>
      "text" in item ? screenView([item]) : notice("bad", findingView(item, links));
    this.heard = [];
    fill(this.turn, items.map(view));
    this.ask(prompt);
    return prompt;
  }

  /** Keeps what was heard of a turn that has no end, and says why. */
  breakOff(why: Text | Node): void {
    this.drawHeard();
    const waitedAt = h("div", {}, [...this.prompt.childNodes]);
    this.turns.append(waitedAt, h("div", { class: "remark" }, why));
    this.ask([]);
  }

  ask(prompt: Piece[]): void {
    this.unended = prompt;
    fill(this.prompt, screenView(prompt));
    this.showEnd();
  }

  private drawHeard(): void {
    if (!this.heard.length) return;
    this.turn.append(h("span", {}, screenView(this.heard.splice(0))));
    this.showEnd();
  }

  private showEnd(): void {
    this.element.scrollTop = this.element.scrollHeight;
  }
}

function takeUnendedLine(items: (Piece | Finding)[]): Piece[] {
  const line: Piece[] = [];
  for (let last = items.at(-1); last && "text" in last; last = items.at(-1)) {
    if (last.text.endsWith("\n")) break;
    const start = last.text.lastIndexOf("\n") + 1;
    line.unshift({ ...last, text: last.text.slice(start) });
    items.pop();
    if (start) items.push({ ...last, text: last.text.slice(0, start) });
  }
  return line;
}
