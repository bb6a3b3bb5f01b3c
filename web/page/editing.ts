/** What the code editor and the data's text box have in common. */

import { isolateHistory } from "@codemirror/commands";
import { type ChangeDesc, type Extension, Transaction } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { onLanguage, say, type Text } from "./language";

/** Characters: a few lines. */
const SWEEPING = 150;
const REPLACED = "replace";

/** Names the box for screen readers, in the page's language. */
export function named(label: Text, attributes: Record<string, string> = {}): Extension {
  const current = () => ({ ...attributes, "aria-label": say(label), tabindex: "0" });
  const translated = ViewPlugin.define((view) => {
    onLanguage(() => view.dispatch({}));
    return {};
  });
  return [EditorView.contentAttributes.of(current), translated];
}

/** Ctrl+Z takes it back, unless it is a saved draft that arrives before any typing. */
export function replacement(view: EditorView, text: string, undoable: boolean) {
  return {
    changes: { from: 0, to: view.state.doc.length, insert: text },
    annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(undoable)],
    userEvent: REPLACED,
  };
}

export function isReplacement(transaction: Transaction): boolean {
  return transaction.isUserEvent(REPLACED);
}

/** Whether much of the text went at once. */
export function isSweeping(changes: ChangeDesc): boolean {
  let removed = 0;
  changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  return removed > 1 && removed >= Math.min(changes.length / 2, SWEEPING);
}

/** The line of that number, or the nearest one that the text has. */
export function lineOf({ state: { doc } }: EditorView, number: number) {
  return doc.line(Math.max(1, Math.min(number, doc.lines)));
}
