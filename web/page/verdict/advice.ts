import { button, type Child, fill, h } from "../dom";
import { type Text, t } from "../language";
import { rowView, tableView } from "../table";
import type { Advice, Counterexample } from "../wire";
import {
  callView,
  comparisonView,
  entry,
  inputEntry,
  type Links,
  openDataButton,
} from "./comparison";

const DEPARTS = t("↑ Your result first differs here", "↑ 내 결과는 여기서부터 달라집니다");

/** A hint is not in the page until it is asked for. */
function hintsView(hints: Text[]): Child {
  const list = h("ol", { class: "hints" });
  const label = () => {
    const place = list.childElementCount + 1;
    return t(`Show hint ${place} of ${hints.length}`, `힌트 보기 (${place}/${hints.length})`);
  };
  const next = button(label(), () => {
    const hint = h("li", { tabindex: -1 }, hints[list.childElementCount]);
    list.append(hint);
    hint.focus();
    if (list.childElementCount === hints.length) next.remove();
    else fill(next, label());
  });
  return hints.length > 0 && [list, next];
}

export function adviceView(advice: Advice, mistake: string | null, links: Links): HTMLElement {
  const section = links.lesson(advice.concept, advice.concept_title);
  return h(
    "div",
    { class: "advice", "data-mistake": mistake ?? undefined },
    advice.mistake_title && [
      h(
        "p",
        { class: "eyebrow" },
        t("This looks like a known mistake", "자주 하는 실수로 보입니다"),
      ),
      h("h3", {}, advice.mistake_title),
    ],
    h("p", {}, t("In the lesson: ", "수업에서 다시 보기: "), section),
    hintsView(advice.hints),
  );
}

function stepsView({ steps, departs_at }: Counterexample): Child {
  if (!steps?.rows.length) return null;
  const rows = steps.rows.map(rowView);
  const departing = rows[departs_at ?? -1];
  const body = h("tbody", {}, rows);
  departing?.classList.add("flagged");
  departing?.after(h("tr", { class: "flag" }, h("td", { colspan: steps.columns.length }, DEPARTS)));
  return [h("h4", {}, steps.title), tableView(steps, body)];
}

export function counterexampleView(example: Counterexample, notes: Child, links: Links): Child {
  const earlier = example.earlier_calls.length > 0 && example.earlier_calls.map(callView);
  return h(
    "div",
    { class: "stack part counterexample" },
    h("h3", {}, t("A small input that shows it", "문제가 드러나는 작은 입력")),
    notes,
    comparisonView(example, entry(t("Called first", "앞선 호출"), earlier), inputEntry(example)),
    stepsView(example),
    openDataButton(example, links),
  );
}
