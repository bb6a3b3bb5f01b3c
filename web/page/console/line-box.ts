import { h } from "../dom";
import { t } from "../language";

/** Where lines are typed. It is a text area so that several can be pasted at once. */
export class LineBox {
  readonly element = h("textarea", {
    "data-testid": "console-input",
    "aria-label": t("Type a line, and press Enter", "한 줄을 입력하고 Enter를 누르세요"),
    "aria-describedby": "console-prompt",
    rows: 1,
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "send",
    hidden: true,
  });
  private readonly earlier: string[] = [];
  private recalled = 0;

  /** `null` among the lines ends the input. */
  constructor(private readonly entered: (lines: (string | null)[]) => void) {
    // Not the key itself: the Enter that ends a Hangul syllable belongs to the input method.
    this.element.addEventListener("beforeinput", (event) => {
      if (!["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
      event.preventDefault();
      if (!event.isComposing) this.enter();
    });
    this.element.addEventListener("input", () => this.fit());
    this.element.addEventListener("keydown", (event) => this.pressed(event));
  }

  endInput(): void {
    if (this.element.value) this.enter();
    this.entered([null]);
  }

  set(text: string): void {
    this.element.value = text;
    this.fit();
  }

  private enter(): void {
    // Cells that are copied from a spreadsheet end with a line break.
    const text = this.element.value.replace(/\n$/, "");
    if (text.trim()) this.earlier.push(text);
    this.recalled = this.earlier.length;
    this.set("");
    this.entered(text.split("\n"));
  }

  private pressed(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.ctrlKey && event.code === "KeyD") this.endInput();
    else if (move && this.element.rows === 1) this.recall(move);
    else return;
    event.preventDefault();
  }

  private recall(move: number): void {
    const next = this.recalled + move;
    if (next < 0 || next > this.earlier.length) return;
    this.recalled = next;
    this.set(this.earlier[next] ?? "");
  }

  private fit(): void {
    this.element.rows = this.element.value.split("\n").length;
  }
}
