import { ask } from "../calls";
import type { Exercise } from "../catalog";
import { button, fill, fold, h, icon, labelled, pre } from "../dom";
import { download } from "../files";
import { t } from "../language";
import { busy, failure, notice, problemList } from "../notices";
import type { Problem } from "../wire";
import { caughtView } from "./break-it";
import type { Exposures } from "./replies";

const TIERS = {
  hidden: t("Hidden: pass or fail", "숨김: 통과 여부만 표시"),
  example: t("Example: shown in full", "예제: 모두 표시"),
  private: t("Private: not in the site", "비공개: 사이트에 넣지 않음"),
};
const NEXT = t("Add the file to your course:", "내려받은 파일을 다음 명령으로 코스에 추가하세요.");
const REFUSED = t("This data cannot become a case", "이 데이터는 케이스로 만들 수 없습니다");

/** Turns the pane's data into a file for `fencepost case add`. */
export class InstructorView {
  readonly element: HTMLDetailsElement;
  private readonly saver: HTMLButtonElement;
  private revision = 0;
  private readonly caught = h("div", { class: "stack tight" });
  private readonly outcome = h("div", { class: "stack tight", role: "status" });

  constructor(private readonly exercise: Exercise) {
    const tiers = Object.entries(TIERS).map(([value, label]) => h("option", { value }, label));
    const concepts = exercise.concepts.map(({ id, title }) => h("option", { value: id }, title));
    const save = [icon("download"), t("Download the case", "케이스 내려받기")];
    this.saver = button(save, () => submit(), { disabled: true });
    const form = h(
      "form",
      { class: "stack" },
      h(
        "div",
        { class: "fields" },
        labelled(
          t("Name", "이름"),
          h("input", { name: "name", required: true, pattern: ".*\\S.*" }),
        ),
        labelled(t("Tier", "공개 범위"), h("select", { name: "tier" }, tiers)),
        labelled(t("Concept", "개념"), h("select", { name: "concept" }, concepts)),
      ),
      this.caught,
      h("p", {}, this.saver),
      this.outcome,
    );
    // Not the form's own submission, which a sandboxed frame blocks.
    const submit = () => form.reportValidity() && this.save(Object.fromEntries(new FormData(form)));
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      if (!event.isComposing && !this.saver.disabled) submit();
    });
    const title = t("For instructors: make this a case", "교수자용: 이 데이터를 케이스로 만들기");
    this.element = fold(title, form, { class: "group instructor" });
    this.element.addEventListener("toggle", () => this.dataChanged());
  }

  /** Says beforehand what `case add` would refuse. Nothing is asked while the view is folded. */
  async dataChanged(): Promise<void> {
    const revision = ++this.revision;
    const exercise = this.exercise.id;
    this.saver.disabled = true;
    fill(this.caught);
    fill(this.outcome);
    if (!this.element.open) return;
    fill(this.caught, busy(t("Checking the data…", "데이터를 확인하는 중…")));
    try {
      const refusals = await ask<Problem[]>({ op: "case_problems", exercise });
      const exposures = refusals.length ? null : await ask<Exposures>({ op: "expose", exercise });
      if (revision !== this.revision) return;
      const refusal = notice("warn", [h("h3", {}, REFUSED), problemList(refusals)]);
      fill(this.caught, exposures ? caughtView(exposures, exposures.named) : refusal);
      this.saver.disabled = !exposures;
    } catch (error) {
      const retry = () => this.dataChanged();
      if (revision === this.revision) fill(this.caught, failure(error, retry));
    }
  }

  private async save(choices: Record<string, unknown>): Promise<void> {
    const exercise = this.exercise.id;
    try {
      const { filename, text } = await ask<{ filename: string; text: string }>({
        op: "case",
        exercise,
        ...choices,
      });
      download(filename, text);
      const command = `fencepost case add ${exercise} ${filename} --course my-course`;
      fill(this.outcome, h("p", {}, NEXT), pre(command));
    } catch (error) {
      fill(this.outcome, failure(error));
    }
  }
}
