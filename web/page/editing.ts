/** What the code editor and the data's text box have in common. */

import { isolateHistory } from "@codemirror/commands";
import { type Extension, Transaction } from "@codemirror/state";
import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { onLanguage, say, type Text } from "./language";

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

/** Whether the edit was a paste over a selection, or took the place of the whole text. */
export function isWrittenOver({ startState, state, transactions }: ViewUpdate): boolean {
  const { empty, from, to } = startState.selection.main;
  // A selection that is still there was only indented, or the like.
  if (empty || !state.selection.main.empty) return false;
  const isPaste = transactions.some((change) => change.isUserEvent("input.paste"));
  return isPaste || to - from === startState.doc.length;
}

/** The line of that number, or the nearest one that the text has. */
export function lineOf({ state: { doc } }: EditorView, number: number) {
  return doc.line(Math.max(1, Math.min(number, doc.lines)));
}
