/** The judge's worker: one call at a time, and a new worker when the old one is gone. */
import type { Bundles, Reply, Request } from "../calls.ts";
import type { Ask, Entry, Library } from "../messages.ts";
import { PythonWorker } from "./python-worker.ts";
import type { Runners } from "./runners.ts";
import type { Supplies } from "./supplies.ts";

class NeedsLibrary extends Error {
  constructor(readonly library: Library) {
    super();
  }
}

/** As the reason for a stop: the call ends where it is, and the judge is not asked for a result. */
export class Abandoned extends Error {}

export class Judge {
  private worker: Promise<PythonWorker> | undefined;
  private readonly opened = new Set<unknown>();

  constructor(
    private readonly supplies: Supplies,
    private readonly runners: Runners,
    private readonly bundles: Bundles,
  ) {}

  start(): Promise<PythonWorker> {
    this.worker ??= PythonWorker.start("judge", this.supplies).catch((error) => {
      this.worker = undefined;
      throw error;
    });
    return this.worker;
  }

  async bundle(exercise: unknown): Promise<string | undefined> {
    const [, file] = this.bundles.files.find(([id]) => id === exercise) ?? [];
    return file && this.supplies.text(file);
  }

  async call(request: Request, stop: AbortSignal, payload?: Uint8Array): Promise<Reply> {
    try {
      const bundle = await this.bundle(request.exercise);
      if (bundle && !this.opened.has(request.exercise)) {
        const reply = await this.converse({ op: "open", bundle }, stop);
        if ("problems" in reply) return reply;
        this.opened.add(request.exercise);
      }
      return await this.converse(request, stop, payload);
    } catch (error) {
      if (!(error instanceof NeedsLibrary)) throw error;
      await Promise.all([this.supplies.fetchLibrary(error.library), this.start()]);
      return await this.call(request, stop, payload);
    } finally {
      this.runners.release();
    }
  }

  private async converse(request: Request, stop: AbortSignal, payload?: Uint8Array) {
    if (stop.reason instanceof Abandoned) throw stop.reason;
    let step = await this.exchange("begin", request, payload);
    while ("ask" in step) {
      const answer = await this.runners
        .ask(step.ask, stop)
        .catch((error) => ({ fault: String(error) }));
      if (stop.reason instanceof Abandoned) throw stop.reason;
      step = await this.exchange("resume", answer);
    }
    if ("fault" in step) throw new Error(step.fault);
    return step;
  }

  private async exchange(
    entry: Entry,
    message: object,
    payload?: Uint8Array,
  ): Promise<Reply | { ask: Ask } | { fault: string }> {
    const worker = await this.start();
    const text = await new Promise<string>((resolve, reject) => {
      worker.listener = (heard) => {
        if (heard.kind === "reply") return resolve(heard.text);
        worker.end();
        this.worker = undefined;
        this.opened.clear();
        if (heard.kind === "needs-library") reject(new NeedsLibrary(heard.library));
        else reject(new Error(heard.kind === "crash" ? heard.reason : heard.kind));
      };
      worker.send(entry, [JSON.stringify(message)], payload);
    });
    return JSON.parse(text);
  }
}
