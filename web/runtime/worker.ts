/** One Python, as the judge or as a runner. It calls the functions that the page names. */
import createModule from "pyodide/pyodide.asm.mjs";
import { confine } from "./confine.ts";
import { restore } from "./internals.ts";
import {
  ENTRIES,
  ENVIRONMENT,
  type FromWorker,
  type Interpreter,
  type Start,
  type ToWorker,
} from "./messages.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };
/** Pyodide's lock file, with no packages. */
declare const LOCK_FILE: string;

const post: (message: FromWorker) => void = self.postMessage.bind(self);
const reader = new FileReaderSync();
let library: Blob | undefined;
let python: Interpreter;

function readLibrary(): Uint8Array {
  if (library) return new Uint8Array(reader.readAsArrayBuffer(library));
  post({ kind: "needs-library" });
  // This unwinds through Python, which cannot catch it.
  throw new Error("The library has not arrived.");
}

async function startNormally({ indexURL }: Start): Promise<Interpreter> {
  // Pyodide refuses a worker that has this, lest it be unable to import; we hand it the module.
  Object.assign(self, { importScripts: undefined });
  const { loadPyodide } = await import("pyodide");
  const pyodide = await loadPyodide({
    indexURL,
    createPyodideModule: createModule,
    stdLibURL: URL.createObjectURL(library as Blob),
    lockFileContents: LOCK_FILE,
    jsglobals: {},
    env: { ...ENVIRONMENT },
  });
  const toBytes = pyodide.pyimport("builtins").bytes;
  const modules = new Map(Object.values(ENTRIES).map((name) => [name, pyodide.pyimport(name)]));
  return (module, name, text, bytes) =>
    modules.get(module as never)[name](text, ...(bytes ? [toBytes(pyodide.toPy(bytes))] : []));
}

async function start(settings: Start): Promise<void> {
  const { wasm, snapshot, role } = settings;
  library ??= settings.library;
  python = snapshot
    ? await restore(wasm, reader.readAsArrayBuffer(snapshot), readLibrary)
    : await startNormally(settings);
  python(ENTRIES.prepare, "prepare", "");
  if (role === "runner") confine();
  post({ kind: "ready" });
}

self.addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("start" in data) await start(data.start);
    else if ("library" in data) library = data.library;
    else {
      for (const request of data.texts) {
        const began = performance.now();
        const text = python(ENTRIES[data.entry], data.entry, request, data.payload);
        post({ kind: "reply", text, seconds: (performance.now() - began) / 1000 });
      }
    }
  } catch (error) {
    post({ kind: "crash", reason: String(error) });
  }
});
