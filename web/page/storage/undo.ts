/** The short way back into the history: one button, for what was replaced last. */

import { button, fill, h } from "../dom";
import { type Text, t } from "../language";
import { dismiss, notice } from "../notices";
import type { Version } from "./history";
import { preference } from "./records";

interface Actions {
  /** The name that the shown content has, or would have, as a version. */
  shown(): string;
  restore(version: string): void;
  focus(): void;
}

const EARLIER = t("An earlier version can be restored.", "이전 내용으로 되돌릴 수 있습니다.");

export class Undo {
  readonly notice = h("div");
  /** Names of versions, the next to come back first. */
  private line: string[] = [];
  private editedSince = false;
  private readonly dismissed: ReturnType<typeof preference>;

  constructor(
    draft: string,
    private readonly history: { list(): Version[] },
    private readonly actions: Actions,
  ) {
    this.dismissed = preference(`${draft}-dismissed`);
  }

  /** After a reload, or a change in another tab. Typed work comes before opened files. */
  resume(what = EARLIER): void {
    const since = Number(this.dismissed.get() ?? -1);
    const replaced = this.history
      .list()
      .filter(({ label }) => label.replaced && (label.kept ?? 0) > since);
    const shown = replaced.length > 0 && this.actions.shown();
    const isTyped = ({ label }: Version) => Number(label.origin === "typed");
    this.line = replaced
      .sort((one, other) => isTyped(other) - isTyped(one))
      .map(({ name }) => name)
      .filter((name) => name !== shown);
    this.editedSince = true;
    this.show(what);
  }

  /** Shows no new notice, which would move the box while the learner types in it. */
  add(displaced: string | undefined): void {
    if (displaced) this.line = [displaced, ...this.line.filter((name) => name !== displaced)];
  }

  offer(what: Text, displaced: string | undefined): void {
    this.add(displaced);
    this.editedSince = false;
    this.show(what);
  }

  edited(): void {
    if (!this.editedSince && this.notice.hasChildNodes()) this.show(EARLIER);
    this.editedSince = true;
  }

  /** What was typed after the replacement is work too, so it joins the far end of the line. */
  undone(displaced: string | undefined): void {
    this.line.shift();
    if (displaced && this.editedSince) this.line.push(displaced);
    this.editedSince = false;
    this.show(EARLIER);
  }

  private show(what: Text): void {
    const kept = new Set(this.history.list().map(({ name }) => name));
    this.line = [...new Set(this.line)].filter((name) => kept.has(name));
    if (!this.line.length) {
      fill(this.notice);
      return;
    }
    const undo = button(t("Undo", "되돌리기"), () => this.actions.restore(this.line[0] ?? ""));
    const close = dismiss(() => {
      this.dismissed.set(String(Date.now()));
      this.line = [];
      fill(this.notice);
      this.actions.focus();
    });
    fill(this.notice, notice("plain", what, undo, close));
  }
}
