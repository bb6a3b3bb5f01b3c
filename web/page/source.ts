/** A learner's code, as Python takes and gives it. */

import type { Content } from "./storage/content";

/** Texts by path, the main module first. */
export type Files = Record<string, string>;
/** One text for an exercise of one file, and files for a project. */
export type Source = string | Files;

const MODULE_PATH =
  /^(?:[\p{XID_Start}_]\p{XID_Continue}*\/)*[\p{XID_Start}_]\p{XID_Continue}*\.py$/u;

/** The only file of an exercise has no path, as in Python's replies. */
export function filesOf(source: Source): Files {
  return typeof source === "string" ? { "": source } : source;
}

export function sameSource(one: Source | undefined, other: Source | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function contentOf(source: Source): Content {
  return typeof source === "string" ? { text: source } : { text: "", files: source };
}

/** Saved code in the shape of today's starter, which the teacher may have changed since. */
export function sourceIn({ text, files }: Content, starter: Source): Source {
  if (typeof starter === "string") return Object.values(files ?? {})[0] ?? text;
  const [main = ""] = Object.keys(starter);
  return { ...starter, ...(files ?? { [main]: text }) };
}

/** Where a line of `before` is in `after`. One that was itself edited keeps its distance from those above. */
export function movedLine(number: number, before: string, after: string): number {
  const placesIn = (text: string) => {
    const lines = text.split("\n").map((line) => line.trim());
    return (wanted: string) => lines.flatMap((line, at) => (line === wanted.trim() ? [at] : []));
  };
  const [placesThen, placesNow] = [placesIn(before), placesIn(after)];
  for (const [at, line] of [...before.split("\n", number).entries()].reverse()) {
    const [then, now] = [placesThen(line), placesNow(line)];
    if (then.length === now.length) return number + (now[then.indexOf(at)] ?? at) - at;
  }
  return number;
}

/** Whether Python can import a file with this path. */
export function isModulePath(path: string): boolean {
  return MODULE_PATH.test(path);
}
