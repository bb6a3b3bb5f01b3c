import { ask } from "../calls";
import type { Exercise } from "../catalog";
import { button, type Child, fill, fold, h } from "../dom";
import { t } from "../language";
import { busy, failure, notice } from "../notices";
import { exposedMistakes, forgetExposed } from "../progress";
import { givenInputs } from "./given";
import type { Exposure, Exposures } from "./replies";

const PURPOSE = t(
  "Write an input on which wrong code gives a wrong answer, then score it.",
  "틀린 코드가 틀린 답을 내게 만드는 입력을 쓴 뒤 점수를 확인해 보세요.",
);
const NONE = t(
  "This input exposes none of the known mistakes. Try a value right on a boundary.",
  "이 입력으로는 알려진 실수가 하나도 드러나지 않습니다. 경계에 딱 걸리는 값을 넣어 보세요.",
);
const NOT_OWN = t(
  "This input was given to you, so it does not count. Change one of its values to make it yours.",
  "주어진 입력이라 기록에 넣지 않았습니다. 값을 하나라도 바꿔 보세요.",
);
const NOT_READY = t(
  "First write data that the pane can read.",
  "먼저 읽을 수 있는 데이터를 입력하세요.",
);

function titles(mistakes: Exposure[], withIds = false): HTMLElement {
  const items = mistakes.map(({ id, title }) =>
    h("li", {}, title, withIds && [" ", h("code", {}, id)]),
  );
  return h("ul", { class: "mistakes" }, items);
}

/** Which known mistakes the data catches. */
export function caughtView({ mistakes, not_tried }: Exposures, withIds = false): Child {
  if (not_tried) return h("p", {}, not_tried);
  if (!mistakes.length) return null;
  const caught = mistakes.filter(({ exposed }) => exposed);
  if (!caught.length) return h("p", {}, NONE);
  const words = t(
    `This input exposes ${caught.length} of the ${mistakes.length} known mistakes:`,
    `이 입력으로 알려진 실수 ${mistakes.length}가지 중 ${caught.length}가지가 드러납니다.`,
  );
  return [h("p", {}, words), titles(caught, withIds)];
}

/** An input is scored only on request: the pane also reads what is half typed. */
export class BreakIt {
  readonly element: HTMLElement;
  private readonly tally = h("p", { class: "tally" });
  private readonly outcome = h("div", { class: "stack tight outcome", role: "status" });
  private readonly scorer = button(t("Score this input", "이 입력 점수 확인"), () => this.score());
  private readonly restart = button(t("Start again", "처음부터"), () => this.startAgain(), {
    class: "quiet",
  });
  /** Stands for the data that was last read, and is replaced when that changes. */
  private data: object | null = null;

  constructor(private readonly exercise: Exercise) {
    const title = h("h3", { title: PURPOSE }, t("Break it", "실수 찾아내기"));
    const actions = h("div", { class: "tools" }, this.restart, this.scorer);
    this.element = h(
      "div",
      { class: "stack tight part break-it", hidden: exercise.mistakes.length === 0 },
      h("div", { class: "caption" }, title, this.tally, actions),
      this.outcome,
    );
    this.offer(false);
  }

  /** The data has changed. It can be scored if it was understood. */
  offer(understood: boolean): void {
    this.data = understood ? {} : null;
    this.scorer.ariaDisabled = String(!understood);
    const isNew = this.count([]).size === 0;
    fill(this.outcome, isNew && h("p", { class: "faint" }, PURPOSE));
  }

  private count(earned: string[]): Set<string> {
    const found = exposedMistakes(this.exercise.id, earned);
    const total = this.exercise.mistakes.length;
    const score = this.exercise.mistakes.filter((id) => found.has(id)).length;
    fill(
      this.tally,
      h("progress", { value: score, max: total || 1, "aria-hidden": "true" }),
      t(`${score} of ${total} exposed so far`, `지금까지 ${total}가지 중 ${score}가지`),
    );
    this.restart.hidden = score === 0;
    return found;
  }

  private async score(): Promise<void> {
    const { data, outcome } = this;
    if (!data) return fill(outcome, h("p", {}, NOT_READY));
    fill(outcome, busy(t("Trying the known mistakes…", "알려진 실수와 비교하는 중…")));
    const given = [...givenInputs];
    const reply = ask<Exposures>({ op: "expose", exercise: this.exercise.id, given });
    const view = await reply.then(
      (exposures) => data === this.data && this.scored(exposures),
      (error) => failure(error, () => this.score()),
    );
    if (data === this.data) fill(outcome, view);
  }

  private scored(exposures: Exposures): Child {
    const { mistakes, own } = exposures;
    const found = this.count(mistakes.filter(({ exposed }) => own && exposed).map(({ id }) => id));
    const missing = mistakes.filter(({ id }) => !found.has(id));
    const toFind = t("Still to expose", "아직 못 찾은 실수");
    return [
      caughtView(exposures),
      !own && h("p", { class: "faint" }, NOT_OWN),
      missing.length > 0 && fold(toFind, titles(missing), { class: "minor" }),
    ];
  }

  private startAgain(): void {
    const earlier = [...this.count([])];
    forgetExposed(this.exercise.id);
    this.count([]);
    const restore = button(t("Restore the tally", "기록 되살리기"), () => {
      this.count(earlier);
      fill(this.outcome);
      this.scorer.focus();
    });
    fill(
      this.outcome,
      notice("plain", t("The tally is back at 0.", "기록을 지웠습니다."), restore),
    );
    this.scorer.focus();
  }
}
