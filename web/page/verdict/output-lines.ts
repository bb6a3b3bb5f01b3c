import { type Child, forScreenReaders, h } from "../dom";
import { t } from "../language";
import { typedView } from "../screen";
import type { LinePair, OutputLines, ScreenLine } from "../wire";
import { spansView } from "./comparison";

const NO_LINE = t("no line", "줄 없음");
const EMPTY_LINE = t("empty line", "빈 줄");
const UNCOUNTED = t("no line number", "줄 번호 없음");
const DIFFERS = t("differs", "다름");

function screenLineView({ spans, typed, remark }: ScreenLine): Child {
  return [spansView(spans), typed !== null && typedView(typed), remark && h("em", {}, remark)];
}

export function screenLinesView(lines: ScreenLine[]): HTMLElement {
  const drawn = lines.map((line, index) => [index > 0 && "\n", screenLineView(line)]);
  return h("p", { class: "line screen" }, drawn);
}

function lineView(line: ScreenLine | null, differs: boolean): Child {
  if (!line) return differs && h("em", {}, NO_LINE);
  const isEmpty = line.spans.length === 1 && !line.spans[0]?.text && line.typed === null;
  return differs && isEmpty ? h("em", {}, EMPTY_LINE) : screenLineView(line);
}

function pairView({ number, expected, actual, differs }: LinePair): HTMLElement {
  const sign = differs && [h("span", { "aria-hidden": "true" }, " ≠"), forScreenReaders(DIFFERS)];
  return h(
    "tr",
    { class: differs ? "differs" : undefined },
    h(
      "th",
      { scope: "row" },
      number === null ? h("span", { "aria-hidden": "true" }, "·") : String(number),
      number === null && forScreenReaders(UNCOUNTED),
      sign,
    ),
    h("td", { class: "expected" }, lineView(expected, differs)),
    h("td", { class: "actual" }, lineView(actual, differs)),
  );
}

export function outputLinesView({ labels, pairs }: OutputLines): HTMLElement {
  const headings = [t("Line", "줄"), ...labels].map((label) => h("th", { scope: "col" }, label));
  return h(
    "table",
    { class: "output-lines screen", "aria-label": t("Line by line", "줄별 비교") },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, pairs.map(pairView)),
  );
}
