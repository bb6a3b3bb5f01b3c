/** All that a learner has made of one exercise, to carry to another address or another browser. */

import type { Text } from "../language";
import { exposedMistakes, mergeResult, type Result, resultOf } from "../progress";
import { type Content, isSame } from "./content";
import { isWork, shownDrafts } from "./draft";
import { History } from "./history";
import { partsOf } from "./names";
import { isInAnotherFormat, readRecord, recordNames, SITE } from "./records";
import { labelOf, put, type Saved, take } from "./shelf";

/** Of one pane: its draft, and its history. */
export interface PaneWork {
  current?: Saved<Content> | undefined;
  versions: Saved<Content>[];
}

export interface Work {
  /** By pane: "code", "data", and any other that has a draft. */
  drafts: { code: PaneWork; [pane: string]: PaneWork };
  result?: Result | undefined;
  exposed: string[];
}

/** The drafts and versions whose names start so. */
function draftNames(start: string, site: string): string[] {
  const stored = recordNames(start, site).filter((name) => labelOf(name, site));
  const shown = [...shownDrafts.keys()].filter((name) => site === SITE && name.startsWith(start));
  return [...stored, ...shown].sort();
}

/** Also those that have left the course, or have another name now. */
export function exercisesWithWork(site = SITE): string[] {
  return [...new Set(draftNames("", site).map((name) => partsOf(name).exercise))];
}

async function workIn(name: string, site: string): Promise<PaneWork> {
  // The shown draft may hold what storage has refused.
  const shown = site === SITE ? shownDrafts.get(name) : undefined;
  const versions = shown
    ? shown.history.list().map((version) => shown.history.read(version.name))
    : recordNames(`${name}:`, site).map((version) => take(version, site));
  const current = shown?.current ?? (await take(name, site));
  return {
    current: current?.label.origin === "borrowed" ? undefined : current,
    versions: (await Promise.all(versions)).filter((version) => version !== undefined),
  };
}

export async function workOn(exercise: string, site = SITE): Promise<Work> {
  const drafts: Work["drafts"] = { code: { versions: [] }, data: { versions: [] } };
  const panes = draftNames(`${exercise}:`, site).map((name) => partsOf(name).pane);
  for (const pane of new Set(panes)) {
    drafts[pane] = await workIn(`${exercise}:${pane}`, site);
  }
  return {
    drafts,
    result: resultOf(exercise, site),
    exposed: readRecord<string[]>(`${exercise}:exposed`, site) ?? [],
  };
}

/** With other content as the draft. What was there becomes a version. */
export function withCurrent({ current, versions }: PaneWork, next: Saved<Content>): PaneWork {
  const displaced = current && { ...current, label: { ...current.label, replaced: true } };
  return { current: next, versions: displaced ? [...versions, displaced] : versions };
}

/** The code that passed last, if the draft is not code that passed. */
export function passedInstead({ current, versions }: PaneWork): Saved<Content> | undefined {
  // An older label has only the score.
  const passed = versions
    .filter(({ label }) => label.passed ?? (label.score && label.score === label.maxScore))
    .sort((one, other) => other.label.time - one.label.time);
  const isCurrent = current && passed.some(({ content }) => isSame(content, current.content));
  return isCurrent ? undefined : passed[0];
}

/** `what` announces that the copy takes the place of the draft. Without it, the newer one does. */
async function mergeDraft(name: string, { current, versions }: PaneWork, what?: Text) {
  const shown = shownDrafts.get(name);
  const history = shown?.history ?? new History(name);
  const asVersion = ({ content, label }: Saved<Content>) =>
    history.keep({ content, label: { ...label, replaced: true, kept: Date.now() } });
  let kept = true;
  for (const version of versions) kept = (await history.keep(version)) && kept;
  if (!current) return kept;
  const here = shown?.current ?? (await take(name));
  const isOccupied = here !== undefined && isWork(here);
  if ((isOccupied && !what && here.label.time >= current.label.time) || isInAnotherFormat(name))
    return (await asVersion(current)) && kept;
  if (shown && what) {
    shown.replace(current.content, what, current.label.origin);
    return kept;
  }
  if (isOccupied && !isSame(here.content, current.content) && !(await asVersion(here))) {
    return false;
  }
  return (await put(name, current)) && kept;
}

/** Adds to what is here, and drops none of it. False when storage refused a part. */
export async function mergeWork(exercise: string, work: Work, what?: Text): Promise<boolean> {
  if (work.result) mergeResult(exercise, work.result);
  exposedMistakes(exercise, work.exposed);
  let kept = true;
  for (const [pane, copy] of Object.entries(work.drafts)) {
    kept = (await mergeDraft(`${exercise}:${pane}`, copy, what)) && kept;
  }
  return kept;
}
