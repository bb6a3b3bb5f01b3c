/** Reset, Open and the like replace a whole draft at once. Each of them can be taken back. */

import { button, fill, h } from "../dom";
import { type Text, t } from "../language";
import { dismiss, notice } from "../notices";
import { type Content, discard, put, take } from "./shelf";

export interface Holder<T> {
  get(): T;
  /** Does not count as an edit. */
  set(content: T): void;
  focus(): void;
}

const DEPTH = 20;
const EARLIER = t("An earlier version can be restored.", "이전 내용으로 되돌릴 수 있습니다.");

export class Replacements<T extends Content> {
  readonly notice = h("div");
  private earlier: T[] = [];
  private editedSince = false;
  /** The content is an example or the starter, as it came: replacing it loses nothing. */
  private borrowed = false;

  constructor(
    private readonly name: string,
    private readonly holder: Holder<T>,
    private readonly undone: () => void,
  ) {}

  /** Offers again what was replaced before a reload. */
  resume(): void {
    take<T>(this.name, (content) => {
      if (!content || this.earlier.length) return;
      this.earlier = [content];
      this.editedSince = true;
      this.show(EARLIER);
    });
  }

  edited(): void {
    if (!this.editedSince) this.show(EARLIER);
    this.editedSince = true;
    this.borrowed = false;
  }

  /** False when the content was in place already. */
  replace(content: T, what: Text, borrowed = false): boolean {
    const current = this.holder.get();
    if (JSON.stringify(current) === JSON.stringify(content)) return false;
    // One version outlives a reload. It must be the learner's own, however many examples follow.
    if (this.borrowed && this.earlier.length) this.show(what);
    else if (current.text) this.remember([...this.earlier, current].slice(-DEPTH), what);
    this.editedSince = false;
    this.borrowed = borrowed;
    this.holder.set(content);
    return true;
  }

  private undo(): void {
    const restored = this.earlier.at(-1);
    if (!restored) return;
    // What was typed after the replacement is work too, so it joins the far end of the line.
    const typed = this.editedSince ? [this.holder.get()] : [];
    this.remember([...typed, ...this.earlier.slice(0, -1)], EARLIER);
    this.editedSince = false;
    this.borrowed = false;
    this.holder.set(restored);
    this.holder.focus();
    this.undone();
  }

  private remember(earlier: T[], what: Text): void {
    this.earlier = earlier;
    const latest = earlier.at(-1);
    if (latest) put(this.name, latest);
    else discard(this.name);
    this.show(what);
  }

  private show(what: Text): void {
    const undo = button(t("Undo", "되돌리기"), () => this.undo());
    const close = dismiss(() => {
      this.remember([], what);
      this.holder.focus();
    });
    fill(this.notice, this.earlier.length > 0 && notice("plain", what, undo, close));
  }
}
