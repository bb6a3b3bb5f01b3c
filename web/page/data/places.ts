/** Places in the data, as links to their lines. */

import { button } from "../dom";
import { count, t, type Words } from "../language";
import { problemList } from "../notices";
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
  return problemList(problems, (place) => (isPlace(place) ? placeLink(place, goTo) : place));
}
