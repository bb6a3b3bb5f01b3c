import { type Child, h } from "./dom";
import type { Row, Table } from "./wire";

export function rowView({ cells, tone }: Row, flag?: Child): HTMLElement {
  const last = cells.length - 1;
  return h(
    "tr",
    { class: flag ? `${tone} flagged` : tone },
    cells.map((cell, index) => h("td", {}, cell, index === last && flag)),
  );
}

export function tableView({ title, columns }: Table<unknown>, body: HTMLElement): HTMLElement {
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  return h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": title },
    h("table", { "aria-label": title }, h("thead", {}, h("tr", {}, headings)), body),
  );
}
