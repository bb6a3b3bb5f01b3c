/** Who goes first: a grade is asked for at once, and everything else gives way to it. */

import { type CallOptions, python } from "../runtime/client";
import type { Source } from "./source";
import type { Report } from "./wire";

type Request = Parameters<typeof python.call>[0];

const grading = new Set<Promise<Report>>();
const waiting: (() => void)[] = [];
let ready = false;

python.watch(({ phase }) => {
  ready = phase === "ready";
  if (ready) for (const resume of waiting.splice(0)) resume();
});

export function isReady(): boolean {
  return ready;
}

export function grade(exercise: string, source: Source, stop: AbortSignal): Promise<Report> {
  const report = python.call<Report>({ op: "grade", exercise, source }, { stop });
  grading.add(report);
  return report.finally(() => grading.delete(report));
}

/** Resolves once Python is ready and no grade is waiting. */
export async function turn(): Promise<void> {
  while (!ready || grading.size) {
    await (ready
      ? Promise.allSettled(grading)
      : new Promise<void>((resume) => waiting.push(resume)));
  }
}

export async function ask<T>(request: Request, options?: CallOptions): Promise<T> {
  await turn();
  return python.call<T>(request, options);
}
