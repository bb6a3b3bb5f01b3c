import { ask } from "../calls";
import { button, type Child, fill, h, nothingPressed, painted, pre } from "../dom";
import type { Editor } from "../editor";
import { t } from "../language";
import { busy } from "../notices";
import { type Source, sameSource } from "../source";
import { rememberedWithVerdict } from "../storage/session";
import type { LineHints, ShownChange, Span } from "../wire";
import { type Links, lineLink, spansView } from "./comparison";
import { partView } from "./topics";

const STAGES = [
  { label: t("What kind of change?", "어떻게 고쳐야 할까요?"), testId: "show-kind" },
  { label: t("Show the change itself", "고친 코드 그대로 보기"), testId: "show-change" },
] as const;

const LOOK = t("Look for the line to change", "고칠 줄 찾기");
const LOOKING = t("Looking…", "찾는 중…");
const NOT_FOUND = t(
  "No small change was found that makes everything pass.",
  "조금만 고쳐서 통과하는 방법은 찾지 못했습니다.",
);

function lineView(tag: "del" | "ins", spans: Span[]): HTMLElement {
  return h(tag, {}, tag === "del" ? "- " : "+ ", spansView(spans), "\n");
}

function changeView({ line, before, after }: ShownChange): Child {
  const place = before.length
    ? t(`At line ${line}`, `${line}번째 줄`)
    : t(`After line ${line - 1}`, `${line - 1}번째 줄 다음`);
  const lines = [
    before.map((spans) => lineView("del", spans)),
    after.map((spans) => lineView("ins", spans)),
  ];
  const top = line === 1 && !before.length && t("At the top", "맨 위");
  return [h("p", { class: "eyebrow" }, top || place), pre(lines)];
}

/** What the search gave for some code, and how many further hints were asked for. */
interface Search {
  source: Source;
  hints: LineHints | null;
  asked: number;
}

const lastSearch = rememberedWithVerdict<Search>("found-line");

/** A button that gives way to what it offers, which is not in the page until then. */
function onRequest(search: Search, stage: 0 | 1, content: () => Child): HTMLElement {
  const { label, testId } = STAGES[stage];
  const place = h("div", { class: "stack tight", tabindex: -1 });
  const reveal = () => {
    lastSearch.set({ ...search, asked: stage + 1 });
    fill(place, content());
    place.focus();
  };
  const offer = h("p", {}, button(label, reveal, { "data-testid": testId }));
  fill(place, search.asked > stage ? content() : offer);
  return place;
}

/** Looks for the line to change after a failing verdict, while the page has nothing else to do. */
export class LineFinder {
  readonly element = h("div", { "data-testid": "line-hints" });
  private readonly found = h("div", { role: "status", tabindex: -1 });
  private search: AbortController | null = null;
  private source: Source = "";
  private hints: LineHints | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly exercise: string,
    private readonly links: Links,
  ) {
    editor.onChange(() => this.textChanged());
    this.element.append(this.found);
  }

  /**
   * For the code now in the editor. `linksLesson` is false when the verdict has its own link.
   * Without `mayRun`, what an earlier search found is shown, or else a button that starts one.
   */
  async start(linksLesson: boolean, mayRun: boolean): Promise<void> {
    if (this.search) return;
    this.search = new AbortController();
    const { signal } = this.search;
    this.source = this.editor.source;
    const last = lastSearch.get();
    if (last && sameSource(last.source, this.source)) return this.show(last, linksLesson);
    if (mayRun) return this.look(linksLesson, signal);
    const lookNow = async () => {
      fill(this.found, busy(LOOKING));
      this.found.focus();
      await this.look(linksLesson, signal);
      if (!signal.aborted && !this.hints) fill(this.found, h("p", {}, NOT_FOUND));
    };
    fill(this.found, h("p", {}, button(LOOK, lookNow)));
    this.element.className = "part";
  }

  private async look(linksLesson: boolean, signal: AbortSignal): Promise<void> {
    const request = { op: "locate", exercise: this.exercise, source: this.source };
    this.element.dataset.state = "searching";
    await painted(); // the search would take the cores that draw the verdict
    // Hints are an extra: after a fault, as after a search in vain, the verdict stands alone.
    const hints = await ask<LineHints | null>(request, { background: true, stop: signal }).catch(
      (error) => {
        if (!signal.aborted) console.warn("No line could be looked for.", error);
        return null;
      },
    );
    await nothingPressed(); // the hints push the rest of the verdict down
    if (!signal.aborted) this.show({ source: this.source, hints, asked: 0 }, linksLesson);
  }

  /** A new submission starts its hints from the first. */
  forget(): void {
    lastSearch.set(undefined);
  }

  cancel(): void {
    if (!this.search) return;
    this.search.abort();
    this.search = null;
    this.hints = null;
    this.markLines();
    fill(this.found);
    fill(this.element, this.found);
    this.element.className = "";
    delete this.element.dataset.state;
  }

  /** Undo or Restore may have brought back the very code that the search is about. */
  private textChanged(): void {
    if (sameSource(this.editor.source, this.source)) this.markLines();
    else this.cancel();
  }

  private markLines(): void {
    this.editor.markLines("located", this.hints?.lines ?? [], "", this.hints?.file);
  }

  private show(search: Search, linksLesson: boolean): void {
    lastSearch.set(search);
    this.element.dataset.state = search.hints ? "found" : "none";
    if (!search.hints) return;
    const { file, lines, where, kind, changes, lesson } = search.hints;
    const change = () => h("div", { class: "stack tight change" }, changes.map(changeView));
    const rest = onRequest(search, 0, () => [
      h("p", {}, kind),
      changes.length > 0 && onRequest(search, 1, change),
    ]);
    this.hints = search.hints;
    this.markLines();
    fill(
      this.found,
      h("p", {}, where, lineLink(lines[0] ?? null, this.links, file)),
      linksLesson && lesson && partView(lesson, this.links),
    );
    this.element.className = "stack tight part line-hints";
    this.element.append(rest);
  }
}
