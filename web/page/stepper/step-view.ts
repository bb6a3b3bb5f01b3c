import { type Child, forScreenReaders, h, pre } from "../dom";
import { t } from "../language";
import type { Condition, Step, Variable } from "../wire";

const CHANGED = t("changed", "바뀜");

function conditionView({ source, values, result }: Condition): HTMLElement {
  const withValues = values && values !== source && [" → ", h("code", {}, values)];
  const truth = h("strong", { class: result ? "good" : "bad" }, result ? "True" : "False");
  return h("li", {}, h("code", {}, source), withValues, t(" is ", " : "), truth);
}

function variableView({ name, value, changed }: Variable): HTMLElement {
  return h(
    "div",
    { class: changed ? "changed" : undefined },
    h("dt", {}, name),
    h("dd", {}, changed ? [h("mark", {}, value), " ", forScreenReaders(CHANGED)] : value),
  );
}

/** What a screen reader announces at each step. */
export function eventView({ sentence, value, tone, conditions }: Step): Child {
  return [
    h("p", { class: tone }, sentence, value && [" ", h("code", {}, value)]),
    conditions.length > 0 && h("ul", { class: "conditions" }, conditions.map(conditionView)),
  ];
}

export function stateView({ stack, variables }: Step, printed: string): Child {
  const calls = stack.length > 0 && h("span", { class: "calls" }, stack.join(" › "));
  return [
    h("p", { class: "eyebrow" }, t("Variables", "변수"), " ", calls),
    variables.length > 0
      ? h("dl", { class: "variables" }, variables.map(variableView))
      : h("p", { class: "faint" }, t("None yet.", "아직 없습니다.")),
    printed && [
      h("p", { class: "eyebrow" }, t("Printed so far", "지금까지의 출력")),
      h("div", { class: "printed" }, pre(printed)),
    ],
  ];
}
