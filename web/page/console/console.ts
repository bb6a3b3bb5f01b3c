import { ask } from "../calls";
import { button, fill, fold, h, icon, pre } from "../dom";
import type { Editor } from "../editor";
import { type Text, t } from "../language";
import { failure, notice } from "../notices";
import { type Source, sameSource } from "../source";
import { stepThroughButton } from "../stepper/button";
import { Stepper } from "../stepper/stepper";
import { findingView, type Links } from "../verdict/comparison";
import type { FileShown, Piece, Turn } from "../wire";
import { argumentsBox } from "./arguments-box";
import { LineBox } from "./line-box";
import { continued, newRun, type Run } from "./run";
import { Transcript } from "./transcript";

const TITLE = t("Console", "콘솔");
const STOPPED = t("Stopped.", "중지했습니다.");
const OLD_CODE = t(
  "This run uses the code as it was. Press Run to use your changes.",
  "바꾸기 전의 코드로 실행한 것입니다. 바꾼 코드를 쓰려면 실행을 다시 누르세요.",
);
const OLD_FILES = t(
  "This run uses the files as they were. Press Run to use your changes.",
  "바꾸기 전의 파일로 실행한 것입니다. 바꾼 파일을 쓰려면 실행을 다시 누르세요.",
);
const STATES = {
  running: t("Running…", "실행 중…"),
  line: t("Waiting for you to type", "입력을 기다리는 중"),
  text: t("Waiting for you to type", "입력을 기다리는 중"),
  statement: t("Type a call", "호출을 입력해 보세요"),
  more: t("An empty line ends the block", "빈 줄을 입력하면 블록이 끝납니다"),
  ended: "",
};

/** Runs the editor's code with a keyboard and a screen. It has no part in a score. */
export class Console {
  readonly button = button([icon("play"), t("Run", "실행")], () => this.start(), {
    "data-testid": "run",
  });
  readonly element = h("div", {
    class: "stack tight part console",
    role: "group",
    "aria-label": TITLE,
    hidden: true,
  });
  private readonly box = new LineBox((lines) => this.type(lines));
  private readonly transcript = new Transcript(this.box.element);
  private readonly arguments: HTMLInputElement;
  private readonly status = h("span", { class: "faint", role: "status" });
  private readonly old = h("p", { class: "faint", hidden: true });
  private readonly files = h("div", { class: "stack tight" });
  private readonly stopButton = button([icon("stop"), t("Stop", "중지")], () => this.stop());
  private readonly endButton = button(t("End the input", "입력 끝내기"), () => this.box.endInput());
  private readonly stepButton = stepThroughButton(() => this.stepThrough(), "step-run");
  private state: keyof typeof STATES = "ended";
  private stopper = new AbortController();
  private source: Source = "";
  private run = newRun("", {});
  /** The run as it was last sent, which Stop may since have cut back. */
  private sent = this.run;
  /** Where Stop goes back to: the latest `>>>`. */
  private atPrompt: { run: Run; prompt: Piece[] } | null = null;
  private typedAhead: Run["typed"] = [];

  constructor(
    private readonly exercise: string,
    private readonly editor: Editor,
    private readonly links: Links,
  ) {
    const { input, field, notices } = argumentsBox(exercise, {
      enter: () => {
        this.button.focus();
        this.start();
      },
      restored: () => {
        this.element.hidden = false;
      },
    });
    this.arguments = input;
    editor.onChange(() => this.noteChanges());
    links.whenFilesChange(() => this.noteChanges());
    const close = button(icon("cross"), () => this.close(), {
      class: "quiet",
      "aria-label": t("Close the console", "콘솔 닫기"),
    });
    fill(
      this.element,
      h("div", { class: "inline" }, field, close),
      notices,
      this.transcript.element,
      this.old,
      h(
        "div",
        { class: "caption" },
        this.status,
        h("div", { class: "tools" }, this.endButton, this.stopButton, this.stepButton),
      ),
      this.files,
    );
    this.enter("ended");
    this.stepButton.hidden = true;
  }

  private noteChanges(): void {
    const outdated = this.state !== "ended" && this.whatIsOutdated();
    this.old.hidden = !outdated;
    fill(this.old, outdated);
  }

  private whatIsOutdated(): Text | false {
    if (!sameSource(this.source, this.editor.source)) return OLD_CODE;
    return !sameSource(this.run.files, this.links.changedFiles()) && OLD_FILES;
  }

  /** Calls take turns, so an endless run would keep the next one waiting. */
  giveWay(): void {
    if (this.state === "running") this.stop();
  }

