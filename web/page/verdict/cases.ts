import { type Child, fold, forScreenReaders, h, type Icon, icon } from "../dom";
import type { Words } from "../language";
import type { ConceptMarks, Tone, Topic } from "../wire";
import type { Links } from "./comparison";

const ICONS: Record<Tone, Icon> = {
  good: "check",
  bad: "cross",
  warn: "alert",
  muted: "dash",
  plain: "dash",
};

function badge(tone: Tone, title?: Words): HTMLElement {
  const mark = ICONS[tone];
  return h("span", { class: `badge ${tone}`, title }, icon(mark), title && forScreenReaders(title));
}

export function foldedView({ role, title, aside, tone, folded }: Topic, body: Child[]): Child {
  const heading = [tone && badge(tone), title, aside && h("span", { class: "aside" }, aside)];
  if (body.length === 0) return h("p", { class: role }, heading);
  return fold(heading, body, { class: role === "case" ? role : `group ${role}`, open: !folded });
}

export function conceptView({ concept, marks, tally }: ConceptMarks, links: Links): HTMLElement {
  const badges = marks.map(({ tone, label }) => badge(tone, label));
  return h(
    "p",
    { class: "concept-marks" },
    h("span", {}, links.lesson(concept.anchor, concept.title)),
    h("span", { class: "marks" }, badges),
    h("span", { class: "aside" }, tally),
  );
}
