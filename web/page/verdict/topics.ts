/** Draws the outline that Python chose for a report. */

import { button, type Child, fill, fold, h, pre } from "../dom";
import { type Text, t } from "../language";
import { stepThroughButton } from "../stepper/button";
import { rowView, tableView } from "../table";
import type { Actions, Part, Table, Topic } from "../wire";
import { conceptView, foldedView } from "./cases";
import { entriesView, type Links, lineLink } from "./comparison";
import { outputLinesView } from "./output-lines";

const KNOWN_MISTAKE = t("This looks like a known mistake", "자주 하는 실수로 보입니다");
const OPEN_DATA = t("Open in the data pane", "데이터 실험에서 열기");

/** A hint is not in the page until it is asked for. */
function hintsView(hints: Text[]): Child {
  const list = h("ol", { class: "hints" });
  const label = () => {
    const place = list.childElementCount + 1;
    return t(`Show hint ${place} of ${hints.length}`, `힌트 보기 (${place}/${hints.length})`);
  };
  const next = button(label(), () => {
    const hint = h("li", { tabindex: -1 }, hints[list.childElementCount]);
    list.append(hint);
    hint.focus();
    if (list.childElementCount === hints.length) next.remove();
    else fill(next, label());
  });
  return hints.length > 0 && [list, next];
}

function flaggedTableView(table: Table): Child {
  const { flag, columns } = table;
  const rows = table.rows.map((row) => rowView(row));
  const body = h("tbody", {}, rows);
  const flagged = rows[flag?.row ?? -1];
  flagged?.classList.add("flagged");
  flagged?.after(
    h("tr", { class: "flag" }, h("td", { colspan: columns.length }, "↑ ", flag?.text)),
  );
  return [h("h4", {}, table.title), tableView(table, body)];
}

function actionsView({ code, data }: Actions, links: Links, within?: Topic["role"]): Child {
  const testId = within === "counterexample" ? "step-through" : "step-example";
  return h(
    "p",
    { class: "buttons" },
    stepThroughButton(() => links.stepThrough({ code }), testId),
    data && links.openData && button(OPEN_DATA, () => links.openData?.(data)),
  );
}

export function partView(part: Part, links: Links, within?: Topic["role"]): Child {
  switch (part.kind) {
    case "sentence":
      return h("p", {}, part.text, lineLink(part.line, links, part.file));
    case "detail":
      return fold(part.title, pre(part.text), { class: "detail" });
    case "entries":
      return entriesView(part.entries);
    case "output-lines":
      return outputLinesView(part);
    case "table":
      return flaggedTableView(part);
    case "actions":
      return actionsView(part, links, within);
    case "lesson-link": {
      const link = links.lesson(part.anchor, part.title);
      return h("p", {}, t("In the lesson: ", "수업에서 다시 보기: "), link);
    }
    case "hints":
      return hintsView(part.hints);
    case "concept-marks":
      return conceptView(part, links);
    case "topic":
      return topicView(part, links);
  }
}

export function topicView(topic: Topic, links: Links, mistake: string | null = null): Child {
  const { role, title } = topic;
  const body = topic.parts.map((part) => partView(part, links, role));
  const heading = title && h("h3", {}, title);
  switch (role) {
    case "advice": {
      const eyebrow = title && h("p", { class: "eyebrow" }, KNOWN_MISTAKE);
      const attributes = { class: role, "data-mistake": mistake ?? undefined };
      return h("div", attributes, eyebrow, heading, body);
    }
    case "findings":
    case "counterexample":
      return h("div", { class: `stack part ${role}` }, heading, body);
    default:
      return foldedView(topic, body);
  }
}
