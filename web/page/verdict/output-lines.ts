import { type Child, forScreenReaders, h } from "../dom";
import { t } from "../language";
import type { LinePair, OutputLines } from "../wire";

const NO_LINE = t("no line", "줄 없음");
const EMPTY_LINE = t("empty line", "빈 줄");
const DIFFERS = t("differs", "다름");

function lineView(text: string | null, differs: boolean): Child {
  if (!differs) return text;
  return text ? h("mark", {}, text) : h("em", {}, text === null ? NO_LINE : EMPTY_LINE);
}

function pairView({ number, expected, actual, differs }: LinePair): HTMLElement {
  const sign = differs && [h("span", { "aria-hidden": "true" }, " ≠"), forScreenReaders(DIFFERS)];
  return h(
    "tr",
    { class: differs ? "differs" : undefined },
    h("th", { scope: "row" }, String(number ?? "·"), sign),
    h("td", { class: "expected" }, lineView(expected, differs)),
    h("td", { class: "actual" }, lineView(actual, differs)),
  );
}

export function outputLinesView({ labels, pairs }: OutputLines): HTMLElement {
  const headings = [t("Line", "줄"), ...labels].map((label) => h("th", { scope: "col" }, label));
  return h(
    "table",
    { class: "output-lines", "aria-label": t("Printed", "출력") },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, pairs.map(pairView)),
  );
}
