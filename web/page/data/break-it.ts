import type { Exercise } from "../catalog";
import { type Child, fill, fold, h } from "../dom";
import { t } from "../language";
import { exposedMistakes } from "../progress";
import type { Exposure } from "../wire";

const TOO_LARGE = t(
  "This data is too large to try against the known mistakes. Good boundary cases are small.",
  "데이터가 너무 커서 알려진 실수와 비교하지 않았습니다. 좋은 경계값 테스트는 작습니다.",
);
const NONE = t(
  "This input exposes none of the known mistakes. Try a value right on a boundary.",
  "이 입력으로는 알려진 실수가 하나도 드러나지 않습니다. 경계에 딱 걸리는 값을 넣어 보세요.",
);
const NOT_OWN = t(
  "Only inputs of your own count towards the tally. Change this one to make it yours.",
  "직접 만든 입력만 기록에 들어갑니다. 이 입력을 고쳐 보세요.",
);

function titles(mistakes: Exposure[]): HTMLElement {
  const items = mistakes.map(({ title }) => h("li", {}, title));
  return h("ul", { class: "mistakes" }, items);
}

/** Which known mistakes the data catches. Null exposures: it was too large to try. */
export function caughtView(exposures: Exposure[] | null, list = titles): Child {
  if (!exposures) return h("p", {}, TOO_LARGE);
  if (!exposures.length) return null;
  const caught = exposures.filter(({ exposed }) => exposed);
  if (!caught.length) return h("p", {}, NONE);
  const words = t(
    `This input exposes ${caught.length} of the ${exposures.length} known mistakes:`,
    `이 입력으로 알려진 실수 ${exposures.length}가지 중 ${caught.length}가지가 드러납니다.`,
  );
  return [h("p", {}, words), list(caught)];
}

export class BreakIt {
  readonly element: HTMLElement;
  private readonly tally = h("p", { class: "tally" });
  private readonly caught = h("div", { class: "stack tight" });
  private readonly missing = h("div");
  private readonly toFind = fold(t("Still to expose", "아직 못 찾은 실수"), this.missing, {
    class: "minor",
  });

  constructor(private readonly exercise: Exercise) {
    const title = h("h3", {}, t("Break it", "실수 찾아내기"));
    const purpose = t(
      "Write an input on which wrong code gives a wrong answer.",
      "틀린 코드가 틀린 답을 내게 만드는 입력을 써 보세요.",
    );
    this.element = h(
      "div",
      { class: "stack tight part break-it", hidden: exercise.mistakes.length === 0 },
      h("div", { class: "caption" }, title, this.tally),
      h("p", { class: "faint" }, purpose),
      this.caught,
      this.toFind,
    );
  }

  show(exposures: Exposure[] | null, own: boolean): void {
    const earned = (exposures ?? []).filter(({ exposed }) => own && exposed).map(({ id }) => id);
    const found = exposedMistakes(this.exercise.id, earned);
    const total = this.exercise.mistakes.length;
    const score = this.exercise.mistakes.filter((id) => found.has(id)).length;
    const missing = (exposures ?? []).filter(({ id }) => !found.has(id));
    fill(
      this.tally,
      h("progress", { value: score, max: total || 1, "aria-hidden": "true" }),
      t(`${score} of ${total} exposed so far`, `지금까지 ${total}가지 중 ${score}가지`),
    );
    fill(this.caught, caughtView(exposures), !own && h("p", { class: "faint" }, NOT_OWN));
    fill(this.missing, titles(missing));
    this.toFind.hidden = missing.length === 0;
  }
}
