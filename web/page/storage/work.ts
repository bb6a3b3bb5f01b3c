/** All that a learner has made of one exercise, to carry to another address or another browser. */

import type { Text } from "../language";
import { exposedMistakes, mergeResult, type Result, resultOf } from "../progress";
import { shownDrafts } from "./draft";
import { History, isWork } from "./history";
import { isInAnotherFormat, readRecord, recordNames, SITE } from "./records";
import { type Content, put, type Saved, take } from "./shelf";

export interface DraftCopy {
  current?: Saved<Content> | undefined;
  versions: Saved<Content>[];
}

export interface Work {
  code: DraftCopy;
  data: DraftCopy;
  result?: Result | undefined;
  exposed: string[];
}

async function copyOf(name: string, site: string): Promise<DraftCopy> {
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
  return {
    code: await copyOf(`${exercise}:code`, site),
    data: await copyOf(`${exercise}:data`, site),
    result: resultOf(exercise, site),
    exposed: readRecord<string[]>(`${exercise}:exposed`, site) ?? [],
  };
}

/** `what` announces that the copy takes the place of the draft. Without it, the newer one does. */
async function mergeDraft(name: string, { current, versions }: DraftCopy, what?: Text) {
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
    shown.adopt(current, what);
    return kept;
  }
  if (isOccupied && here.content.text !== current.content.text && !(await asVersion(here))) {
    return false;
  }
  return (await put(name, current)) && kept;
}

/** Adds to what is here, and drops none of it. False when storage refused a part. */
export async function mergeWork(exercise: string, work: Work, what?: Text): Promise<boolean> {
  if (work.result) mergeResult(exercise, work.result);
  exposedMistakes(exercise, work.exposed);
  const keptCode = await mergeDraft(`${exercise}:code`, work.code, what);
  return (await mergeDraft(`${exercise}:data`, work.data, what)) && keptCode;
}
