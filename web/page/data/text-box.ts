/** A box for text of any length, with line numbers. CodeMirror lays out only the lines in view. */

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { h } from "../dom";
import { isReplacement, isWrittenOver, lineOf, named, replacement } from "../editing";
import type { Text, Words } from "../language";

export interface Edit {
  pasted?: boolean;
  writtenOver?: boolean;
}

interface Options {
  label: Text;
  placeholder: Words;
  attributes: Record<string, string>;
  edited(edit: Edit): void;
  /** Called in place of an edit for a paste of whole lines, or over other text. */
  replace(text: string): void;
}

export class TextBox {
  readonly element: HTMLElement;
  private readonly hint: HTMLElement;
  private readonly view: EditorView;

  constructor(private readonly options: Options) {
    const { label, placeholder, attributes, edited } = options;
    // Not CodeMirror's placeholder, which would count as the box's text.
    this.hint = h("div", { class: "hint", "aria-hidden": "true" }, placeholder);
    this.element = h("div", { class: "editor text-box" }, this.hint);
    this.view = new EditorView({
      parent: this.element,
      extensions: [
        named(label, attributes),
        keymap.of([...standardKeymap, ...historyKeymap]),
        history(),
        lineNumbers(),
        EditorView.lineWrapping,
        highlightSpecialChars(),
        // On a busy machine, a key can overtake the news that the selection has changed.
        EditorView.domEventObservers({
          keydown: () => document.dispatchEvent(new Event("selectionchange")),
        }),
        EditorView.domEventHandlers({
          paste: ({ clipboardData }) => this.pasted(clipboardData?.getData("text/plain") ?? ""),
          beforeinput: (event) => this.inserted(event),
        }),
        EditorView.updateListener.of((update) => {
          const { docChanged, state, transactions } = update;
          if (!docChanged) return;
          this.hint.hidden = state.doc.length > 0;
          if (transactions.every(isReplacement)) return;
          const pasted = transactions.some((change) => change.isUserEvent("input.paste"));
          edited({ pasted, writtenOver: isWrittenOver(update) });
        }),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set(text: string, undoable: boolean): void {
    if (text === this.text) return;
    this.view.dispatch({ ...replacement(this.view, text, undoable), selection: { anchor: 0 } });
  }

  focus(): void {
    this.view.focus();
  }

  /** Puts the cursor there, or selects the whole line when no column is meant. */
  goTo(number: number, column: number): void {
    const { from, to } = lineOf(this.view, number);
    const head = Math.min(from + column - 1, to);
    this.view.focus();
    // CodeMirror would scroll the page only until the line is under the header that stays in view.
    this.element.scrollIntoView({ block: "nearest" });
    this.view.dispatch({
      selection: { anchor: column > 1 ? head : to, head },
      effects: EditorView.scrollIntoView(head, { y: "center" }),
    });
  }

  /** Through the draft, whose Undo button also serves a screen with no Ctrl+Z. */
  private pasted(text: string): boolean {
    const { state } = this.view;
    if (!text || (state.selection.main.empty && !/[\r\n]/.test(text))) return false;
    const { newDoc, newSelection } = state.update(state.replaceSelection(text));
    this.options.replace(newDoc.toString());
    this.view.dispatch({ selection: newSelection, scrollIntoView: true });
    return true;
  }

  /**
   * Takes over what the browser does badly. It inserts many lines in quadratic time, and of a
   * selection it can remove only the lines that are laid out.
   */
  private inserted(event: InputEvent): boolean {
    const { inputType, data, cancelable } = event;
    if (inputType !== "insertText" || !cancelable || !data) return false;
    // CodeMirror may not have heard of this selection yet.
    const range = getSelection()?.getRangeAt(0);
    const isLines = data.includes("\n");
    if (!range || (range.collapsed && !isLines)) return false;
    const from = this.view.posAtDOM(range.startContainer, range.startOffset);
    const to = this.view.posAtDOM(range.endContainer, range.endOffset);
    const insert = this.view.state.toText(data);
    this.view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      scrollIntoView: !isLines,
      userEvent: isLines ? "input.paste" : "input.type",
    });
    return true;
  }
}
