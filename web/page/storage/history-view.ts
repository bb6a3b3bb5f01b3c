/** A draft's versions, as a list that opens above it. */

import { button, type Child, fill, fold, h, icon, pre } from "../dom";
import { inBoth, type Text, t } from "../language";
import { boxesOf, type Content } from "./content";
import type { History, Version } from "./history";
import type { Label } from "./shelf";
import { ownLinesFinder } from "./thinning";

const TITLE = t("History", "기록");
const EMPTY = t(
  "No versions yet. One is kept each time you submit, and before any of your text is deleted or replaced.",
  "아직 버전이 없습니다. 제출할 때마다, 그리고 내용이 지워지거나 바뀌기 전에 하나씩 보관합니다.",
);
const PREVIEW = 5_000;
const SAMPLE = 200;

function when({ time }: Label): Child {
  if (!time) return t("Earlier", "이전");
  const date = new Date(time);
  const style = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;
  return h(
    "time",
    { datetime: date.toISOString() },
    inBoth((lang) => date.toLocaleString(lang, style)),
  );
}

function why({ origin, submitted }: Label): Text {
  if (submitted) return t("Submitted", "제출함");
  return origin === "opened" ? t("Opened", "불러온 내용") : t("Typed", "직접 쓴 내용");
}

function preview(content: Content): Child {
  const boxes = [...boxesOf(content)].filter(([, text]) => text);
  return boxes.map(([name, text]) => [
    name && h("p", { class: "faint" }, name),
    pre(text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : text),
  ]);
}

/** A line that no newer version has is what tells this one apart. Failing that, its last file does. */
function sampleOf({ files = {} }: Content, ownLines: string[]) {
  const own = ownLines.at(-1);
  const holdsIt = (text: string) => own === undefined || `\n${text}\n`.includes(`\n${own}\n`);
  const [path, text = ""] = Object.entries(files).findLast(([, text]) => holdsIt(text)) ?? [];
  const line = own ?? text.trimEnd().split("\n").at(-1);
  return { path, line: line?.trim().slice(0, SAMPLE) };
}

export class HistoryView {
  readonly element = h("section", { class: "history", "aria-label": TITLE, hidden: true });
  readonly button = button(
    [icon("clock"), TITLE],
    () => this.toggle(Boolean(this.element.hidden)),
    {
      class: "quiet",
      "aria-expanded": "false",
    },
  );

  private refreshes = 0;

  constructor(
    private readonly history: Pick<History<Content>, "list" | "read">,
    private readonly restore: (version: string) => void,
  ) {}

  async refresh(): Promise<void> {
    if (this.element.hidden) return;
    const refresh = ++this.refreshes;
    const ownLines = ownLinesFinder();
    const [rows, corrections]: [HTMLElement[], HTMLElement[]] = [[], []];
    for (const version of this.history.list()) {
      const content = (await this.history.read(version.name))?.content ?? { text: "" };
      if (refresh !== this.refreshes) return;
      const own = ownLines(content);
      const { replaced, submitted } = version.label;
      const isCorrection = !replaced && !submitted && own.length <= 1;
      (isCorrection ? corrections : rows).push(this.row(version, content, own));
    }
    const { length } = corrections;
    const title = t(`Small corrections (${length})`, `작은 수정 (${length})`);
    fill(
      this.element,
      rows.length > 0 && h("ol", {}, rows),
      length > 0 && fold(title, h("ol", {}, corrections), { class: "minor" }),
      rows.length + length === 0 && h("p", { class: "faint" }, EMPTY),
    );
  }

  close(): void {
    this.toggle(false);
  }

  private toggle(open: boolean): void {
    this.element.hidden = !open;
    this.button.ariaExpanded = String(open);
    fill(this.element);
    this.refresh();
  }

  private row({ name, label }: Version, content: Content, ownLines: string[]): HTMLElement {
    const { path, line } = sampleOf(content, ownLines);
    const score =
      label.score !== undefined && h("strong", {}, `${label.score} / ${label.maxScore}`);
    return h(
      "li",
      {},
      fold(
        [
          h("span", {}, when(label)),
          h("span", {}, why(label), " ", score, path && ` · ${path}`),
          h("code", {}, line),
        ],
        preview(content),
      ),
      button(t("Restore", "되살리기"), () => this.restore(name)),
    );
  }
}
