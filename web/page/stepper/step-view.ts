import { type Child, forScreenReaders, h, pre } from "../dom";
import { count, t } from "../language";
import { screenView } from "../screen";
import type { Condition, Name, Piece, Step, Variable } from "../wire";

const CHANGED = t("changed", "바뀜");
const SHARED = t("one object, several names", "이름은 여럿, 객체는 하나");

function conditionView({ source, values, result, is_bool: isBool }: Condition): HTMLElement {
  const withValues = values && values !== source && [" → ", h("code", {}, values)];
  const truth = h("strong", { class: result ? "good" : "bad" }, result ? "True" : "False");
  const outcome = isBool
    ? [t(" is ", " : "), truth]
    : [t(" counts as ", " : "), truth, t("", "로 취급")];
  return h("li", {}, h("code", {}, source), withValues, outcome);
}

function nameView({ text, where }: Name, index: number): Child {
  return [index > 0 && " ", h("span", {}, text, where && [" ", h("small", {}, where)])];
}

function variableView({ names, value, changed }: Variable): HTMLElement {
  const shared = names.length > 1;
  const row = h(
    "div",
    {},
    h("dt", {}, names.map(nameView)),
    h(
      "dd",
      {},
      changed ? [h("mark", {}, value), " ", forScreenReaders(CHANGED)] : value,
      shared && h("small", {}, SHARED),
    ),
  );
  row.classList.toggle("changed", changed);
  row.classList.toggle("shared", shared);
  return row;
}

function callView(call: string | number): HTMLElement {
  if (typeof call === "string") return h("li", {}, call);
  return h("li", {}, t(`… ${count(call)} more calls …`, `… 호출 ${count(call)}개 생략 …`));
}

function heading(en: string, ko: string): HTMLElement {
  return h("p", { class: "eyebrow" }, t(en, ko));
}

/** What a screen reader announces at each step. */
export function eventView({ sentence, value, tone, conditions }: Step): Child {
  return [
    h("p", { class: tone }, sentence, value && [" ", h("code", {}, value)]),
    conditions.length > 0 && h("ul", { class: "conditions" }, conditions.map(conditionView)),
  ];
}

export function stateView({ trail, variables }: Step, screen: Piece[]): Child {
  return [
    trail.length > 0 &&
      h("ol", { class: "calls", "aria-label": t("Calls", "호출") }, trail.map(callView)),
    heading("Variables", "변수"),
    variables.length > 0
      ? h("dl", { class: "variables" }, variables.map(variableView))
      : h("p", { class: "faint" }, t("None yet.", "아직 없습니다.")),
    screen.length > 0 && [
      heading("The screen so far", "지금까지의 화면"),
      h(
        "div",
        { class: "printed" },
        h("pre", { class: "screen", tabindex: 0 }, screenView(screen)),
      ),
    ],
  ];
}

export function inputView(lines: string[], running: number): Child {
  if (!lines.length) return null;
  const line = (text: string, index: number) =>
    h("span", index + 1 === running ? { class: "running", "aria-current": "step" } : {}, text);
  const listing = pre(lines.map(line));
  listing.classList.add("input-lines");
  return [heading("Input", "입력"), listing];
}
