/** The whole course at a glance: its order, its assignments and the learner's progress. */

import { type Assignment, course, type Listing, shown } from "../runtime/course";
import { button, type Child, fill, forScreenReaders, h, icon } from "./dom";
import { downloadAllWork, fileOpener } from "./files";
import { inBoth, type Text, t } from "./language";
import { dismiss } from "./notices";
import { offlineStatus } from "./offline";
import { onProgress, resultOf } from "./progress";
import { rawRecord } from "./storage/records";

const { exercises, assignments } = course;
const TITLE = t("All exercises", "전체 연습문제");

export function addressOf({ id }: Listing): Text {
  return inBoth((lang) => `?${new URLSearchParams({ exercise: id, lang })}`);
}

export function assignmentsOf({ id }: Listing): Assignment[] {
  return assignments.filter(({ points }) => Object.hasOwn(points, id));
}

function hasChanged({ id, cases }: Listing): boolean {
  return ![cases, "", undefined].includes(resultOf(id)?.cases);
}

export function isTicked(exercise: Listing): boolean {
  return resultOf(exercise.id)?.passed === true;
}

export function tick(): Child {
  return h("span", { class: "tick" }, icon("check"), forScreenReaders(t("(passed)", "(통과)")));
}

function standing(exercise: Listing): Child {
  const result = resultOf(exercise.id);
  if (hasChanged(exercise))
    return [t("Cases changed", "케이스 바뀜"), isTicked(exercise) && tick()];
  if (isTicked(exercise)) return tick();
  if (result) return `${result.score} / ${result.maxScore}`;
  return rawRecord(`${exercise.id}:code`) !== null && t("Started", "작성 중");
}

function passedOf(some: Listing[]): Text {
  const [passed, total] = [some.filter(isTicked).length, some.length];
  return t(`${passed} of ${total} passed`, `${total}개 중 ${passed}개 통과`);
}

function row(exercise: Listing): HTMLElement {
  const points = assignmentsOf(exercise)
    .map(({ points }) => points[exercise.id])
    .join(" + ");
  const link = h(
    "a",
    { href: addressOf(exercise), "aria-current": exercise === shown && "page" },
    h("span", { class: "number" }, String(exercises.indexOf(exercise) + 1)),
    h(
      "span",
      { class: "title" },
      exercise.title,
      points && [
        " ",
        h("small", {}, t(points === "1" ? "1 point" : `${points} points`, `${points}점`)),
      ],
    ),
    h("span", { class: "aside" }, standing(exercise)),
  );
  return h("li", {}, link);
}

/** Neighbours that belong to the same assignments stand under one heading. */
function groups(): Listing[][] {
  const key = (exercise: Listing) => JSON.stringify(assignmentsOf(exercise).map(({ id }) => id));
  const runs: Listing[][] = [];
  for (const exercise of exercises) {
    const run = runs.at(-1);
    if (run?.[0] && key(run[0]) === key(exercise)) run.push(exercise);
    else runs.push([exercise]);
  }
  return runs;
}

function group(run: Listing[]): HTMLElement {
  const own = run[0] ? assignmentsOf(run[0]) : [];
  const headings = own.map(({ title, points }) => {
    const all = exercises.filter(({ id }) => Object.hasOwn(points, id));
    return h("h3", {}, title, h("span", { class: "aside" }, passedOf(all)));
  });
  const practice = assignments.length > 0 && h("h3", {}, t("Practice", "연습"));
  return h("section", {}, own.length ? headings : practice, h("ol", {}, run.map(row)));
}

export function contents() {
  const dialog = h("dialog", { class: "course", "aria-label": TITLE });
  const total = h("span", { class: "faint" });
  const list = h("div", { class: "list" });
  const opener = fileOpener({
    label: t("Open a download", "내려받은 파일 열기"),
    accept: ".zip",
    dropOn: dialog,
    takesWork: true,
  });
  const save = () => downloadAllWork(opener.status);

  function refresh(): void {
    if (!dialog.open) return;
    fill(total, passedOf(exercises));
    fill(list, groups().map(group));
  }

  function open(): void {
    dialog.showModal();
    refresh();
    const current = list.querySelector<HTMLElement>("[aria-current]");
    current?.focus({ preventScroll: true });
    current?.scrollIntoView({ block: "center" });
  }

  fill(
    dialog,
    h(
      "div",
      { class: "bar" },
      h("h2", {}, TITLE),
      total,
      h(
        "div",
        { class: "tools" },
        dismiss(() => dialog.close()),
      ),
    ),
    list,
    opener.status,
    h(
      "div",
      { class: "bar actions" },
      button([icon("download"), t("Download all my work", "내 작업 모두 내려받기")], save),
      opener.control,
      offlineStatus(),
    ),
  );
  // A click on the backdrop has the dialog itself as its target.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  addEventListener("pagehide", () => dialog.close());
  onProgress(refresh);
  return { dialog, open };
}
