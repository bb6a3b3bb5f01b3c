/** The Runner protocol of fencepost/model/protocol.py, over workers that are used once. */
import type { Ask, Library, Replies } from "../messages.ts";
import { PythonWorker } from "./python-worker.ts";
import type { Supplies } from "./supplies.ts";
import { type OnLine, timedRun } from "./timed-run.ts";

const STOPPED: Replies = { texts: [], seconds: 0, halt: "stopped" };
/**
 * Starting the next spare slows a run down, so it waits unless the run is this slow. In the first
 * run, the page and the compiler need the other core too.
 */
const SLOW_MS = { first: 400, later: 80 };

export class Runners {
  /** That of the call whose turn it is. */
  onLine: OnLine | undefined;
  private spare: Promise<PythonWorker> | undefined;
  private current: PythonWorker | undefined;
  /** What the current runner has finished. */
  private history: Ask[] = [];
  private slow: number | undefined;
  private slowMs = SLOW_MS.first;

  constructor(private readonly supplies: Supplies) {}

  prepareSpare(): Promise<PythonWorker> {
    if (!this.spare) {
      const spare = PythonWorker.start("runner", this.supplies);
      this.spare = spare;
      spare.catch(() => {
        if (this.spare === spare) this.spare = undefined;
      });
    }
    return this.spare;
  }

  release(): void {
    clearTimeout(this.slow);
    this.current?.end();
    this.current = undefined;
    this.history = [];
  }

  async ask(ask: Ask, stop: AbortSignal): Promise<Replies> {
    if (ask.fresh || stop.aborted) this.release();
    if (stop.aborted) return STOPPED;
    if (ask.fresh) {
      this.current = await unlessStopped(this.prepareSpare(), stop);
      if (!this.current) return STOPPED;
      this.spare = undefined;
      this.slow = setTimeout(() => this.prepareSpare(), this.slowMs);
      this.slowMs = SLOW_MS.later;
    }
    if (!this.current) throw new Error("The judge asked for a runner that is gone.");
    const had = new Set(this.supplies.libraries.keys());
    const outcome = await timedRun(this.current, ask, stop, this.onLine);
    if ("needs" in outcome && !had.has(outcome.needs))
      return this.againWith(outcome.needs, ask, stop);
    const replies: Replies = "needs" in outcome ? { ...STOPPED, halt: "crash" } : outcome;
    if (replies.halt) this.release();
    else this.history.push(ask);
    return replies;
  }

  /**
   * The code reached for a library before it had arrived. A runner cannot wait, so a new one is
   * brought to the same point, off the clock, once the library is here.
   */
  private async againWith(library: Library, ask: Ask, stop: AbortSignal): Promise<Replies> {
    const history = this.history;
    this.release();
    void this.prepareSpare();
    await unlessStopped(this.supplies.fetchLibrary(library), stop);
    for (const earlier of history) {
      const { halt } = await this.ask(earlier, stop);
      if (halt) return { ...STOPPED, halt };
    }
    return this.ask(ask, stop);
  }
}

function unlessStopped<T>(work: Promise<T>, stop: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    if (stop.aborted) resolve(undefined);
    stop.addEventListener("abort", () => resolve(undefined));
    work.then(resolve, reject);
  });
}
