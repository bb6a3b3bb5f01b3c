/** The host's handle on one worker. */
import type { Entry, FromWorker, Library, Start, ToWorker } from "../messages.ts";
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
  static async start(role: Start["role"], supplies: Supplies): Promise<PythonWorker> {
    if (supplies.snapshotWorks) {
      try {
        return await PythonWorker.launch(role, supplies, true);
      } catch (error) {
        if (!(error instanceof StartFailure)) throw error;
        console.warn("Python did not start from its snapshot, and will start normally.", error);
      }
    }
    const python = await PythonWorker.launch(role, supplies, false);
    // Only now: had the network been the cause, the snapshot would deserve another try.
    supplies.snapshotWorks = false;
    return python;
  }

  /** Each part goes to the worker as it arrives, so that the work overlaps the downloads. */
  private static async launch(role: Start["role"], supplies: Supplies, quick: boolean) {
    const created = supplies.script(quick).then((script) => new PythonWorker(script, supplies));
    const rest = quick ? supplies.snapshot() : supplies.fetchLibrary();
    rest.catch(() => {}); // awaited below, unless something else fails first
    try {
      const [python, wasm] = await Promise.all([created, supplies.wasm()]);
      const start = { role, wasm, indexURL: supplies.indexURL };
      if (quick) python.post({ start });
      const part = await rest;
      if (!part) throw new StartFailure("The snapshot could not be fetched.");
      if (part instanceof ArrayBuffer) python.postSnapshot(part.slice());
      else python.postWithLibrary({ start });
      await python.untilReady();
      return python;
    } catch (error) {
      created.then((python) => python.end()).catch(() => {});
      throw error;
    }
  }

  /** Calls `entry` on each text. Every reply comes in a message of its own. */
  send(entry: Entry, texts: readonly string[], payload?: Uint8Array): void {
    this.postWithLibrary({ entry, texts, payload });
  }

  end(): void {
    this.listener = () => {};
    this.worker.terminate();
  }

  private async untilReady(): Promise<void> {
    const timer = setTimeout(
      () => this.listener({ kind: "crash", reason: "No answer." }),
      START_MS,
    );
    const message = await this.firstMessage;
    clearTimeout(timer);
    if (message.kind !== "ready") throw new StartFailure(JSON.stringify(message));
  }

  private postSnapshot(snapshot: ArrayBuffer): void {
    this.worker.postMessage({ snapshot } satisfies ToWorker, [snapshot]);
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
