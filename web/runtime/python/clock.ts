/** Python takes its date and time zone from `Date`, so this gives it the command's sandbox's. */

const DAY_MS = 86_400_000;
const PARTS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"] as const;

/** The zone becomes UTC, and the time counts from midnight on `day`, a number of days from 1970. */
export function setClock(day: () => number, elapsedMs: () => number): void {
  const { UTC } = Date;
  class UtcDate extends Date {
    constructor(time = UtcDate.now(), ...parts: number[]) {
      super(parts.length ? UTC(time, ...parts) : time);
    }
    static override now(): number {
      return day() * DAY_MS + elapsedMs();
    }
    override getTimezoneOffset(): number {
      return 0;
    }
  }
  for (const part of PARTS) UtcDate.prototype[`get${part}`] = Date.prototype[`getUTC${part}`];
  Object.assign(self, { Date: UtcDate });
}
