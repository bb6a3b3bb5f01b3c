/** Inside a worker: one Python, as the judge or a runner, calling the functions the host names. */

import {
  ENTRIES,
  type FromWorker,
  type Interpreter,
  type Library,
  type Start,
  type ToWorker,
} from "../messages.ts";
import { setClock } from "./clock.ts";
import { confine } from "./confine.ts";
import { limitFolder, lockTheRest } from "./disk.ts";
import { freeChainsInPieces, isStackOverflow } from "./stack.ts";
import { WorkMeter } from "./work-meter.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** For fencepost/browser/work_limit.py. Python ignores the signal while it has no handler. */
const SIGVTALRM = 26;
const CHECKS_PER_SIGNAL = 200;
/** More than Run writes, and too few to swamp the page. */
const MAX_LINES = 5_000;

/** What may still be downloading when a worker starts, and where its output goes. */
export interface Later {
  snapshot: Promise<ArrayBuffer>;
  library(name: Library): Uint8Array<ArrayBuffer>;
  /** Takes each line of Python's real standard output. */
  print(line: string): void;
}

export function serve<Given>(
  startPython: (start: Start & Given, later: Later) => Promise<Interpreter>,
): void {
  const post: (message: FromWorker) => void = self.postMessage.bind(self);
  const reader = new FileReaderSync();
  const libraries = new Map<Library, Blob>();
  let onSnapshot: ((snapshot: ArrayBuffer) => void) | undefined;
  let python: Interpreter;
  let meter: WorkMeter | undefined;
  let lines = 0;
  let midnight = 0;

  function print(text: string): void {
    if (meter && ++lines <= MAX_LINES) post({ kind: "line", text });
  }

  function readLibrary(library: Library) {
    const zip = libraries.get(library);
    if (zip) return new Uint8Array(reader.readAsArrayBuffer(zip));
    post({ kind: "needs-library", library });
    // This unwinds through Python, which cannot catch it.
    throw new Error("The library has not arrived.");
  }

  async function start(settings: Start & Given): Promise<void> {
    const snapshot = new Promise<ArrayBuffer>((resolve) => {
      onSnapshot = resolve;
    });
    python = await startPython(settings, { snapshot, library: readLibrary, print });
    onSnapshot = undefined;
    const { machine } = python;
    const integerAt = (address: number) => machine.HEAP32[address >>> 2] ?? 0;
    const [importingFlag, clockDay, ...containers] = JSON.parse(
      python.call(ENTRIES.prepare, "prepare", ""),
    );
    setClock(
      () => integerAt(clockDay),
      () => performance.now() - midnight,
    );
    freeChainsInPieces(machine, containers);
    limitFolder(machine.FS);
    if (settings.role === "runner") {
      meter = new WorkMeter(
        () => integerAt(importingFlag) > 0,
        // In WebKit, `terminate()` does not interrupt WebAssembly. It takes effect in this call.
        (seconds) => post({ kind: "working", seconds }),
      );
      python.onSignalCheck(meter.check.bind(meter));
      lockTheRest(machine.FS);
      confine();
    } else {
      let checks = 0;
      python.onSignalCheck(() => (++checks % CHECKS_PER_SIGNAL ? undefined : SIGVTALRM));
    }
    post({ kind: "ready" });
  }

  self.addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
    try {
      if ("start" in data) await start(data.start as Start & Given);
      else if ("snapshot" in data) onSnapshot?.(data.snapshot);
      else if ("library" in data) libraries.set(data.library, data.zip);
      else {
        // A spare may have waited for hours, and the judge may live for days.
        if (!midnight || !meter) midnight = performance.now();
        for (const request of data.texts) {
          meter?.start();
          const text = python.call(ENTRIES[data.entry], data.entry, request, data.payload);
          post({ kind: "reply", text, seconds: meter?.seconds ?? 0 });
        }
      }
    } catch (error) {
      post({ kind: "crash", reason: String(error), overflowed: isStackOverflow(error) });
    }
  });
}
