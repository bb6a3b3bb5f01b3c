import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { lineOf } from "../editing";

/** Gives lines of an editor a class, until the text next changes. */
export class LineMarks {
  private readonly view: EditorView;
  private readonly marked = StateEffect.define<DecorationSet>();

  constructor(
    parent: HTMLElement,
    private readonly className: string,
    changed: () => void,
  ) {
    const view = EditorView.findFromDOM(parent);
    if (!view) throw new Error("There is no editor here.");
    this.view = view;
    const field = StateField.define<DecorationSet>({
      create: () => Decoration.none,
      update: (marks, { docChanged, effects }) =>
        effects.find((effect) => effect.is(this.marked))?.value ??
        (docChanged ? Decoration.none : marks),
      provide: (field) => EditorView.decorations.from(field),
    });
    // An editor takes no new transaction while it is still telling of the last one.
    const listener = EditorView.updateListener.of(
      ({ docChanged }) => docChanged && queueMicrotask(changed),
    );
    view.dispatch({ effects: StateEffect.appendConfig.of([field, listener]) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  mark(numbers: number[], tone = ""): void {
    const decoration = Decoration.line({ class: `${this.className} ${tone}` });
    const ranges = numbers.map((number) => decoration.range(lineOf(this.view, number).from));
    this.view.dispatch({ effects: this.marked.of(Decoration.set(ranges, true)) });
  }

  /** Scrolls the editor alone: the page stays where it is, with the controls under the finger. */
  reveal(number: number): void {
    const { view } = this;
    const { top, bottom, height } = view.lineBlockAt(lineOf(view, number).from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop + height || bottom > scrollTop + clientHeight - 2 * height) {
      view.scrollDOM.scrollTop = top - clientHeight / 2;
    }
  }
}
