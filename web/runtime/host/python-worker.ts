/** The host's handle on one worker. */
import type { Entry, FromWorker, Library, Role, ToWorker } from "../messages.ts";
import type { Supplies } from "./supplies.ts";

const START_MS = 60_000;

class StartFailure extends Error {}

export class PythonWorker {
  /** Hears each message. A runner's may be forged. */
  listener: (message: FromWorker) => void;
  private readonly worker: Worker;
  private readonly firstMessage: Promise<FromWorker>;
  private readonly librariesSent = new Set<Library>();

  private constructor(
    script: string,
    private readonly supplies: Supplies,
  ) {
    this.listener = () => {};
    this.firstMessage = new Promise((resolve) => {
      this.listener = resolve;
    });
    this.worker = new Worker(script);
    this.worker.onmessage = ({ data }) => this.listener(data ?? {});
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.listener({ kind: "crash", reason: event.message });
    };
  }

  /** From the snapshot if that works, and otherwise normally. */
  static async start(role: Role, supplies: Supplies): Promise<PythonWorker> {
    if (supplies.snapshotWorks) {
      try {
        return await PythonWorker.fromSnapshot(role, supplies);
      } catch (error) {
        if (!(error instanceof StartFailure)) throw error;
        console.warn("Python did not start from its snapshot, and will start normally.", error);
      }
    }
    const python = await PythonWorker.normally(role, supplies);
    // Only now: had the network been the cause, the snapshot would deserve another try.
    supplies.snapshotWorks = false;
    return python;
  }

  /** Each part goes to the worker as it arrives, so that the work overlaps the downloads. */
  private static async fromSnapshot(role: Role, supplies: Supplies): Promise<PythonWorker> {
    const [wasm, arriving] = [supplies.wasm(), supplies.snapshot()];
    Promise.allSettled([wasm, arriving]); // awaited below, unless something else fails first
    const python = new PythonWorker(await supplies.script("snapshotWorker"), supplies);
    return python.readyAfter(async () => {
      python.post({ start: { role, wasm: await wasm } });
      const snapshot = (await arriving)?.slice();
      if (!snapshot) throw new StartFailure("The snapshot could not be fetched.");
      python.worker.postMessage({ snapshot } satisfies ToWorker, [snapshot]);
    });
  }

  private static async normally(role: Role, supplies: Supplies): Promise<PythonWorker> {
    const [script, indexURL] = await Promise.all([
      supplies.script("normalWorker"),
      supplies.indexURL(),
      supplies.fetchLibrary(),
    ]);
    const python = new PythonWorker(script, supplies);
    return python.readyAfter(async () => python.postWithLibrary({ start: { role, indexURL } }));
  }

  /** Calls `entry` on each text. Every reply comes in a message of its own. */
  send(entry: Entry, texts: readonly string[], payload?: Uint8Array): void {
    this.postWithLibrary({ entry, texts, payload });
  }

  end(): void {
    this.listener = () => {};
    this.worker.terminate();
  }

  private async readyAfter(supply: () => Promise<void>): Promise<PythonWorker> {
    try {
      await supply();
      const giveUp = () => this.listener({ kind: "crash", reason: "No answer." });
      const timer = setTimeout(giveUp, START_MS);
      const message = await this.firstMessage;
      clearTimeout(timer);
      if (message.kind !== "ready") throw new StartFailure(JSON.stringify(message));
      return this;
    } catch (error) {
      this.end();
      throw error;
    }
  }

  private postWithLibrary(message: ToWorker): void {
    for (const [library, zip] of this.supplies.libraries) {
      if (!this.librariesSent.has(library)) this.post({ library, zip });
      this.librariesSent.add(library);
    }
    this.post(message);
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }
}
