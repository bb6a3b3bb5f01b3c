import { fold, h, pre } from "../dom";
import { count, type Words } from "../language";
import { notice } from "../notices";
import { clipped, rowView } from "../table";
import { screenLinesView } from "../verdict/output-lines";
import { chartView } from "./chart";
import { longTableView, type Paging } from "./long-table";
import { type GoTo, isPlace, placeLink } from "./places";
import type { Block, GridRow, Mark, Rate } from "./replies";

function rateView({ label, count: part, total, percent, detail }: Rate): HTMLElement {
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

export function blockView(block: Block, context: Paging & { goTo: GoTo }): HTMLElement {
  const cellView = (cell: Words) => (isPlace(cell) ? placeLink(cell, context.goTo) : clipped(cell));
  switch (block.kind) {
    case "line":
      return block.screen.length > 0
        ? screenLinesView(block.screen)
        : h("p", { class: "line" }, block.text);
    case "detail":
      return fold(block.title, pre(block.text), { class: "detail", open: true });
    case "note":
      return notice(block.tone, [h("h3", {}, block.title), h("p", {}, block.text)]);
    case "rates":
      return h("div", { class: "rates" }, block.rates.map(rateView));
    case "table":
      return longTableView(block, (row) => rowView(row, cellView), context);
    case "grid":
      return longTableView(block, gridRowView, context);
    case "chart":
      return chartView(block);
  }
}
