/** What a learner has achieved. */

import { readRecord, SITE, writeRecord } from "./storage/records";

/** The best verdict under one set of cases. */
export interface Result {
  passed: boolean;
  score: number;
  maxScore: number;
  /** The exercise's digest of its cases at the time. Empty where that was not recorded. */
  cases: string;
}

/** Stands in for storage that is denied or full. */
const unwritten = new Map<string, unknown>();
const listeners: (() => void)[] = [];

function read<T>(name: string, site = SITE): T | undefined {
  return (site === SITE && (unwritten.get(name) as T)) || readRecord<T>(name, site);
}

function write(name: string, value: unknown): void {
  if (writeRecord(name, value)) unwritten.delete(name);
  else unwritten.set(name, value);
}

function listIn(name: string, site = SITE): string[] {
  const list = read<string[]>(name, site);
  return Array.isArray(list) ? list : [];
}

export function resultOf(exercise: string, site = SITE): Result | undefined {
  // A record of format 1 may be only a list of the exercises that were passed.
  const listed = listIn("passed", site).includes(exercise);
  const tick = listed ? { passed: true, score: 100, maxScore: 100, cases: "" } : undefined;
  return read<Result>(`${exercise}:result`, site) ?? tick;
}

/** Keeps the better of this result and the one here. */
export function mergeResult(exercise: string, result: Result): void {
  const rank = ({ passed, score }: Result) => (passed ? Infinity : score);
  const best = resultOf(exercise);
  if (!best || rank(result) > rank(best)) replaceResult(exercise, result);
}

/** A result under other cases says nothing about today's, so a new verdict takes its place. */
export function recordVerdict(exercise: string, result: Result): void {
  if (resultOf(exercise)?.cases === result.cases) mergeResult(exercise, result);
  else replaceResult(exercise, result);
}

function replaceResult(exercise: string, result: Result): void {
  write(`${exercise}:result`, result);
  for (const listener of listeners) listener();
}

/** Also when another tab makes progress, or Back returns to this page as it was left. */
export function onProgress(listener: () => void): void {
  listeners.push(listener);
  addEventListener("storage", ({ key }) => key?.endsWith(":result") && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

/** All the mistakes that the learner has exposed, after adding `more`. */
export function exposedMistakes(exercise: string, more: string[]): Set<string> {
  const all = new Set([...listIn(`${exercise}:exposed`), ...more]);
  if (more.length) write(`${exercise}:exposed`, [...all]);
  return all;
}

export function forgetExposed(exercise: string): void {
  write(`${exercise}:exposed`, []);
}
