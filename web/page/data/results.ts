import { ask } from "../calls";
import type { Exercise } from "../catalog";
import { fill, h } from "../dom";
import { t } from "../language";
import { notice, problemList } from "../notices";
import type { Links } from "../verdict/comparison";
import type { Exposure, Reading } from "../wire";
import { blockView } from "./blocks";
import { BreakIt } from "./break-it";
import { InstructorView } from "./instructor";
import type { Data } from "./pane";
import { trialView } from "./trial";

interface Pane {
  exercise: Exercise;
  source(): string;
  links: Links;
  result: HTMLElement;
  extras: HTMLElement;
  fieldsNote: HTMLElement;
}

const DETAILS = new Set(["table", "grid", "chart"]);
const ANNOUNCED_LENGTH = 300;
const NOT_READ = t("This data cannot be used yet", "이 데이터는 아직 사용할 수 없습니다");
const FIELDS_UNUSED = t(
  "These fields go with CSV. JSON brings its own values.",
  "이 칸은 CSV에만 적용됩니다. JSON은 그 안에 적힌 값을 사용합니다.",
);

export class Results {
  private readonly breakIt: BreakIt;
  private readonly instructor: InstructorView;
  private readonly announcement = h("p", { class: "unseen", role: "status" });
  private readonly top = h("div", { class: "result-top" }, this.announcement);

  constructor(private readonly pane: Pane) {
    this.breakIt = new BreakIt(pane.exercise);
    this.instructor = new InstructorView(pane.exercise);
    fill(pane.extras, this.breakIt.element, this.instructor.element);
    pane.result.before(this.top);
  }

  async show({ text, options, own }: Data, isCurrent: () => boolean): Promise<void> {
    const { source, links, result, extras, fieldsNote } = this.pane;
    const exercise = this.pane.exercise.id;
    const reading = await ask<Reading>({ op: "read", exercise, text, options });
    if (!isCurrent()) return;

    const understood = reading.problems.length === 0;
    const views = reading.blocks.map((block, index) =>
      blockView(block, (start, count) => ask({ op: "rows", exercise, block: index, start, count })),
    );
    const problems = [h("h3", {}, NOT_READ), problemList(reading.problems)];
    const firstDetail = reading.blocks.findIndex(({ kind }) => DETAILS.has(kind));
    if (understood) views.splice(Math.max(firstDetail, 0), 0, trialView(exercise, source, links));
    else views.unshift(notice("bad", problems));
    fill(result, views);
    fill(this.announcement, views[0]?.textContent.slice(0, ANNOUNCED_LENGTH));
    this.keepInView();
    fill(fieldsNote, understood && !reading.uses_fields && FIELDS_UNUSED);
    result.ariaBusy = "false";
    extras.hidden = !understood;
    if (!understood) return;

    const hasMistakes = this.pane.exercise.mistakes.length > 0;
    const exposures = hasMistakes ? await ask<Exposure[] | null>({ op: "expose", exercise }) : [];
    if (!isCurrent()) return;
    this.breakIt.show(exposures, own);
    this.instructor.show(exposures);
    extras.inert = false;
  }

  /** For someone typing at the foot of the window; a touch screen's keyboard would fight it. */
  private keepInView(): void {
    const focused = document.activeElement;
    if (!focused || !this.top.parentElement?.contains(focused)) return;
    const { top } = focused.getBoundingClientRect();
    if (top > 0 && top < innerHeight && matchMedia("(pointer: fine)").matches) {
      this.top.scrollIntoView({ block: "nearest" });
    }
  }
}
