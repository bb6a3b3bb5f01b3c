import { python } from "../../runtime/client";
import { type Child, fill, h, type Icon, icon } from "../dom";
import { type Text, t } from "../language";
import { whyNotDownloaded } from "../lost-network";
import { busy, retryButton, technicalDetails } from "../notices";
import type { Report } from "../wire";
import { type Links, lineLink } from "./comparison";
import type { LineFinder } from "./line-hints";
import { topicView } from "./topics";

const HEADLINES: Record<Report["status"] | "fault" | "stopped", [Icon, Text]> = {
  passed: ["check", t("Passed", "통과했습니다")],
  failed: ["cross", t("Not passed yet", "아직 통과하지 못했습니다")],
  error: ["alert", t("Your code did not load", "코드를 불러오지 못했습니다")],
  stopped: ["dash", t("Stopped", "중지했습니다")],
  fault: ["dash", t("Not graded", "채점하지 못했습니다")],
};
const IDLE = t(
  "Submit to check your code against examples and hidden boundary cases.",
  "제출하면 예제와 숨은 경계값 케이스로 코드를 채점합니다.",
);
const GRADING = t("Grading…", "채점 중…");
const WAITING = t(
  "Python is loading. Your code is graded as soon as it is ready.",
  "Python을 불러오고 있습니다. 준비되는 대로 채점합니다.",
);
const FAULT = t(
  "Fencepost could not run its grader. The fault is ours and says nothing about your code.",
  "Fencepost의 채점기를 실행하지 못했습니다. 작성한 코드의 문제가 아닙니다.",
);
const OUTDATED = t(
  "You have changed the code since this result.",
  "이 결과가 나온 뒤에 코드가 바뀌었습니다.",
);

function headline(status: keyof typeof HEADLINES, score?: Child): HTMLElement {
  const [mark, words] = HEADLINES[status];
  const badge = h("span", { class: "badge" }, icon(mark));
  return h("div", { class: "headline" }, badge, h("h2", {}, words), score);
}

function detailsView({ outline, mistake }: Report, links: Links): Child {
  return outline.map((topic) => topicView(topic, links, mistake));
}

export class Verdict {
  /** The part that a screen reader announces. */
  private readonly lead = h("div", { class: "lead", role: "status" }, h("p", {}, IDLE));
  private readonly outdated = h("p", { class: "outdated" });
  private readonly details = h("div");
  private readonly progress = h("span");
  readonly element = h(
    "div",
    { class: "card verdict", "data-testid": "verdict" },
    this.outdated,
    this.lead,
    this.details,
  );
  private loading = true;
  private report: Report | null = null;
  private remembered = false;

  constructor(
    private readonly links: Links,
    private readonly lineFinder: LineFinder,
    private readonly afterPass?: Text,
  ) {
    this.lead.after(lineFinder.element);
    python.watch(({ phase }) => {
      if (this.loading !== (phase === "ready")) return;
      this.loading = phase !== "ready";
      fill(this.progress, this.loading ? WAITING : GRADING);
    });
  }

  running(): void {
    this.lineFinder.forget();
    fill(this.progress, this.loading ? WAITING : GRADING);
    this.set("running", busy(this.progress), null);
    requestAnimationFrame(() => this.lead.scrollIntoView({ block: "nearest" }));
  }

  /** A run that was cut short has no score. */
  stopped(report?: Report): void {
    const summary = report && h("p", { class: "summary" }, report.summary);
    this.finish(
      "failed",
      [headline("stopped"), summary],
      report && detailsView(report, this.links),
    );
    this.element.classList.add("stopped");
  }

  /** A verdict from before a reload starts no search, as saved code never runs by itself. */
  show(report: Report, remembered = false): void {
    if (report.findings[0]?.kind === "stopped") {
      this.stopped(report);
      return;
    }
    if (report.findings[0]?.kind === "unable") {
      const why = h("p", { class: "summary" }, report.summary);
      this.finish("fault", [headline("fault"), why], detailsView(report, this.links));
      return;
    }
    const score = h(
      "p",
      { class: "score" },
      h("strong", {}, String(report.score)),
      ` / ${report.max_score}`,
    );
    const summary = h(
      "p",
      { class: "summary" },
      report.summary,
      lineLink(report.line, this.links, report.file),
    );
    this.finish(
      report.status,
      [
        headline(report.status, score),
        summary,
        report.status === "passed" && this.afterPass && h("p", { class: "faint" }, this.afterPass),
      ],
      detailsView(report, this.links),
    );
    this.report = report;
    this.remembered = remembered;
  }

  fault(error: unknown, retry: () => void): void {
    this.finish(
      "fault",
      [headline("fault"), h("p", {}, whyNotDownloaded(error) ?? FAULT)],
      h("div", { class: "stack part" }, h("p", {}, retryButton(retry)), technicalDetails(error)),
    );
  }

  markOutdated(outdated: boolean): void {
    if (outdated !== this.outdated.hasChildNodes()) fill(this.outdated, outdated && OUTDATED);
    if (outdated || !this.report || this.report.status === "passed") return;
    const parts = this.report.outline.flatMap(({ parts }) => parts);
    const hasLessonLink = parts.some(({ kind }) => kind === "lesson-link");
    void this.lineFinder.start(!hasLessonLink, !this.remembered);
  }

  private set(status: string, lead: Child, details: Child): void {
    this.report = null;
    this.lineFinder.cancel();
    this.element.dataset.status = status;
    this.element.classList.remove("stopped");
    fill(this.lead, lead);
    fill(this.details, details);
  }

  private finish(status: string, lead: Child, details: Child): void {
    this.set(status, lead, details);
    requestAnimationFrame(() => {
      // Someone who has scrolled away in the meantime is left where they are.
      const { top, bottom } = this.lead.getBoundingClientRect();
      if (top < innerHeight && bottom > 0) this.lead.scrollIntoView({ block: "nearest" });
    });
  }
}
