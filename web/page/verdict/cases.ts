import { type Child, fold, forScreenReaders, h, type Icon, icon } from "../dom";
import type { CaseMark, CaseState, ConceptRow, Tone, Topic } from "../wire";
import type { Links } from "./comparison";

const BADGES: Record<CaseState, [Icon, Tone]> = {
  passed: ["check", "good"],
  failed: ["cross", "bad"],
  runaway: ["alert", "warn"],
  not_run: ["dash", "muted"],
};

function badge(state: CaseState, title?: CaseMark["label"]): HTMLElement {
  const [mark, tone] = BADGES[state];
  return h("span", { class: `badge ${tone}`, title }, icon(mark), title && forScreenReaders(title));
}

export function foldedView({ role, title, aside, state, folded }: Topic, body: Child[]): Child {
  const heading = [state && badge(state), title, aside && h("span", { class: "aside" }, aside)];
  if (body.length === 0) return h("p", { class: role }, heading);
  return fold(heading, body, { class: role === "case" ? role : `group ${role}`, open: !folded });
}

export function conceptsView(rows: ConceptRow[], links: Links): HTMLElement {
  const rowView = ({ concept, hidden }: ConceptRow) =>
    h(
      "li",
      {},
      h("span", {}, links.lesson(concept.id, concept.title)),
      h(
        "span",
        { class: "marks" },
        hidden.map(({ state, label }) => badge(state, label)),
      ),
      h("span", { class: "aside" }, `${concept.hidden.passed}/${concept.hidden.total}`),
    );
  return h("ul", { class: "concepts" }, rows.map(rowView));
}
