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
import { setDiagnostics } from "@codemirror/lint";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { isReplacement, isSweeping, lineOf, named, replacement } from "./editing";
import { onLanguage, say, type Text } from "./language";
import { highlighter } from "./syntax";

interface Options {
  parent: HTMLElement;
  text: string;
  label: Text;
  run(): void;
  /** `sweeping` says that much of the text went at once. */
  edited?(sweeping: boolean): void;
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

export class Editor {
  private readonly view: EditorView;
  private error: { line: number; message: Text } | null = null;

  constructor({ parent, text, label, run, edited }: Options) {
    this.view = new EditorView({
      parent,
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
        EditorView.updateListener.of(({ docChanged, transactions, changes }) => {
          if (!docChanged) return;
          this.error = null;
          if (!transactions.every(isReplacement)) edited?.(isSweeping(changes));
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

  markError(number: number, message: Text): void {
    const line = lineOf(this.view, number);
    const from = line.to - line.text.trimStart().length;
    const mark = { from, to: line.to, severity: "error", message: say(message) } as const;
    this.view.dispatch(setDiagnostics(this.view.state, [mark]));
    this.error = { line: number, message };
  }

  clearError(): void {
    this.error = null;
    this.view.dispatch(setDiagnostics(this.view.state, []));
  }
}
