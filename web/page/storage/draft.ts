/** Saves work as it is typed, and keeps tabs from overwriting one another. */

import { button, fill, h } from "../dom";
import { say, type Text, t } from "../language";
import { notice } from "../notices";
import { isInAnotherFormat, keyOf, rawRecord, recordNames } from "./records";
import { type Content, discard, put, take, uniqueName } from "./shelf";
import { type Holder, Replacements } from "./undo";

const FROM_ANOTHER_TAB = t("Updated from another tab.", "다른 탭에서 바뀐 내용을 가져왔습니다.");
const SWITCHED = t("Switched to the other version.", "다른 버전으로 바꿨습니다.");
const TWO_VERSIONS = t(
  "Another tab saved a different version. Both are kept until you choose.",
  "다른 탭에서 저장한 버전이 있습니다. 하나를 고를 때까지 둘 다 보관합니다.",
);
const UNREADABLE = t(
  "Work was saved here, but this page cannot read it. Reload to try again, or open your own copy.",
  "저장된 내용이 있지만 읽을 수 없습니다. 새로 고치거나 따로 보관한 파일을 여세요.",
);

export class Draft<T extends Content> {
  private readonly warning = h("div");
  private readonly choice = h("div");
  private readonly replacements: Replacements<T>;
  readonly notices: HTMLElement;

  /** The stored record that this tab's content descends from. */
  private base: string | null = null;
  /** Where this tab saves while the stored record is newer than `base`. */
  private readonly aside: string;
  private unsaved = false;
  private writing = false;
  private hasOwnWork = false;

  constructor(
    private readonly name: string,
    private readonly holder: Holder<T>,
    private readonly notKept: Text,
  ) {
    this.aside = `${name}:aside:${uniqueName()}`;
    this.replacements = new Replacements(`${name}:replaced`, holder, () => this.save());
    const parts = [this.warning, this.choice, this.replacements.notice];
    this.notices = h("div", { class: "notices", role: "status" }, parts);
  }

  start(): void {
    this.follow();
    this.offerAside();
    addEventListener("storage", ({ key }) => key === keyOf(this.name) && this.follow());
    // A frozen tab misses storage events.
    document.addEventListener("visibilitychange", () => this.follow());
    addEventListener("beforeunload", (event) => {
      if (this.unsaved || this.writing) event.preventDefault();
    });
  }

  edited(): void {
    this.replacements.edited();
    this.save();
  }

  /** Puts other content in place, in a way that can be undone. */
  replace(content: T, what: Text, borrowed = false): void {
    if (this.replacements.replace(content, what, borrowed)) this.save();
  }

  warn(): void {
    if (this.warning.textContent !== say(this.notKept))
      fill(this.warning, notice("warn", this.notKept));
  }

  private unreadable(): void {
    fill(this.warning, notice("warn", UNREADABLE));
  }

  private save(): void {
    this.unsaved = this.hasOwnWork = true;
    if (this.writing) return;
    const stale = ![this.base, null].includes(rawRecord(this.name));
    const finish = (kept: boolean) => {
      const editedMeanwhile = this.unsaved;
      this.writing = false;
      this.unsaved = !kept;
      if (kept) fill(this.warning);
      else this.warn();
      if (kept && stale) this.offer(this.name);
      if (kept && !stale) this.base = rawRecord(this.name);
      if (editedMeanwhile) this.save();
    };
    this.unsaved = false;
    this.writing = true;
    const kept = put(stale ? this.aside : this.name, this.holder.get());
    if (typeof kept === "boolean") finish(kept);
    else kept.then(finish);
  }

  /** Shows what is stored, unless this tab holds work that the stored record does not. */
  private follow(): void {
    const stored = rawRecord(this.name);
    if (stored === null || stored === this.base) return;
    take<T>(this.name, (content) => {
      if (this.unsaved || this.writing || rawRecord(this.aside)) return;
      if (rawRecord(this.name) !== stored) return;
      if (!isInAnotherFormat(this.name)) this.base = stored;
      if (!content) return this.unreadable();
      if (this.hasOwnWork) this.replacements.replace(content, FROM_ANOTHER_TAB);
      else this.holder.set(content);
      if (!this.hasOwnWork) this.replacements.resume();
      this.hasOwnWork = false;
    });
  }

  private offerAside(): void {
    const [left] = recordNames(`${this.name}:aside:`);
    if (left) this.offer(left);
  }

  private offer(other: string): void {
    const settle = (chosen: T | undefined) => {
      if (chosen) this.replacements.replace(chosen, SWITCHED);
      if (other === this.name) this.base = rawRecord(this.name);
      this.save();
      discard(other === this.name ? this.aside : other);
      fill(this.choice);
      this.offerAside();
    };
    const useOther = () =>
      take<T>(other, (content) => (content ? settle(content) : this.unreadable()));
    if (this.choice.hasChildNodes() && this.choice.dataset.other === other) return;
    this.choice.dataset.other = other;
    fill(
      this.choice,
      notice(
        "warn",
        TWO_VERSIONS,
        button(t("Use the other", "다른 버전 쓰기"), useOther),
        button(t("Keep this one", "이 버전 쓰기"), () => settle(undefined)),
      ),
    );
  }
}
