/** Places in the data, as links to their lines. */

import { button, type Child, h } from "../dom";
import { count, t, type Words } from "../language";
import type { Place, PlacedProblem } from "./replies";

export type GoTo = (place: Place) => void;

export function isPlace(words: Words | Place): words is Place {
  return typeof words === "object" && "line" in words;
}

export function placeLink(place: Place, goTo: GoTo): HTMLElement {
  const line = count(place.line);
  const title = t(`Go to line ${line}`, `${line}번째 줄로 이동`);
  return button(t(place.en, place.ko), () => goTo(place), { class: "link", title });
}

export function problemsView(problems: PlacedProblem[], goTo: GoTo): HTMLElement {
  const item = ({ place, message }: PlacedProblem): Child => {
    const where = place && h("strong", {}, isPlace(place) ? placeLink(place, goTo) : place);
    return h("li", {}, where && [where, ": "], message);
  };
  return h("ul", { class: "problems" }, problems.map(item));
}