  private start(): void {
    Stepper.giveWay();
    this.element.hidden = this.stepButton.hidden = false;
    this.source = this.editor.source;
    this.atPrompt = null;
    this.enter("ended");
    this.transcript.clear();
    fill(this.files);
    this.run = newRun(this.arguments.value, this.links.changedFiles());
    void this.goOn();
    this.element.scrollIntoView({ block: "nearest" });
  }

  private type(lines: Run["typed"]): void {
    this.typedAhead.push(...lines);
    if (this.state !== "running") void this.goOn();
  }

  private async goOn(): Promise<void> {
    this.stopper.abort();
    this.stopper = new AbortController();
    const { signal } = this.stopper;
    const { exercise, source, transcript } = this;
    const shownFrom = this.typedAhead.length ? this.run.typed.length + 1 : 0;
    const run = continued(this.run, this.typedAhead.splice(0));
    this.sent = run;
    transcript.beginTurn();
    this.enter("running");
    const onLine = (line: string) => {
      const piece = pieceIn(line);
      if (piece && !signal.aborted) transcript.hear(piece);
    };
    try {
      const request = { op: "run", exercise, source, run, shown_from: shownFrom };
      const turn = await ask<Turn>(request, { stop: signal, onLine });
      if (!signal.aborted) this.show(turn, run);
    } catch (error) {
      if (!signal.aborted) this.breakOff(failure(error));
    }
  }

  private show(
    { shown, waits_for: waitsFor, status, readings, files, halted }: Turn,
    run: Run,
  ): void {
    const links: Links = {
      ...this.links,
      goToLine: (line, file) => this.editor.goToLine(line, file, this.source),
    };
    if (halted) {
      this.breakOff(notice("warn", findingView(halted, links)));
      return;
    }
    this.run = this.sent = { ...run, readings };
    const prompt = this.transcript.endTurn(shown, waitsFor !== null, links);
    if (waitsFor === "statement") this.atPrompt = { run: this.run, prompt };
    fill(this.files, files.map(fileView));
    if (!waitsFor) this.transcript.breakOff(ended(status));
    this.enter(waitsFor ?? "ended");
    if (this.typedAhead.length) void this.goOn();
  }

  private stop(): void {
    this.stopper.abort();
    this.breakOff(STOPPED);
  }

  /** As after Ctrl+C in Python, a call at `>>>` ends and the prompt comes back. */
  private breakOff(why: Text | Node): void {
    this.transcript.breakOff(why);
    this.typedAhead = [];
    if (this.atPrompt) {
      this.run = this.atPrompt.run;
      this.transcript.ask(this.atPrompt.prompt);
    }
    this.enter(this.atPrompt ? "statement" : "ended");
  }

  private enter(state: Console["state"]): void {
    const focused = document.activeElement;
    const followsRun = [
      this.button,
      this.stopButton,
      this.endButton,
      this.box.element,
      document.body,
    ].some((own) => own === focused);
    this.state = state;
    this.element.dataset.state = state;
    fill(this.status, STATES[state]);
    this.stopButton.hidden = state === "ended" || state === "statement";
    this.endButton.hidden = state !== "text";
    // While the program runs the box stays as it is, so that a phone's keyboard does.
    if (state === "ended") {
      this.typedAhead = [];
      this.box.set("");
      this.box.element.hidden = true;
      if (focused instanceof HTMLElement && focused.hidden) this.button.focus();
    } else if (state !== "running") {
      this.box.element.hidden = false;
      if (followsRun) this.box.element.focus();
    }
    this.noteChanges();
  }

  private stepThrough(): void {
    this.giveWay();
    this.links.stepThrough({ run: this.sent });
  }

  private close(): void {
    this.atPrompt = null;
    this.stop();
    this.element.hidden = true;
    this.button.focus();
  }
}

function ended(status: number): Text {
  return status
    ? t(
        `The program has ended, with exit status ${status}.`,
        `프로그램이 끝났습니다(종료 코드 ${status}).`,
      )
    : t("The program has ended.", "프로그램이 끝났습니다.");
}

function fileView({ path, text, note }: FileShown): HTMLElement {
  return fold([h("code", {}, path), h("span", { class: "aside" }, note)], text && pre(text), {
    class: "minor",
  });
}

/** The learner's code can write to the real standard output too. */
function pieceIn(line: string): Piece | undefined {
  try {
    const { kind, text } = JSON.parse(line);
    return typeof text === "string" ? { kind, text } : undefined;
  } catch {
    return undefined;
  }
}
