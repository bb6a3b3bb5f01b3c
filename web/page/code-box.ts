/** A box for the Python code of one file. */

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  forceParsing,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { h } from "./dom";
import { isReplacement, isWrittenOver, lineOf, named, replacement } from "./editing";
import { onLanguage, say, type Text } from "./language";
import { highlighter } from "./syntax";

export interface BoxOptions {
  label: Text;
  run(): void;
  /** By the learner, and not by `replace`. */
  edited(writtenOver: boolean): void;
}

const INDENT = "    ";
const PARSING_MS = 1_000;

/** At a cursor Tab types an indent, as in IDLE; over a selection it shifts the lines. */
function tab(view: EditorView): boolean {
  if (!view.state.selection.main.empty) return indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT), { scrollIntoView: true, userEvent: "input" });
  return true;
}

/** A new line's indent comes from the syntax tree, which a busy machine may not have finished. */
function finishParsing(view: EditorView): boolean {
  forceParsing(view, view.state.selection.main.head, PARSING_MS);
  return false;
}

const setMarks = StateEffect.define<{ kind: string; marks: DecorationSet }>();

/** Marked lines, by the kind of mark. They go when the text changes. */
const marksByKind = StateField.define<Record<string, DecorationSet>>({
  create: () => ({}),
  update(before, { docChanged, effects }) {
    const change = effects.find((effect) => effect.is(setMarks))?.value;
    if (change) return { ...before, [change.kind]: change.marks };
    return docChanged ? {} : before;
  },
  provide: (field) =>
    EditorView.decorations.computeN([field], (state) => Object.values(state.field(field))),
});

export class CodeBox {
  readonly element = h("div");
  private readonly view: EditorView;
  private error: { line: number; message: Text } | null = null;

  constructor(text: string, { label, run, edited }: BoxOptions) {
    this.view = new EditorView({
      parent: this.element,
      doc: text,
      extensions: [
        EditorView.domEventHandlers({
          keydown(event) {
            if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return false;
            // While a Hangul syllable is being composed, the key belongs to the input method.
            if (!event.isComposing && !event.repeat) run();
            return true;
          },
        }),
        // After Esc, CodeMirror lets the next Tab leave.
        keymap.of([
          { key: "Tab", run: tab, shift: indentLess },
          { key: "Enter", run: finishParsing },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        named(label),
        pythonLanguage,
        syntaxHighlighting(highlighter),
        indentUnit.of(INDENT),
        indentOnInput(),
        bracketMatching(),
        history(),
        lineNumbers(),
        highlightSpecialChars(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        marksByKind,
        EditorView.updateListener.of((update) => {
          if (!update.docChanged) return;
          this.error = null;
          if (!update.transactions.every(isReplacement)) edited(isWrittenOver(update));
        }),
      ],
    });
    onLanguage(() => {
      if (this.error) this.markError(this.error.line, this.error.message);
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  replace(text: string, undoable: boolean): void {
    if (text === this.text) return;
    this.clearError();
    this.view.dispatch(replacement(this.view, text, undoable));
  }

  focus(): void {
    this.view.focus();
  }

  goToLine(number: number): void {
    const { from } = lineOf(this.view, number);
    this.view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
    this.view.focus();
  }

  /** Gives these lines, and no others, the class `kind`. */
  markLines(kind: string, numbers: number[], tone: string): void {
    if (!numbers.length && !this.view.state.field(marksByKind)[kind]) return;
    const decoration = Decoration.line({ class: `${kind} ${tone}` });
    const ranges = numbers.map((number) => decoration.range(lineOf(this.view, number).from));
    this.view.dispatch({ effects: setMarks.of({ kind, marks: Decoration.set(ranges, true) }) });
  }

  /** Scrolls the box alone: the page stays where it is, with the controls under the finger. */
  scrollTo(number: number): void {
    const { view } = this;
    const { top, bottom, height } = view.lineBlockAt(lineOf(view, number).from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop + height || bottom > scrollTop + clientHeight - 2 * height) {
      view.scrollDOM.scrollTop = top - clientHeight / 2;
    }
  }

  markError(number: number, message: Text): void {
    const line = lineOf(this.view, number);
    const from = line.to - line.text.trimStart().length;
    const mark = { from, to: line.to, severity: "error", message: say(message) } as const;
    this.view.dispatch(setDiagnostics(this.view.state, [mark]));
    this.error = { line: number, message };
  }

  clearError(): void {
    this.error = null;
    if (diagnosticCount(this.view.state)) this.view.dispatch(setDiagnostics(this.view.state, []));
  }
}
