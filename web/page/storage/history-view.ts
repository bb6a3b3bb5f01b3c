/** A draft's versions, as a list that opens above it. */

import { button, type Child, fill, fold, h, icon, pre } from "../dom";
import { inBoth, type Text, t } from "../language";
import type { History, Version } from "./history";
import type { Content, Label } from "./shelf";

const TITLE = t("History", "기록");
const EMPTY = t(
  "No versions yet. One is kept each time you submit, and before anything replaces your text.",
  "아직 버전이 없습니다. 제출할 때마다, 그리고 내용이 다른 것으로 바뀌기 전에 하나씩 보관합니다.",
);
const PREVIEW = 5_000;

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

  constructor(
    private readonly history: Pick<History<Content>, "list" | "read">,
    private readonly restore: (version: string) => void,
  ) {}

  refresh(): void {
    if (this.element.hidden) return;
    const rows = this.history.list().map((version) => this.row(version));
    fill(this.element, rows.length ? h("ol", {}, rows) : h("p", { class: "faint" }, EMPTY));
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

  private row({ name, label }: Version): HTMLElement {
    const [lastLine, preview] = [h("code"), pre()];
    Promise.resolve(this.history.read(name)).then((version) => {
      const text = version?.content.text ?? "";
      fill(preview, text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : text);
      // The first line is the same in most versions; the last tells them apart.
      fill(lastLine, text.slice(-PREVIEW).trimEnd().split("\n").at(-1)?.trim());
    });
    const score =
      label.score !== undefined && h("strong", {}, `${label.score} / ${label.maxScore}`);
    return h(
      "li",
      {},
      fold([h("span", {}, when(label)), h("span", {}, why(label), " ", score), lastLine], preview),
      button(t("Restore", "되살리기"), () => this.restore(name)),
    );
  }
}
