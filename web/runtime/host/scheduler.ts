/** Decides what happens when: calls in their order first, and preparation in the gaps. */
import type { Bundles, FromHost, LoadState, Reply, Request, RuntimeFiles } from "../calls.ts";
import { DownloadError } from "../download.ts";
import { Abandoned, Judge } from "./judge.ts";
import { Runners } from "./runners.ts";
import { Supplies } from "./supplies.ts";
import type { OnLine } from "./timed-run.ts";

/** These need only what the snapshot holds. The others wait for the library, out of the way. */
const EARLY_OPS = new Set(["grade", "script", "answer"]);
/** The library is fetched after this long with no call, so that a first Submit has the machine. */
const QUIET_MS = 200;
/** Time for the page to show a reply before the preparations take its core. */
const PAINT_MS = 30;

export class Scheduler {
  private state: LoadState = { phase: "loading", progress: 0 };
  private readonly supplies: Supplies;
  private readonly runners: Runners;
  private readonly judge: Judge;
  private ready: Promise<unknown>;
  private queue: Promise<unknown> = Promise.resolve();
  private libraryQueue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private warmth: "cold" | "warming" | "warm" = "cold";
  private timers: number[] = [];
  private readonly inBackground = new Set<AbortController>();

  constructor(
    files: RuntimeFiles,
    private readonly bundles: Bundles,
    private readonly tellPage: (message: FromHost) => void,
  ) {
    this.supplies = new Supplies(files, (fraction) => {
      const progress = Math.floor(fraction * 19) / 20;
      if (this.state.phase === "loading") this.announce({ phase: "loading", progress });
    });
    this.runners = new Runners(this.supplies);
    this.judge = new Judge(this.supplies, this.runners, bundles);
    this.ready = this.load();
  }

  async call(
    request: Request,
    stop: AbortSignal,
    payload?: Uint8Array,
    onLine?: OnLine,
  ): Promise<Reply> {
    if (!EARLY_OPS.has(request.op)) await this.waitForLibrary();
    this.waiting += 1;
    for (const attempt of this.inBackground) attempt.abort(new Abandoned());
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    try {
      return await this.inTurn(request, stop, payload, onLine);
    } finally {
      this.waiting -= 1;
      this.useIdleTime();
    }
  }

  /** Any other call ends it at the judge's next ask for a runner, and it then begins again. */
  async callInBackground(request: Request, stop: AbortSignal): Promise<Reply> {
    await this.waitForLibrary();
    while (!stop.aborted) {
      const attempt = new AbortController();
      stop.addEventListener("abort", () => attempt.abort(new Abandoned()));
      this.inBackground.add(attempt);
      try {
        return await this.inTurn(request, attempt.signal);
      } catch (error) {
        if (!(error instanceof Abandoned)) throw error;
      } finally {
        this.inBackground.delete(attempt);
        this.useIdleTime();
      }
    }
    throw new Error("The call was cancelled.");
  }

  retry(): void {
    if (this.state.phase === "failed") this.ready = this.load();
  }

  private announce(state: LoadState): void {
    if (state.phase === this.state.phase && state.progress === this.state.progress) return;
    this.state = state;
    this.tellPage({ kind: "state", state });
  }

  private load(): Promise<unknown> {
    this.announce({ phase: "loading", progress: 0 });
    const ready = Promise.all([this.judge.start(), this.judge.bundle(this.bundles.shown)]);
    this.runners.prepareSpare();
    // After a failure, whatever needs a library tries again and reports the fault.
    for (const name of this.bundles.libraries)
      this.supplies.fetchLibraryAfterSnapshot(name).catch(() => {});
    ready.then(
      () => {
        this.announce({ phase: "ready", progress: 1 });
        this.useIdleTime();
        void this.warm();
      },
      (error) => {
        console.warn("Python did not load.", error);
        const failure = error instanceof DownloadError ? error.failure : undefined;
        this.announce({ phase: "failed", progress: 0, failure });
      },
    );
    return ready;
  }

  /** Those who wait go on in the order they came. */
  private waitForLibrary(): Promise<unknown> {
    const ready = this.ready;
    const arrived = this.libraryQueue.then(async () => {
      if (this.supplies.libraries.has("library")) return;
      await ready;
      await this.queue;
      await this.supplies.fetchLibrary();
    });
    this.libraryQueue = arrived.catch(() => {});
    return arrived;
  }

  private inTurn(
    request: Request,
    stop: AbortSignal,
    payload?: Uint8Array,
    onLine?: OnLine,
  ): Promise<Reply> {
    const ready = this.ready;
    const reply = this.queue
      .then(() => ready)
      .then(() => {
        this.runners.onLine = onLine;
        return this.judge.call(request, stop, payload);
      });
    this.queue = reply.catch(() => {});
    return reply;
  }

  private useIdleTime(): void {
    if (this.waiting || this.state.phase !== "ready") return;
    this.timers.push(
      setTimeout(() => this.runners.prepareSpare(), PAINT_MS),
      setTimeout(() => this.warm(), PAINT_MS),
      setTimeout(() => this.stockUp(), QUIET_MS),
    );
  }

  /** A slice at a time, giving way to any call. That call's end starts it again. */
  private async warm(): Promise<void> {
    if (this.warmth !== "cold") return;
    this.warmth = "warming";
    const exercise = this.bundles.shown;
    let more = true;
    while (more && !this.waiting) {
      // A fault here is met again, and shown, by the first real call.
      const reply = await this.inTurn({ op: "warm", exercise }, new AbortController().signal).catch(
        () => {},
      );
      more = Boolean(reply && "result" in reply && reply.result);
    }
    this.warmth = more ? "cold" : "warm";
  }

  private async stockUp(): Promise<void> {
    // After a failure, whatever needs the library tries again and reports the fault.
    this.supplies.fetchLibrary().catch(() => {});
    await this.supplies.keepSnapshot();
    this.tellPage({ kind: "idle" });
  }
}
