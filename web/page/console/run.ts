import type { Files } from "../source";

/** All that Python needs to bring a run to where it is: `ConsoleRun` of fencepost/feedback/console.py. */
export interface Run {
  arguments: string;
  seed: number;
  /** `null` ends the input. */
  typed: (string | null)[];
  readings: number[];
  now: number;
  /** In place of the exercise's own, or beside them. */
  files: Files;
}

export function newRun(commandLine: string, files: Files): Run {
  const seed = Math.floor(Math.random() * 2 ** 32);
  return { arguments: commandLine, seed, typed: [], readings: [], now: 0, files };
}

/** Python has no time zone here, so it is given the time that the learner's own clock shows. */
export function continued(run: Run, lines: Run["typed"]): Run {
  const date = new Date();
  const now = date.getTime() / 1000 - 60 * date.getTimezoneOffset();
  return { ...run, typed: [...run.typed, ...lines], now };
}
