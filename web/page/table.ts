import { type Child, h } from "./dom";
import { inBoth, say, type Words } from "./language";
import type { Row, Table } from "./wire";

const LONGEST_CELL = 400;

/** A window of rows is no protection against cells of a megabyte. */
export function clipped(cell: Words): Words {
  if (typeof cell !== "string") return inBoth((lang) => say(clipped(cell[lang])));
  return cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL).toWellFormed()}…` : cell;
}

export function rowView(
  { cells, tone }: Row,
  cellView: (cell: Words) => Child = clipped,
): HTMLElement {
  const row = cells.map((cell) => h("td", {}, cellView(cell)));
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
