/** What passes between the host worker and the workers that run Python. */

export interface Start {
  role: "judge" | "runner";
  wasm: WebAssembly.Module;
  /** The folder of pyodide.asm.wasm, for a normal start. */
  indexURL: string;
}

export type ToWorker =
  | { start: Start }
  | { snapshot: ArrayBuffer }
  | { library: Blob }
  | { entry: Entry; texts: readonly string[]; payload?: Uint8Array | undefined };

export type FromWorker =
  | { kind: "ready" }
  | { kind: "reply"; text: string; seconds: number }
  /** After either of these, the interpreter is gone. */
  | { kind: "needs-library" }
  | { kind: "crash"; reason: string };

/** The Python functions that a worker calls, with their modules. */
export const ENTRIES = {
  prepare: "fencepost.browser.runner",
  begin: "fencepost.browser.runner",
  resume: "fencepost.browser.runner",
  handle: "fencepost.runner.entry",
} as const;
export type Entry = keyof typeof ENTRIES;

/** Calls a function in a Python module. */
export type Interpreter = (
  module: string,
  name: string,
  text: string,
  bytes?: Uint8Array,
) => string;

export const ENVIRONMENT = { HOME: "/home/pyodide", LANG: "C.UTF-8", PYTHONHASHSEED: "0" };

/** These two mirror fencepost/model/protocol.py. */
export interface Ask {
  requests: string[];
  fresh: boolean;
  each: number;
  total: number;
}

export interface Replies {
  texts: string[];
  seconds: number;
  halt: "time" | "crash" | "budget" | "stopped" | null;
}
