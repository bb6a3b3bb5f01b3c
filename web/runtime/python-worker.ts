/** The page's handle on one worker. */
import type { Entry, FromWorker, Start, ToWorker } from "./messages.ts";
import type { Supplies } from "./supplies.ts";

const START_MS = 60_000;

export class PythonWorker {
  /** Hears each message. A runner's may be forged. */
  listener: (message: FromWorker) => void = () => {};
  private readonly worker: Worker;
  private hasLibrary = false;

  private constructor(
    script: string,
    private readonly supplies: Supplies,
  ) {
    this.worker = new Worker(script);
    this.worker.onmessage = ({ data }) => this.listener(data ?? {});
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.listener({ kind: "crash", reason: event.message });
    };
  }

  /** From the snapshot if that works, and otherwise normally. */
  static async start(role: Start["role"], supplies: Supplies): Promise<PythonWorker> {
    // The worker reads its script while the larger files are still on their way.
    const created = supplies.script().then((script) => new PythonWorker(script, supplies));
    let snapshot: Blob | undefined;
    try {
      const [python, wasm, found] = await Promise.all([
        created,
        supplies.wasm(),
        supplies.snapshot(),
      ]);
      snapshot = found;
      const library = snapshot ? undefined : await supplies.fetchLibrary();
      await python.boot({ role, wasm, snapshot, library, indexURL: supplies.indexURL });
      return python;
    } catch (error) {
      created.then((python) => python.end()).catch(() => {});
      if (!snapshot) throw error;
      console.warn("Python did not start from its snapshot, and will start normally.", error);
      supplies.giveUpSnapshot();
      return PythonWorker.start(role, supplies);
    }
  }

  /** Calls `entry` on each text. Every reply comes in a message of its own. */
  send(entry: Entry, texts: readonly string[], payload?: Uint8Array): void {
    const { library } = this.supplies;
    if (library && !this.hasLibrary) {
      this.hasLibrary = true;
      this.post({ library });
    }
    this.post({ entry, texts, payload });
  }

  end(): void {
    this.listener = () => {};
    this.worker.terminate();
  }

  private boot(start: Start): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("Python did not start.")), START_MS);
      this.listener = (message) => {
        clearTimeout(timer);
        if (message.kind === "ready") resolve();
        else reject(new Error(message.kind === "crash" ? message.reason : message.kind));
      };
      this.post({ start });
    });
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }
}
