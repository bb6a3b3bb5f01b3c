import { Editor } from "../editor";
import type { Source } from "../source";

/** Gives lines of an editor a class, until the code next changes. */
export class LineMarks {
  private readonly editor: Editor;

  constructor(
    parent: HTMLElement,
    private readonly className: string,
    changed: () => void,
  ) {
    this.editor = Editor.in(parent);
    this.editor.onChange(() => {
      this.mark([]);
      changed();
    });
  }

  get source(): Source {
    return this.editor.source;
  }

  /** Leaves the tabs as they are. Without a file, the lines are the main module's. */
  mark(lines: number[], tone = "", file?: string): void {
    this.editor.markLines(this.className, lines, tone, file);
  }

  /** Opens the file's tab, marks the line and scrolls to it. */
  show(line: number, file?: string, tone = ""): void {
    this.mark([line], tone, file);
    this.editor.scrollTo(line, file);
  }
}
