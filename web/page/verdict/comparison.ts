import { button, type Child, h, pre } from "../dom";
import { type Text, t } from "../language";
import { highlightWhenSeen } from "../syntax";
import type { Comparison, Finding, Printed, Span } from "../wire";

/** Where feedback can send the learner. */
export interface Links {
  /** Takes the place of the listener before it. */
  whenCodeChanges(listener: () => void): void;
  lesson(anchor: string, title: Text): Child;
  goToLine(line: number): void;
  openData(text: string): void;
}

export function lineLink(line: number | null, links: Links): Child {
  if (line === null) return null;
  const label = t(`Go to line ${line}`, `${line}번째 줄로 이동`);
  return [" ", button(label, () => links.goToLine(line), { class: "link" })];
}

export function findingView({ message, line, traceback }: Finding, links?: Links): Child[] {
  return [h("p", {}, message, links && lineLink(line, links)), traceback && pre(traceback)];
}

export function printedView({ text, notice }: Printed): Child {
  if (!text && !notice) return null;
  return [text && pre(text), notice && h("p", { class: "faint" }, notice)];
}

export function entry(term: Text, description: Child, kind?: string): Child {
  if (!description) return null;
  return h("div", { class: kind }, h("dt", {}, term), h("dd", {}, description));
}

export function callView(call: string): Child {
  return highlightWhenSeen(pre(call));
}

function marked(spans: Span[]): Child {
  return pre(spans.map(({ text, differs }) => (differs ? h("mark", {}, text) : text)));
}

/** Expected above actual, so that the marked differences line up. */
export function comparisonView(comparison: Comparison, ...before: Child[]): HTMLElement {
  return h(
    "dl",
    { class: "comparison" },
    before,
    entry(t("Expected", "기대값"), marked(comparison.expected_spans), "expected"),
    entry(t("Yours", "내 결과"), marked(comparison.actual_spans), "actual"),
    entry(t("Printed", "출력"), printedView(comparison.printed)),
  );
}

export function inputEntry({ call }: Comparison): Child {
  return entry(t("Input", "입력"), callView(call));
}

export function openDataButton({ data }: Comparison, links: Links): HTMLElement {
  const label = t("Open in the data pane", "데이터 실험에서 열기");
  return h(
    "p",
    {},
    button(label, () => links.openData(data)),
  );
}
