/**
 * How much work a call has done, in seconds of the judge's limits. CPython checks for signals
 * once in 50 turns of a loop or calls, and the meter counts those checks.
 */

/** A slow machine is given time for this many checks in each second of a limit. */
const CHECKS_PER_SECOND = 700_000;
/** A check may stand for any amount of work inside C, so time counts too: at least this share. */
const LEAST_SHARE_OF_TIME = 1 / 15;
/** And at most this share: the limits are in plain CPython's seconds, and it is up to 6 times as fast. */
const MOST_SHARE_OF_TIME = 1 / 6;
/** What a check itself takes. `str()` makes two. */
const SECONDS_PER_CHECK = 30e-9;
/** Reading the clock costs as much as several checks. */
const CHECKS_PER_READING = 8;
/** Above the step of the coarsest clock in a browser, and below another program's turn on a core. */
const PAUSE_MS = 1.5;
const REPORT_MS = 20;

export class WorkMeter {
  private checks = 0;
  private untilReading = 0;
  private runningMs = 0;
  private lastReading = 0;
  private lastStretch = 0;
  private lastReport = 0;

  constructor(
    private readonly isImporting: () => boolean,
    private readonly report: (seconds: number) => void,
  ) {}

  get seconds(): number {
    const time = Math.max(0, this.runningMs / 1000 - this.checks * SECONDS_PER_CHECK);
    const counted = this.checks / CHECKS_PER_SECOND;
    return Math.min(Math.max(counted, time * LEAST_SHARE_OF_TIME), time * MOST_SHARE_OF_TIME);
  }

  start(): void {
    this.checks = this.runningMs = this.lastStretch = 0;
    this.untilReading = CHECKS_PER_READING;
    this.lastReading = this.lastReport = performance.now();
  }

  check(): undefined {
    if (--this.untilReading > 0) return;
    this.untilReading = CHECKS_PER_READING;
    const now = performance.now();
    const stretch = now - this.lastReading;
    if (!this.isImporting()) {
      this.checks += CHECKS_PER_READING;
      // The same number of checks took much longer than just before: the worker was kept waiting.
      this.runningMs += stretch > this.lastStretch + PAUSE_MS ? this.lastStretch : stretch;
    }
    this.lastReading = now;
    this.lastStretch = stretch;
    if (now - this.lastReport < REPORT_MS) return;
    this.lastReport = now;
    this.report(this.seconds);
  }
}
