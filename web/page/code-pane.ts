import { python } from "../runtime/client";
import { course, shown } from "../runtime/course";
import { modelAnswer } from "./answer";
import { grade, isReady } from "./calls";
import type { Exercise } from "./catalog";
import { codeTools } from "./code-tools";
import { Console } from "./console/console";
import { assignmentsOf } from "./contents";
import { rememberGiven } from "./data/given";
import { button, h, icon } from "./dom";
import { Editor } from "./editor";
import { language, onLanguage, type Text, t } from "./language";
import { recordVerdict } from "./progress";
import { stopAllRuns } from "./running";
import { contentOf, type Source, sameSource, sourceIn } from "./source";
import { Stepper } from "./stepper/stepper";
import type { Content } from "./storage/content";
import { Draft } from "./storage/draft";
import { canKeepRecords } from "./storage/records";
import { rememberedWithVerdict } from "./storage/session";
import type { Links } from "./verdict/comparison";
import { LineFinder } from "./verdict/line-hints";
import { Verdict } from "./verdict/verdict";
import type { Report } from "./wire";

const TITLE = t("Your code", "내 코드");
const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

const lastVerdict = rememberedWithVerdict<{ source: Source; report: Report }>("verdict");

/** The site is the same with private cases as without, so it can only say that there may be some. */
function furtherCases(exercise: Exercise): Text | undefined {
  if (course.built_in || exercise.is_tests) return undefined;
  const title = assignmentsOf(shown)[0]?.title;
  return title
    ? t(
        `Marks for ${title.en} may use further cases.`,
        `${title.ko} 성적에는 추가 케이스가 쓰일 수 있습니다.`,
      )
    : t("Marks may use further cases.", "성적에는 추가 케이스가 쓰일 수 있습니다.");
}

/** The editor, its draft, and the verdict on it. */
export class CodePane {
  readonly element = h("section", { id: "code", class: "stack", "aria-label": TITLE });
  readonly editor: Editor;
  readonly stepper: Stepper;
  private readonly draft: Draft<Content>;
  private readonly console: Console;
  private readonly verdict: Verdict;
  private readonly answer: ReturnType<typeof modelAnswer>;
  private readonly stop = button([icon("stop"), t("Stop", "중지")], () => this.halt(), {
    hidden: true,
  });
  private readonly submitButton = button(
    [icon("check"), t("Submit", "제출")],
    () => this.submit(),
    {
      class: "primary",
      "data-testid": "submit",
      "aria-keyshortcuts": "Control+Enter Meta+Enter",
    },
  );
  private running: { source: Source; stopper: AbortController } | null = null;
  private awaitsReload = false;
  private graded: Source | null = null;

  constructor(
    private readonly exercise: Exercise,
    links: Links,
  ) {
    const parent = h("div", { class: "editor", "data-testid": "editor" });
    this.editor = new Editor({
      parent,
      starter: this.starter,
      label: t(
        "Your Python code. Tab indents; to leave, press Esc and then Tab.",
        "Python 코드 편집기. Tab은 들여쓰기이며, 나가려면 Esc를 누른 뒤 Tab을 누르세요.",
      ),
      run: () => this.submit(),
      edited: (writtenOver) => this.draft.edited(writtenOver),
      changeFiles: (files, what) => this.draft.replace(contentOf(files), what, "typed"),
    });
    this.stepper = new Stepper(this.editor, exercise.id);
    this.console = new Console(exercise.id, this.editor, links);
    this.verdict = new Verdict(
      {
        ...links,
        goToLine: (line, file) => this.editor.goToLine(line, file, this.graded ?? undefined),
      },
      new LineFinder(this.editor, exercise.id, links),
      furtherCases(exercise),
    );
    let started = false;
    this.draft = new Draft(`${exercise.id}:code`, {
      get: () => contentOf(this.editor.source),
      set: (content) => this.editor.replace(sourceIn(content, this.starter), started),
      focus: () => this.editor.focus(),
    });
    this.draft.start();
    const offerStarter = () => this.draft.lend(contentOf(this.starter));
    offerStarter();
    onLanguage(offerStarter);
    started = true;
    if (!canKeepRecords()) this.draft.warn();
    this.editor.onChange(() => this.changed());
    this.answer = modelAnswer(exercise.id);
    this.element.append(this.card(parent), this.verdict.element);
    if (exercise.has_answer) this.element.append(this.answer.element);
    python.watch(({ phase }) => {
      if (phase === "loading" && this.awaitsReload) this.submit();
    });
  }

