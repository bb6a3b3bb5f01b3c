import { ask } from "../calls";
import type { Exercise } from "../catalog";
import { button, type Child, fill, h } from "../dom";
import { onLanguage, t } from "../language";
import { notice } from "../notices";
import type { Source } from "../source";
import { preference } from "../storage/records";
import type { Links } from "../verdict/comparison";
import { blockView } from "./blocks";
import type { BreakIt } from "./break-it";
import type { Inputs } from "./inputs";
import { InstructorView } from "./instructor";
import type { Position } from "./long-table";
import type { Data } from "./pane";
import { problemsView } from "./places";
import type { Place, Reading } from "./replies";
import { Trial } from "./trial";

interface Pane {
  exercise: Exercise;
  source(): Source;
  links: Links;
  inputs: Inputs;
  breakIt: BreakIt;
  result: HTMLElement;
  extras: HTMLElement;
  fieldsNote: HTMLElement;
  readAgain(): void;
}

const DETAILS = new Set(["table", "grid", "chart"]);
const ANNOUNCED_LENGTH = 300;
const REFERENCE = t("The reference's result", "기준 풀이의 결과");
const NOT_READ = t("This data cannot be used yet", "이 데이터는 아직 사용할 수 없습니다");
const FIELDS_UNUSED = t(
  "These fields are not used: the data brings its own values.",
  "데이터 안에 값이 적혀 있어 이 칸은 쓰지 않습니다.",
);
const TIDIED = t("The table was tidied before it was used.", "표를 정리한 뒤에 사용했습니다.");
const AS_WRITTEN = t(
  "The table is used exactly as you wrote it.",
  "표를 적힌 그대로 사용하고 있습니다.",
);

export class Results {
  private readonly trial: Trial;
  private readonly instructor: InstructorView;
  private readonly announcement = h("p", { class: "unseen", role: "status" });
  private readonly top = h("div", { class: "result-top" }, this.announcement);
  /** Where each table was left, by its English title. */
  private readonly positions = new Map<string, Position>();
  private readonly tidying: ReturnType<typeof preference>;
  private asWritten: boolean;

  constructor(private readonly pane: Pane) {
    this.tidying = preference(`${pane.exercise.id}:tidying`);
    this.asWritten = this.tidying.get() === "off";
    this.trial = new Trial(pane.exercise.id, pane.source, pane.links);
    this.instructor = new InstructorView(pane.exercise);
    fill(pane.extras, this.instructor.element);
    pane.result.before(this.top);
    onLanguage(() => fill(this.announcement));
  }

  /** The data has changed, and its result is still to come. */
  outdate(): void {
    this.trial.dataChanged();
  }

  async show({ text, options, files, own }: Data, isCurrent: () => boolean): Promise<void> {
    const { result, extras, fieldsNote, breakIt, inputs } = this.pane;
    const exercise = this.pane.exercise.id;
    const starts = Object.fromEntries([...this.positions].map(([key, { start }]) => [key, start]));
    const request = { op: "read", exercise, text, options, files, own, starts };
    const reading = await ask<Reading>({ ...request, as_written: this.asWritten });
    if (!isCurrent()) return;

    const understood = reading.problems.length === 0;
    const goTo = (place: Place) => inputs.goTo(place);
    const views: Child[] = reading.blocks.map((block, index) =>
      blockView(block, {
        goTo,
        positions: this.positions,
        fetch: (wanted) => ask({ op: "rows", exercise, block: index, ...wanted }),
      }),
    );
    const firstDetail = reading.blocks.findIndex(({ kind }) => DETAILS.has(kind));
    const middle = understood
      ? [this.tidyingView(reading), this.trial.element]
      : [
          notice("bad", [h("h3", {}, NOT_READ), problemsView(reading.problems, goTo)]),
          this.tidyingView(reading),
        ];
    views.splice(firstDetail < 0 ? views.length : firstDetail, 0, middle);
    const hadFocus = result.querySelector(".tidying")?.contains(document.activeElement);
    fill(result, understood && h("p", { class: "eyebrow" }, REFERENCE), views);
    if (hadFocus) result.querySelector<HTMLElement>(".tidying button")?.focus();
    const first = result.querySelector<HTMLElement>(":scope > :not(.eyebrow)");
    // biome-ignore lint/performance/useDomNodeTextContent: it keeps the words of separate blocks apart
    fill(this.announcement, first?.innerText.slice(0, ANNOUNCED_LENGTH));
    this.keepInView();
    fill(fieldsNote, understood && !reading.uses_fields && FIELDS_UNUSED);
    extras.hidden = !understood;
    extras.inert = false;
    breakIt.offer(understood);
    if (understood) this.instructor.dataChanged();
  }

  private tidyingView({ tidied, can_run_as_written, problems }: Reading): Child {
    if (!can_run_as_written) return null;
    const toggle = () => {
      this.asWritten = !this.asWritten;
      this.tidying.set(this.asWritten ? "off" : "on");
      this.pane.readAgain();
    };
    const offer = button(t("Run it as written", "적힌 그대로 실행"), toggle);
    const view = this.asWritten
      ? notice("plain", h("p", {}, AS_WRITTEN), button(t("Tidy it", "정리해서 읽기"), toggle))
      : tidied
        ? notice("warn", h("p", {}, TIDIED, " ", tidied), offer)
        : problems.some(({ place }) => place && "line" in place && !place.field) && offer;
    return view && h("div", { class: "tidying" }, view);
  }

  /** For someone typing at the foot of the window; a touch screen's keyboard would fight it. */
  private keepInView(): void {
    const focused = document.activeElement?.closest(".text-box, input");
    if (!focused || !this.top.parentElement?.contains(focused)) return;
    const { top } = focused.getBoundingClientRect();
    if (top > 0 && top < innerHeight && matchMedia("(pointer: fine)").matches) {
      this.top.scrollIntoView({ block: "nearest" });
    }
  }
}
