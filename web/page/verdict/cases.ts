import { type Child, fold, forScreenReaders, h, type Icon, icon } from "../dom";
import { inBoth, type Text, t } from "../language";
import type { CaseResult, ConceptResult, Count, Report, Tone } from "../wire";
import { comparisonView, findingView, inputEntry, type Links, openDataButton } from "./comparison";

const STATES: Record<CaseResult["state"], { words: Text; mark: Icon; tone: Tone }> = {
  passed: { words: t("passed", "통과"), mark: "check", tone: "good" },
  failed: { words: t("failed", "실패"), mark: "cross", tone: "bad" },
  runaway: { words: t("did not finish", "끝나지 않음"), mark: "alert", tone: "warn" },
  not_run: { words: t("not run", "실행 안 됨"), mark: "dash", tone: "muted" },
};

function tally({ passed, total }: Count, cases: CaseResult[]): HTMLElement {
  const words = t(`${passed} of ${total} passed`, `${total}개 중 ${passed}개 통과`);
  const left = cases.filter(({ state }) => state === "not_run").length;
  const notRun = left > 0 && t(`, ${left} not run`, `, ${left}개 실행 안 됨`);
  return h("span", { class: "aside" }, words, notRun);
}

function exampleView(result: CaseResult, open: boolean, links: Links): HTMLElement {
  const { words, mark, tone } = STATES[result.state];
  const { comparison } = result;
  const heading = [
    h("span", { class: `badge ${tone}` }, icon(mark)),
    result.label,
    h("span", { class: "aside" }, words),
  ];
  if (!comparison) return h("p", { class: "case" }, heading);
  const body = [
    comparison.finding && findingView(comparison.finding, links),
    comparisonView(comparison, inputEntry(comparison)),
    openDataButton(comparison, links),
  ];
  return fold(heading, body, { class: "case", open });
}

function hiddenMark({ label, state }: CaseResult): HTMLElement {
  const { words, mark, tone } = STATES[state];
  const title = inBoth((lang) => `${label[lang]}: ${words[lang]}`);
  return h("span", { class: `badge ${tone}`, title }, icon(mark), forScreenReaders(title));
}

function conceptView(concept: ConceptResult, hidden: CaseResult[], links: Links): HTMLElement {
  const marks = hidden.filter((result) => result.concept === concept.id).map(hiddenMark);
  return h(
    "li",
    {},
    h("span", {}, links.lesson(concept.id, concept.title)),
    h("span", { class: "marks" }, marks),
    h("span", { class: "aside" }, `${concept.hidden.passed}/${concept.hidden.total}`),
  );
}

export function casesView(report: Report, links: Links): Child {
  const examples = report.cases.filter(({ tier }) => tier === "example");
  const hidden = report.cases.filter(({ tier }) => tier !== "example");
  // Without a counterexample, a failing example is the best evidence there is.
  const telling = report.counterexample
    ? undefined
    : examples.find(({ comparison }) => comparison && !comparison.passed);
  const concepts = report.concepts
    .filter((concept) => concept.hidden.total > 0)
    .map((concept) => conceptView(concept, hidden, links));
  return [
    examples.length > 0 &&
      fold(
        [t("Examples", "예제"), tally(report.examples, examples)],
        h(
          "div",
          {},
          examples.map((result) => exampleView(result, result === telling, links)),
        ),
        { class: "group examples", open: telling !== undefined },
      ),
    hidden.length > 0 &&
      fold(
        [t("Hidden cases", "숨은 케이스"), tally(report.hidden, hidden)],
        h("ul", { class: "concepts" }, concepts),
        { class: "group hidden-cases" },
      ),
  ];
}
