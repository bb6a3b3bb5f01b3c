import { ask } from "../calls";
import { button, type Child, h, icon } from "../dom";
import { t } from "../language";
import { runningIn } from "../running";
import type { Source } from "../source";
import { stepThroughButton } from "../stepper/button";
import { rowView, tableView } from "../table";
import { findingView, type Links, printedView } from "../verdict/comparison";
import { partView } from "../verdict/topics";
import type { Tried } from "./replies";

const SAME = t("Your result matches the reference.", "내 결과가 기준 풀이와 같습니다.");
const DIFFERENT = t("Your result differs from the reference.", "내 결과가 기준 풀이와 다릅니다.");
const FIRST_DIFFERENCE = t("The first line that differs", "처음으로 달라진 줄");

function outcomeView({ passed, finding, printed, results, lines }: Tried, links: Links): Child {
  const badge = passed
    ? [h("span", { class: "badge good" }, icon("check")), SAME]
    : [h("span", { class: "badge bad" }, icon("cross")), DIFFERENT];
  const headline = passed !== null && h("p", { class: "inline" }, badge);
  const details = [
    finding && findingView(finding, links),
    results.map((part) => partView(part, links)),
    printedView(printed),
  ];
  if (!lines) return [headline, details];
  // The details are about one line alone: the first that differs.
  const table = h(
    "div",
    { class: "by-line" },
    tableView(
      lines,
      h(
        "tbody",
        {},
        lines.rows.map((row) => rowView(row)),
      ),
    ),
  );
  return passed
    ? [headline, table, printedView(printed)]
    : [headline, table, h("p", { class: "eyebrow" }, FIRST_DIFFERENCE), details];
}

/** "Run my code on this". Its outcome goes when the data or the code changes, even in mid-run. */
export class Trial {
  readonly element: HTMLElement;
  private readonly run: ReturnType<typeof runningIn>;
  private data = new AbortController();

  constructor(exercise: string, source: () => Source, links: Links) {
    const output = h("div", { class: "stack", role: "status" });
    this.run = runningIn(output, async (stop) =>
      outcomeView(await ask({ op: "try", exercise, source: source() }, { stop }), links),
    );
    links.whenCodeChanges(this.run.codeChanged);
    const label = [icon("play"), t("Run my code on this", "이 데이터로 내 코드 실행")];
    // While a read is under way, Python may still hold the earlier data.
    const isReading = () => this.element.closest("[aria-busy=true]");
    const step = stepThroughButton(
      () => isReading() || links.stepThrough({ data: this.data.signal }),
      "step-data",
    );
    const buttons = h(
      "p",
      { class: "buttons" },
      button(label, () => isReading() || this.run()),
      step,
    );
    this.element = h("div", { class: "stack trial" }, buttons, output);
  }

  dataChanged(): void {
    this.run.clear();
    this.data.abort();
    this.data = new AbortController();
  }
}
