/** Holds one window of rows at a time, however long the table is. */

import { button, type Child, fill, h } from "../dom";
import { count, type Text, t } from "../language";
import { failure } from "../notices";
import { tableView } from "../table";
import type { LongTable, RowWindow } from "./replies";

export interface Position {
  start: number;
  scrolled: number;
}

/** By index, or by the number that a row shows. */
type Wanted = { start: number } | { number: number };

export interface Paging {
  positions: Map<string, Position>;
  /** Null when the data has changed meanwhile. */
  fetch<R>(wanted: Wanted): Promise<RowWindow<R> | null>;
}

export function longTableView<R>(
  table: LongTable<R>,
  rowView: (row: R) => Child,
  { positions, fetch }: Paging,
): HTMLElement {
  let shown = table.window;
  let latest: Wanted | undefined;
  const body = h("tbody");
  const scroller = tableView({ ...table, rows: [] }, body);
  const trouble = h("div");
  const number = h("input", { type: "number", min: 1, max: shown.last });
  const previous = arrow("‹", t("Previous", "이전"), -1);
  const next = arrow("›", t("Next", "다음"), 1);
  const remember = () =>
    positions.set(table.title.en, { start: shown.start, scrolled: scroller.scrollTop });

  function arrow(sign: string, label: Text, direction: number): HTMLElement {
    const step = () => {
      if (control.ariaDisabled !== "true") move({ start: shown.start + direction * shown.size });
    };
    const control = button(sign, step, { "aria-label": label });
    return control;
  }

  function draw(): void {
    fill(body, shown.rows.map(rowView));
    number.value = String(shown.first);
    // Not `disabled`, which would drop the keyboard's focus.
    previous.ariaDisabled = String(shown.start === 0);
    next.ariaDisabled = String(shown.start + shown.size >= shown.total);
  }

  async function move(wanted: Wanted): Promise<void> {
    latest = wanted;
    try {
      const fetched = await fetch<R>(wanted);
      if (!fetched || latest !== wanted || !body.isConnected) return;
      shown = fetched;
      draw();
      fill(trouble);
      scroller.scrollTop = 0;
      remember();
    } catch (error) {
      fill(
        trouble,
        failure(error, () => move(wanted)),
      );
    }
  }

  draw();
  number.addEventListener("change", () => move({ number: Math.trunc(Number(number.value)) }));
  scroller.addEventListener("scroll", () => scroller.isConnected && remember());
  const left = positions.get(table.title.en);
  // By then it is in the page, and can scroll.
  if (left?.start === shown.start) queueMicrotask(() => scroller.scroll({ top: left.scrolled }));
  const unit = shown.by_file_row ? t("From row", "시작 행") : t("From item", "시작 항목");
  const position = h("label", {}, unit, number, h("span", {}, `/ ${count(shown.last)}`));
  const pager = shown.total > shown.size && h("div", { class: "pager" }, previous, position, next);
  return h(
    "div",
    { class: "stack tight" },
    h("div", { class: "caption" }, h("h3", {}, table.title), pager),
    shown.total ? scroller : h("p", { class: "faint" }, t("No rows.", "행이 없습니다.")),
    trouble,
  );
}