  /** Once the lesson is in the page, as a verdict links to it. Nothing is run. */
  showLastVerdict(): void {
    const last = lastVerdict.get();
    if (!last) return;
    this.showVerdict(last.source, last.report, true);
    this.changed();
  }

  private get starter(): Source {
    return this.exercise.starter[language()];
  }

  private showVerdict(source: Source, report: Report, remembered = false): void {
    this.verdict.show(report, remembered);
    this.graded = source;
    if (report.line && sameSource(source, this.editor.source)) {
      this.editor.markError(report.line, report.summary, report.file);
    }
  }

  private card(editor: HTMLElement): HTMLElement {
    const card = h("div", { class: "card" });
    const { exercise, draft } = this;
    const tools = codeTools({ exercise, draft, editor: this.editor, dropOn: card });
    card.append(
      h(
        "div",
        { class: "bar" },
        h("h2", {}, TITLE, " ", h("span", { class: "filename" }, tools.filename)),
        tools.element,
      ),
      tools.status,
      draft.notices,
      this.editor.tabs?.element ?? "",
      editor,
      h(
        "div",
        { class: "bar actions" },
        this.submitButton,
        !exercise.is_tests && this.console.button,
        this.stop,
        h(
          "p",
          { class: "keys" },
          h("span", {}, h("kbd", {}, `${MODIFIER}+Enter`), t(" submits", " 제출")),
          h("span", {}, h("kbd", {}, "Esc"), " ", h("kbd", {}, "Tab"), t(" leaves", " 나가기")),
        ),
      ),
      this.console.element,
    );
    return card;
  }

  private changed(): void {
    this.verdict.markOutdated(this.graded !== null && !sameSource(this.graded, this.editor.source));
  }

  private async submit(): Promise<void> {
    const { source } = this.editor;
    if (sameSource(this.running?.source, source)) return;
    this.running?.stopper.abort();
    Stepper.giveWay();
    this.console.giveWay();
    this.awaitsReload = false;
    const run = { source, stopper: new AbortController() };
    this.running = run;
    this.graded = null;
    this.stop.hidden = false;
    lastVerdict.set(undefined);
    const scored = this.draft.submitted();
    const outcome = grade(this.exercise.id, source, run.stopper.signal).then(
      (report) => () => {
        this.showVerdict(source, report);
        if (["stopped", "unable"].includes(report.findings[0]?.kind ?? "")) return;
        const { status, score, max_score: maxScore } = report;
        const result = { passed: status === "passed", score, maxScore };
        scored(result);
        recordVerdict(shown.id, { ...result, cases: shown.cases });
        lastVerdict.set({ source, report });
        if (report.counterexample) rememberGiven(report.counterexample.data);
        this.answer.refresh();
      },
      (error) => () => {
        this.awaitsReload = !isReady();
        this.verdict.fault(error, () => {
          python.retry();
          this.submit();
        });
      },
    );
    this.verdict.running();
    this.changed();
    this.editor.clearError();

    const show = await outcome;
    if (this.running === run) this.finish(show);
  }

  /** While Python loads, nothing has run, so there is no report to wait for. */
  private halt(): void {
    this.running?.stopper.abort();
    stopAllRuns();
    if (!isReady()) this.finish(() => this.verdict.stopped());
  }

  private finish(show: () => void): void {
    this.running = null;
    if (document.activeElement === this.stop) this.submitButton.focus();
    this.stop.hidden = true;
    show();
    this.changed();
  }
}
