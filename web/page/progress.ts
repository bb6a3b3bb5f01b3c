/** What a learner has achieved. It only grows, so tabs merge and never conflict. */

import { readRecord, writeRecord } from "./storage/records";

const thisVisit = new Map<string, string[]>();

/** Everything earned under a name, after adding `more`. */
function earned(name: string, more: string[]): Set<string> {
  const stored = readRecord<string[]>(name);
  const all = new Set([
    ...(Array.isArray(stored) ? stored : []),
    ...(thisVisit.get(name) ?? []),
    ...more,
  ]);
  if (more.length) {
    thisVisit.set(name, [...all]);
    writeRecord(name, [...all]);
  }
  return all;
}

export function passedExercises(...more: string[]): Set<string> {
  return earned("passed", more);
}

export function exposedMistakes(exercise: string, more: string[]): Set<string> {
  return earned(`${exercise}:exposed`, more);
}
