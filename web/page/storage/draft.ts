/**
 * A draft is what a learner has in one pane's boxes. It is saved as it is typed, under one rule:
 * before any of their text is taken away, by whatever means, the draft goes into its history.
 */

import { fill, h } from "../dom";
import { say, type Text, t } from "../language";
import { notice } from "../notices";
import { type Content, effectOf, isBlank, isSame } from "./content";
import { History } from "./history";
import { HistoryView } from "./history-view";
import { isInAnotherFormat, keyOf, rawRecord } from "./records";
import { andThen, type Label, put, type Saved, type Soon, take } from "./shelf";
import { Undo } from "./undo";

export interface Holder<T> {
  get(): T;
  /** Does not count as an edit. */
  set(content: T): void;
  focus(): void;
}

const FROM_ANOTHER_TAB = t("Updated from another tab.", "다른 탭에서 바뀐 내용을 가져왔습니다.");
const OVER_ANOTHER_TAB = t(
  "Another tab had saved a different version. It is in the history.",
  "다른 탭에서 저장한 버전이 있어 기록에 보관했습니다.",
);
const NOT_KEPT = t(
  "Drafts are not kept: this browser's storage is blocked or full. Download or copy your work before you leave.",
  "브라우저 저장소가 차단되었거나 가득 차서 초안이 저장되지 않습니다. 나가기 전에 내려받거나 복사해 두세요.",
);
const RESTORED = t("An earlier version was restored.", "이전 버전을 불러왔습니다.");
const UNREADABLE = t(
  "Work was saved here, but this page cannot read it. Reload to try again, or open your own copy.",
  "저장된 내용이 있지만 읽을 수 없습니다. 새로 고치거나 따로 보관한 파일을 여세요.",
);

const REPLACED = { replaced: true };

/** The drafts that this page shows, by name. */
export const shownDrafts = new Map<string, Draft<Content>>();
let askedToPersist = false;

