import { button, type Child, fold, h, pre } from "../dom";
import { type Text, t } from "../language";
import type { Files } from "../source";
import type { StepInput } from "../stepper/button";
import { highlightWhenSeen } from "../syntax";
import type { Entry, Finding, Printed, Span } from "../wire";

/** Where feedback can send the learner. */
export interface Links {
  whenCodeChanges(listener: () => void): void;
  lesson(anchor: string, title: Text): Child;
  goToLine(line: number, file?: string): void;
  /** The files that the learner has changed or added, which Run uses. */
  changedFiles(): Files;
  whenFilesChange(listener: () => void): void;
  /** Absent where there is no data pane. */
  openData?: ((text: string) => void) | undefined;
  stepThrough(input: StepInput): void;
}

export function lineLink(line: number | null, links: Links, file?: string): Child {
  if (line === null) return null;
  const label = t(`Go to line ${line}`, `${line}번째 줄로 이동`);
  return [" ", button(label, () => links.goToLine(line, file), { class: "link" })];
}

export function findingView({ message, line, file, traceback }: Finding, links?: Links): Child[] {
  return [
    h("p", {}, message, links && lineLink(line, links, file)),
    traceback &&
      fold(t("Python's own message", "파이썬의 원래 메시지"), pre(traceback), { class: "detail" }),
  ];
}

export function printedView({ text, notice }: Printed): Child {
  if (!text && !notice) return null;
  return [text && pre(text), notice && h("p", { class: "faint" }, notice)];
}

export function spansView(spans: Span[]): Child[] {
  return spans.map(({ text, differs }) => (differs ? h("mark", {}, text) : text));
}

function entryView({ role, label, spans, notice }: Entry): HTMLElement {
  const text = pre(spansView(spans));
  if (role === "input") highlightWhenSeen(text);
  return h(
    "div",
    { class: role },
    h("dt", {}, label),
    h("dd", {}, text, notice && h("p", { class: "faint" }, notice)),
  );
}

export function entriesView(entries: Entry[]): HTMLElement {
  return h("dl", { class: "comparison" }, entries.map(entryView));
}
