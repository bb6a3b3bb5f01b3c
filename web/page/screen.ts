import { type Child, h } from "./dom";
import { t } from "./language";
import type { Piece } from "./wire";

const TYPED = t("Typed", "입력한 줄");

export function typedView(text: string): HTMLElement {
  return h("kbd", { class: "typed", title: TYPED }, text);
}

function pieceView({ kind, text }: Piece): Child {
  if (kind === "error") return h("span", { class: "stderr" }, text);
  if (kind !== "typed") return text;
  return [typedView(text.replace(/\n$/, "")), "\n"];
}

/** What a program showed and what was typed to it, for an element of the class `screen`. */
export function screenView(pieces: Piece[]): Child[] {
  return pieces.map(pieceView);
}