/** Browsers otherwise clear a site's storage when the disk fills up. */
function askToPersist(): void {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

export function isWork({ content, label }: Saved<Content>): boolean {
  return label.origin !== "borrowed" && !isBlank(content);
}

export class Draft<T extends Content> {
  readonly history: History<T>;
  readonly historyButton: HTMLElement;
  readonly notices: HTMLElement;
  private readonly warning = h("div");
  private readonly undo: Undo;
  private readonly view: HistoryView;

  private saved: Saved<T> | undefined;
  /** The stored record that this tab may overwrite: its own, or one that it has shown. */
  private base: string | null = null;
  /** Text has only been deleted since a version was kept, so that version holds all of it. */
  private onlyDeleted = false;
  private changedHere = false;
  private unsaved = false;
  private writing = false;

  /** `name` is the exercise and the pane, as in "audit:data". */
  constructor(
    private readonly name: string,
    private readonly holder: Holder<T>,
  ) {
    this.history = new History(name);
    this.undo = new Undo(name, this.history, {
      shown: () => this.history.nameOf(this.current.content),
      restore: (version) => this.restore(version, true),
      focus: () => holder.focus(),
    });
    this.view = new HistoryView(this.history, (version) => this.restore(version, false));
    this.historyButton = this.view.button;
    const status = h("div", { role: "status" }, this.warning, this.undo.notice);
    this.notices = h("div", { class: "notices" }, status, this.view.element);
  }

  get current(): Saved<T> {
    this.saved ??= { content: this.holder.get(), label: { origin: "borrowed", time: 0 } };
    return this.saved;
  }

  start(): void {
    shownDrafts.set(this.name, this as unknown as Draft<Content>);
    this.saved = this.current;
    this.follow();
    addEventListener("storage", ({ key }) => {
      if (key === keyOf(this.name)) this.follow();
      else if (key?.startsWith(keyOf(`${this.name}:`))) this.view.refresh();
    });
    // A frozen tab misses storage events.
    document.addEventListener("visibilitychange", () => this.follow());
    addEventListener("beforeunload", (event) => {
      if (this.unsaved || this.writing) event.preventDefault();
    });
  }

  /** After each edit in any of the boxes. Undo takes back one that wrote over the text. */
  edited(writtenOver = false): void {
    const [before, content] = [this.current.content, this.holder.get()];
    const { deletes, adds } = effectOf(before, content);
    if (writtenOver) this.undo.add(this.keepCurrent(REPLACED));
    else if (deletes && !this.onlyDeleted) this.keepCurrent({});
    this.onlyDeleted = (deletes || this.onlyDeleted) && !adds;
    this.saved = { content, label: { origin: "typed", time: Date.now() } };
    this.undo.edited();
    this.save();
    askToPersist();
  }

  /** Puts other content in place, in a way that can be undone. */
  replace(content: T, what: Text, origin: Label["origin"] = "opened"): void {
    const displaced = this.putInPlace(content, origin);
    if (displaced !== false) this.undo.offer(what, displaced);
  }

  /** Changes the starter or an example for another. The learner's own work stays. */
  lend(content: T): void {
    if (this.current.label.origin !== "borrowed" || isSame(content, this.current.content)) return;
    this.show({ content, label: this.current.label });
  }

  /** Keeps a version. Returns the function that gives it its verdict. */
  submitted(): (verdict: Pick<Label, "passed" | "score" | "maxScore">) => void {
    const { content, label } = this.current;
    const submitted = { origin: label.origin, time: Date.now(), submitted: true };
    this.keep({ content, label: submitted });
    return (verdict) => this.keep({ content, label: { ...submitted, ...verdict } });
  }

  warn(): void {
    if (this.warning.textContent !== say(NOT_KEPT)) fill(this.warning, notice("warn", NOT_KEPT));
  }

  private show({ content, label: { origin, time } }: Saved<T>): void {
    // Not read back: the boxes may have changed since it was saved, and be unable to hold it all.
    this.saved = { content, label: { origin, time } };
    this.onlyDeleted = false;
    this.holder.set(content);
  }

  private keep(version: Saved<T>): Soon<boolean> {
    const written = this.history.keep(version);
    this.view.refresh();
    return written;
  }

  private keepCurrent(why: Partial<Label>): string | undefined {
    const { content, label } = this.current;
    if (!isWork(this.current)) return undefined;
    // Until the version is written, the stored draft is the only copy, and `save` must spare it.
    if (this.keep({ content, label: { ...label, ...why } }) !== true) this.base = null;
    return this.history.nameOf(content);
  }

  /** The name of the version that gave way, if that was work. False when nothing changes. */
  private putInPlace(content: T, origin: Label["origin"]): string | undefined | false {
    if (isSame(content, this.current.content)) return false;
    const displaced = this.keepCurrent(REPLACED);
    this.show({ content, label: { origin, time: Date.now() } });
    this.save();
    return displaced;
  }

  private restore(name: string, undoing: boolean): void {
    andThen(this.history.read(name), (version) => {
      if (!version) return fill(this.warning, notice("warn", UNREADABLE));
      const displaced = this.putInPlace(version.content, version.label.origin) || undefined;
      if (undoing) this.undo.undone(displaced);
      else this.undo.offer(RESTORED, displaced);
      this.view.close();
      this.holder.focus();
    });
  }

  private save(): void {
    this.unsaved = this.changedHere = true;
    if (this.writing) return;
    this.unsaved = false;
    this.writing = true;
    andThen(this.write(this.current), (written) => {
      const editedMeanwhile = this.unsaved;
      this.writing = false;
      this.unsaved = !written;
      if (written) fill(this.warning);
      else this.warn();
      if (editedMeanwhile) this.save();
    });
  }

  private write(saved: Saved<T>): Soon<boolean> {
    if (isInAnotherFormat(this.name)) {
      const label = { ...saved.label, ...REPLACED };
      return !isWork(saved) || this.history.keep({ ...saved, label }, `${this.name}:aside`);
    }
    const written = andThen(this.spareStored(saved), (spared) => spared && put(this.name, saved));
    return andThen(written, (written) => {
      if (written) this.base = rawRecord(this.name);
      return written;
    });
  }

  /** Whether the stored draft may be overwritten, after putting it in the history if need be. */
  private spareStored(next: Saved<T>): Soon<boolean> {
    if (rawRecord(this.name) === this.base) return true;
    return andThen(take<T>(this.name), (stored) => {
      if (!stored || !isWork(stored) || isSame(stored.content, next.content)) return true;
      const name = this.history.nameOf(stored.content);
      const isNews = !this.history.list().some((version) => version.name === name);
      const written = this.keep({ ...stored, label: { ...stored.label, ...(isNews && REPLACED) } });
      if (isNews) this.undo.offer(OVER_ANOTHER_TAB, name);
      return written;
    });
  }

  /** Shows what is stored, unless this tab has work that it could not save. */
  private follow(): void {
    const record = rawRecord(this.name);
    if (record === null || record === this.base) return;
    andThen(take<T>(this.name), (stored) => {
      if (this.unsaved || this.writing || rawRecord(this.name) !== record) return;
      if (!stored) {
        this.undo.resume();
        return fill(this.warning, notice("warn", UNREADABLE));
      }
      const displacesOwn = this.changedHere && !isSame(stored.content, this.current.content);
      if (displacesOwn) this.keepCurrent(REPLACED);
      this.base = record;
      this.changedHere = false;
      this.show(stored);
      this.undo.resume(displacesOwn ? FROM_ANOTHER_TAB : undefined);
    });
  }
}
