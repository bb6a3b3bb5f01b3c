/** The whole course at a glance: its order, its assignments and the learner's progress. */

import { type Assignment, course, type Listing, shown } from "../runtime/course";
import { type Child, fill, forScreenReaders, h, icon } from "./dom";
import { inBoth, type Text, t } from "./language";
import { titleOf } from "./maths";
import { dismiss } from "./notices";
import { offlineStatus } from "./offline";
import { onProgress, resultOf } from "./progress";
import { rawRecord } from "./storage/records";
import { workTools } from "./storage/work-tools";

const { exercises, assignments } = course;
const TITLE = t("All exercises", "전체 연습문제");

export function addressOf({ id }: Listing): Text {
  return inBoth((lang) => `?${new URLSearchParams({ exercise: id, lang })}`);
}

export function assignmentsOf({ id }: Listing): Assignment[] {
  return assignments.filter(({ points }) => Object.hasOwn(points, id));
}

/** A digest of another format, which an earlier Fencepost made, says nothing either way. */
function hasChanged({ id, cases }: Listing): boolean {
  const [format, digest] = cases.split(":");
  const [formatThen, digestThen] = resultOf(id)?.cases?.split(":") ?? [];
  return format === formatThen && digest !== digestThen;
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

function row(exercise: Listing, assignment?: Assignment): HTMLElement {
  const points = assignment && String(assignment.points[exercise.id]);
  const link = h(
    "a",
    { href: addressOf(exercise), "aria-current": exercise === shown && "page" },
    h("span", { class: "number" }, String(exercises.indexOf(exercise) + 1)),
    h(
      "span",
      { class: "title" },
      titleOf(exercise),
      points && [
        " ",
        h("small", {}, t(points === "1" ? "1 point" : `${points} points`, `${points}점`)),
      ],
    ),
    h("span", { class: "aside" }, standing(exercise)),
  );
  return h("li", {}, link);
}

interface Group {
  assignment?: Assignment;
  members: Listing[];
}

/** Each assignment once, where its first exercise stands. What lies between them is practice. */
function groups(): Group[] {
  const found: Group[] = [];
  const isListed = (wanted: Assignment) => found.some(({ assignment }) => assignment === wanted);
  const groupOf = (assignment: Assignment) => ({
    assignment,
    members: exercises.filter((exercise) => assignmentsOf(exercise).includes(assignment)),
  });
  for (const exercise of exercises) {
    const [first] = assignmentsOf(exercise);
    const last = found.at(-1);
    if (!first && last && !last.assignment) last.members.push(exercise);
    else if (!first) found.push({ members: [exercise] });
    else if (!isListed(first)) found.push(groupOf(first));
  }
  // One that only sets earlier exercises again follows the assignment before it.
  for (const [index, review] of assignments.entries()) {
    const before = found.findIndex(({ assignment }) => assignment === assignments[index - 1]);
    if (!isListed(review)) found.splice(before + 1, 0, groupOf(review));
  }
  return found;
}

function groupView({ assignment, members }: Group): HTMLElement {
  const heading = assignment
    ? h("h3", {}, assignment.title, h("span", { class: "aside" }, passedOf(members)))
    : assignments.length > 0 && h("h3", {}, t("Practice", "연습"));
  const rows = members.map((exercise) => row(exercise, assignment));
  return h("section", {}, heading, h("ol", {}, rows));
}

export function contents() {
  const dialog = h("dialog", { class: "course", "aria-label": TITLE });
  const total = h("span", { class: "faint" });
  const list = h("div", { class: "list" });
  const work = workTools(dialog);

  function refresh(): void {
    if (!dialog.open) return;
    fill(total, passedOf(exercises));
    fill(list, groups().map(groupView));
  }

  function open(): void {
    dialog.showModal();
    work.refresh();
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
    work.notices,
    h("div", { class: "bar actions" }, work.controls, offlineStatus()),
  );
  // A click on the backdrop has the dialog itself as its target.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  addEventListener("pagehide", () => dialog.close());
  onProgress(refresh);
  return { dialog, open };
}
