/**
 * A textarea for text of any length. A browser takes seconds to lay out 100,000 lines, so long
 * text is held here, and shown and edited one part at a time.
 */

import { fill, h } from "../dom";
import { count, t } from "../language";
import { Pager } from "./pager";

const WHOLE = 60_000;
const PART = 20_000;

/** Where each part starts: at the start of a line, unless one line is longer than a part. */
function partStarts(text: string): number[] {
  const starts = [0];
  for (let start = 0; text.length > WHOLE && start + PART < text.length; starts.push(start)) {
    const part = text.slice(start, start + PART);
    start += part.lastIndexOf("\n") + 1 || part.replace(/[\ud800-\udbff]$/, "").length;
  }
  return starts;
}

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export class TextBox {
  readonly parts = h("div", { class: "parts", hidden: true });
  private readonly where = h("span");
  private readonly pager = new Pager(t("Part", "부분"), (index) => this.show(this.text, index));
  private before = "";
  private after = "";

  constructor(
    readonly area: HTMLTextAreaElement | HTMLInputElement,
    private readonly edited: (pasted: boolean) => void,
    /** Called, in place of an edit, when all of a long text is about to go. */
    private readonly replace: (text: string) => void,
  ) {
    fill(this.parts, this.where, this.pager.element);
    const events: HTMLElement = area;
    events.addEventListener("beforeinput", (event) => this.intercept(event));
    events.addEventListener("input", (event) => {
      // Not typing: an extension or an assistive tool has set the whole value.
      if (!event.isTrusted) this.show(area.value, 0);
      else if (area.value.length > 2 * WHOLE) this.show(this.text, 0);
      edited(event instanceof InputEvent && event.inputType === "insertFromPaste");
    });
    for (const type of ["copy", "cut"] as const) {
      events.addEventListener(type, (event) => {
        if (!this.selectsUnseenText()) return;
        event.preventDefault();
        event.clipboardData?.setData("text/plain", this.text);
        if (type === "cut") replace("");
      });
    }
  }

  get text(): string {
    return this.before + this.area.value + this.after;
  }

  set text(text: string) {
    this.show(text, 0);
  }

  /** Selecting all of a part stands for selecting all of the text. */
  private selectsUnseenText(): boolean {
    const { selectionStart, selectionEnd, value } = this.area;
    return !this.parts.hidden && selectionStart === 0 && selectionEnd === value.length;
  }

  private intercept(event: InputEvent): void {
    if (!event.cancelable || event.inputType.startsWith("history")) return;
    const inserted = event.data ?? "";
    if (this.selectsUnseenText()) {
      event.preventDefault();
      this.replace(inserted);
    } else if (inserted.length > PART / 4) {
      // The browser's own insertion takes time quadratic in the number of lines.
      event.preventDefault();
      const head = this.area.value.slice(0, this.area.selectionStart ?? 0);
      const tail = this.area.value.slice(this.area.selectionEnd ?? 0);
      const text = this.before + head + inserted + tail + this.after;
      if (this.area.selectionStart !== this.area.selectionEnd) this.replace(text);
      else {
        this.show(text, this.pager.index);
        this.edited(true);
      }
    }
  }

  private show(text: string, wanted: number): void {
    const starts = partStarts(text);
    const index = Math.min(wanted, starts.length - 1);
    const [start = 0, end = text.length] = starts.slice(index);
    this.before = text.slice(0, start);
    this.after = text.slice(end);
    this.area.value = text.slice(start, end);
    this.parts.hidden = starts.length === 1;
    if (this.parts.hidden) return;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTop = 0;
    this.pager.set(index, starts.length);
    const [first, last, all] = [start, end - 1, text.length - 1].map((at) =>
      count(lineAt(text, at)),
    );
    fill(
      this.where,
      t(
        `Showing lines ${first}–${last} of ${all}. All of the text is used.`,
        `전체 ${all}줄 중 ${first}–${last}번째 줄입니다. 계산에는 전체를 사용합니다.`,
      ),
    );
  }
}
