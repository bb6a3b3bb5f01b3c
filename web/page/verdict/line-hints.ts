import { ask } from "../calls";
import { button, type Child, fill, h, nothingPressed, pre } from "../dom";
import { type Text, t } from "../language";
import { LineMarks } from "../stepper/line-marks";
import type { Change, LineHints } from "../wire";
import { type Links, lineLink } from "./comparison";
import { partView } from "./topics";

const SHOW_KIND = t("What kind of change?", "어떻게 고쳐야 할까요?");
const SHOW_CHANGE = t("Show the change itself", "고친 코드 그대로 보기");

function changeView({ line, before, after }: Change): Child {
  const place = before.length
    ? t(`At line ${line}`, `${line}번째 줄`)
    : t(`After line ${line - 1}`, `${line - 1}번째 줄 다음`);
  const lines = [
    before.map((text) => h("del", {}, `- ${text}\n`)),
    after.map((text) => h("ins", {}, `+ ${text}\n`)),
  ];
  const top = line === 1 && !before.length && t("At the top", "맨 위");
  return [h("p", { class: "eyebrow" }, top || place), pre(lines)];
}

/** A button that gives way to what it offers, which is not in the page until then. */
function onRequest(label: Text, testId: string, content: () => Child): HTMLElement {
  const place = h("div", { class: "stack tight", tabindex: -1 });
  const reveal = () => {
    fill(place, content());
    place.focus();
  };
  fill(place, h("p", {}, button(label, reveal, { "data-testid": testId })));
  return place;
}

/** Looks for the line to change after a failing verdict, while the page has nothing else to do. */
export class LineFinder {
  readonly element = h("div", { "data-testid": "line-hints" });
  private readonly found = h("div", { role: "status" });
  private readonly marks: LineMarks;
  private search: AbortController | null = null;
  private source = "";
  private lines: number[] = [];

  constructor(
    editor: HTMLElement,
    private readonly exercise: string,
    private readonly links: Links,
  ) {
    this.marks = new LineMarks(editor, "located", () => this.textChanged());
    this.element.append(this.found);
  }

  /** For the code now in the editor. `linksLesson` is false when the verdict has its own link. */
  async start(linksLesson: boolean): Promise<void> {
    if (this.search) return;
    this.search = new AbortController();
    const { signal } = this.search;
    this.source = this.marks.text;
    const request = { op: "locate", exercise: this.exercise, source: this.source };
    this.element.dataset.state = "searching";
    // Hints are an extra: after a fault, as after a search in vain, the verdict stands alone.
    const hints = await ask<LineHints | null>(request, { background: true, stop: signal }).catch(
      (error) => void (signal.aborted || console.warn("No line could be looked for.", error)),
    );
    await nothingPressed(); // the hints push the rest of the verdict down
    if (signal.aborted) return;
    this.element.dataset.state = hints ? "found" : "none";
    if (hints) this.show(hints, linksLesson);
  }

  cancel(): void {
    if (!this.search) return;
    this.search.abort();
    this.search = null;
    this.lines = [];
    this.marks.mark([]);
    fill(this.found);
    fill(this.element, this.found);
    this.element.className = "";
    delete this.element.dataset.state;
  }

  /** Undo or Restore may have brought back the very code that the search is about. */
  private textChanged(): void {
    if (this.marks.text === this.source) this.marks.mark(this.lines);
    else this.cancel();
  }

  private show({ lines, where, kind, changes, lesson }: LineHints, linksLesson: boolean): void {
    const change = () => h("div", { class: "stack tight change" }, changes.map(changeView));
    const rest = onRequest(SHOW_KIND, "show-kind", () => [
      h("p", {}, kind),
      changes.length > 0 && onRequest(SHOW_CHANGE, "show-change", change),
    ]);
    this.lines = lines;
    this.marks.mark(lines);
    fill(
      this.found,
      h("p", {}, where, lineLink(lines[0] ?? null, this.links)),
      linksLesson && lesson && partView(lesson, this.links),
    );
    this.element.className = "stack tight part line-hints";
    this.element.append(rest);
  }
}
