import { type Child, fill, h } from "../dom";
import { count, t } from "../language";
import { failure, notice } from "../notices";
import { clipped, rowView, tableView } from "../table";
import type { Block, GridRow, LongTable, Mark, Rate } from "../wire";
import { chartView } from "./chart";
import { Pager } from "./pager";

type FetchRows = <R>(start: number, count: number) => Promise<R[]>;

function rateView({ label, count: part, total, detail }: Rate): HTMLElement {
  const percent = total ? `${Number(((100 * part) / total).toFixed(1))}%` : "";
  return h(
    "div",
    { class: "rate" },
    h("h3", {}, label),
    h(
      "p",
      {},
      h("strong", {}, `${count(part)}/${count(total)}`),
      " ",
      h("span", { class: "faint" }, percent),
    ),
    h("progress", { value: part, max: total || 1, "aria-hidden": "true" }),
    h("p", { class: "faint" }, detail),
  );
}

function chip({ label, tone }: Mark): HTMLElement {
  return h("span", { class: `chip ${tone}` }, label);
}

function gridRowView({ label, outcome, marks }: GridRow): HTMLElement {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, clipped(label)),
    h("td", {}, chip(outcome)),
    h("td", {}, h("span", { class: "marks" }, marks.map(chip))),
  );
}

/** Holds one window of rows at a time, however long the table is. */
function windowed<R>(table: LongTable<R>, view: (row: R) => Child, fetch: FetchRows): HTMLElement {
  const body = h("tbody", {}, table.rows.map(view));
  const scroller = tableView(table, body);
  const trouble = h("div");
  const size = table.rows.length;
  let fetching = false;

  async function move(): Promise<void> {
    if (fetching) return;
    fetching = true;
    const start = pager.index;
    try {
      fill(body, (await fetch<R>(start, size)).map(view));
      fill(trouble);
      scroller.scrollTop = 0;
    } catch (error) {
      fill(trouble, failure(error, move));
    }
    fetching = false;
    if (pager.index !== start) move();
  }

  const pager = new Pager(t("From row", "시작 행"), move, size);
  pager.set(0, table.total);
  return h(
    "div",
    { class: "stack tight" },
    h("div", { class: "caption" }, h("h3", {}, table.title), table.total > size && pager.element),
    size ? scroller : h("p", { class: "faint" }, t("No rows.", "행이 없습니다.")),
    trouble,
  );
}

export function blockView(block: Block, fetch: FetchRows): HTMLElement {
  switch (block.kind) {
    case "line":
      return h("p", { class: "line" }, block.text);
    case "note":
      return notice(block.tone, [h("h3", {}, block.title), h("p", {}, block.text)]);
    case "rates":
      return h("div", { class: "rates" }, block.rates.map(rateView));
    case "table":
      return windowed(block, rowView, fetch);
    case "grid":
      return windowed(block, gridRowView, fetch);
    case "chart":
      return chartView(block);
  }
}
