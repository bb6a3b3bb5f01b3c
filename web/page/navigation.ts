/** Where the learner is in the course, and the ways on from there. */

import { course, type Listing, shown } from "../runtime/course";
import { addressOf, contents, isTicked, tick } from "./contents";
import { button, type Child, fill, forScreenReaders, h, type Icon, icon } from "./dom";
import { type Text, t } from "./language";
import { titleOf } from "./maths";
import { onProgress } from "./progress";

const { exercises } = course;
const index = exercises.indexOf(shown);
const [previous, next] = [exercises[index - 1], exercises[index + 1]];

function arrow(to: Listing | undefined, rel: string, mark: Icon, label: Text): HTMLElement {
  if (!to) return h("span", { class: "arrow" }, icon(mark));
  const attributes = { href: addressOf(to), rel, "aria-label": label, title: to.title };
  return h("a", { class: "arrow", ...attributes }, icon(mark));
}

/** For the header. The exercise's name opens the contents. */
export function courseBar(): HTMLElement {
  const { dialog, open } = contents();
  const passed = h("span");
  const refresh = () => fill(passed, isTicked(shown) && tick());
  const name = [
    icon("list"),
    forScreenReaders(t("Contents:", "전체 목차:")),
    h("span", { class: "number" }, `${index + 1}/${exercises.length}`),
    h("span", { class: "title" }, titleOf(shown)),
    passed,
  ];
  refresh();
  onProgress(refresh);
  return h(
    "nav",
    { class: "exercises", "aria-label": t("Exercises", "연습문제") },
    button(name, open, { class: "quiet current", "aria-haspopup": "dialog" }),
    arrow(previous, "prev", "left", t("Previous exercise", "이전 문제")),
    arrow(next, "next", "right", t("Next exercise", "다음 문제")),
    dialog,
  );
}

/** For the end of the lesson. */
export function neighbours(): Child {
  const link = (to: Listing | undefined, rel: string, label: Text) =>
    to && h("a", { href: addressOf(to), rel }, h("small", {}, label), " ", titleOf(to));
  return h(
    "p",
    { class: "neighbours" },
    link(previous, "prev", t("Previous", "이전")),
    link(next, "next", t("Next", "다음")),
  );
}
