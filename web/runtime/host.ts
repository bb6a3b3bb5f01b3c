/** Decides what happens when: calls in their order first, and preparation in the gaps. */
import { Judge, type Reply, type Request } from "./judge.ts";
import { Runners } from "./runners.ts";
import { type RuntimeFiles, Supplies } from "./supplies.ts";

export interface LoadState {
  phase: "loading" | "ready" | "failed";
  /** From 0 to 1. */
  progress: number;
}

/** These need only what the snapshot holds. The others wait for the library, out of the way. */
const EARLY_OPS = new Set(["grade", "script", "answer"]);
/** How long a Submit has the link to itself once Python is ready. */
const QUIET_MS = 300;

export class Host {
  private state: LoadState = { phase: "loading", progress: 0 };
  private readonly listeners = new Set<(state: LoadState) => void>();
  private readonly supplies: Supplies;
  private readonly runners: Runners;
  private readonly judge: Judge;
  private ready: Promise<unknown>;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private stopper = new AbortController();
  private readonly warmed = new Set<unknown>();
  private quietTimer = 0;
  private readonly quiet: Promise<void>;
  private onQuiet = () => {};

  constructor(
    files: RuntimeFiles,
    private readonly bundles: Promise<Map<unknown, string>>,
    private readonly onComplete: () => void,
  ) {
    this.supplies = new Supplies(files, (fraction) => {
      const progress = Math.floor(fraction * 19) / 20;
      if (this.state.phase === "loading") this.announce({ phase: "loading", progress });
    });
    this.runners = new Runners(this.supplies);
    this.judge = new Judge(this.supplies, this.runners, bundles);
    this.quiet = new Promise((resolve) => {
      this.onQuiet = resolve;
    });
    this.ready = this.load();
  }

  async call(request: Request, payload?: Uint8Array): Promise<Reply> {
    const stop = this.stopper.signal;
    if (!EARLY_OPS.has(request.op) && !this.supplies.library) {
      await this.ready;
      await this.quiet;
      await this.supplies.fetchLibrary();
    }
    this.waiting += 1;
    try {
      return await this.inTurn(request, stop, payload);
    } finally {
      this.waiting -= 1;
      // After the page has shown the reply.
      setTimeout(() => this.useIdleTime());
    }
  }

  stop(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
  }

  retry(): void {
    if (this.state.phase === "failed") this.ready = this.load();
  }

  watch(listener: (state: LoadState) => void): void {
    this.listeners.add(listener);
    listener(this.state);
  }

  private announce(state: LoadState): void {
    if (state.phase === this.state.phase && state.progress === this.state.progress) return;
    this.state = state;
    for (const listener of this.listeners) listener(state);
  }

  private load(): Promise<unknown> {
    this.announce({ phase: "loading", progress: 0 });
    const ready = this.judge.start();
    this.runners.prepareSpare();
    ready.then(
      () => {
        this.announce({ phase: "ready", progress: 1 });
        void this.useIdleTime();
      },
      (error) => {
        console.warn("Python did not load.", error);
        this.announce({ phase: "failed", progress: 0 });
      },
    );
    return ready;
  }

  private inTurn(request: Request, stop: AbortSignal, payload?: Uint8Array): Promise<Reply> {
    const ready = this.ready;
    const reply = this.queue.then(() => ready).then(() => this.judge.call(request, stop, payload));
    this.queue = reply.catch(() => {});
    return reply;
  }

  private async useIdleTime(): Promise<void> {
    if (this.waiting || this.state.phase !== "ready") return;
    this.runners.prepareSpare();
    this.quietTimer ||= setTimeout(() => this.fetchTheRest(), QUIET_MS);
    const shown = new URLSearchParams(location.search).get("exercise");
    const cold = [...(await this.bundles).keys()].filter((id) => !this.warmed.has(id));
    const exercise = cold.includes(shown) ? shown : cold[0];
    if (exercise === undefined || this.waiting) return;
    this.waiting += 1;
    // A fault here is met again, and shown, by the first real call.
    const reply = await this.inTurn({ op: "warm", exercise }, this.stopper.signal).catch(() => {});
    this.waiting -= 1;
    if (!(reply && "result" in reply && reply.result)) this.warmed.add(exercise);
    void this.useIdleTime();
  }

  private fetchTheRest(): void {
    this.onQuiet();
    // Whatever needs the library tries again, and reports a failure.
    this.supplies.fetchLibrary().then(this.onComplete, () => {
      addEventListener("online", () => this.fetchTheRest(), { once: true });
    });
  }
}
