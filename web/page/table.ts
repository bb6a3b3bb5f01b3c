import { h } from "./dom";
import type { Row, Table } from "./wire";

export function rowView({ cells, tone }: Row): HTMLElement {
  const row = cells.map((cell) => h("td", {}, cell));
  return h("tr", { class: tone }, row);
}

export function tableView({ title, columns }: Table<unknown>, body: HTMLElement): HTMLElement {
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  return h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": title },
    h("table", { "aria-label": title }, h("thead", {}, h("tr", {}, headings)), body),
  );
}
