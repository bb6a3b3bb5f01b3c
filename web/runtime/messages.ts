/** What passes between the host worker and the workers that run Python. */
import type { Disk } from "./python/disk.ts";
import type { Stack } from "./python/stack.ts";

/** Zips of Python modules, which a worker reads when Python first opens them. */
export type Library = "library" | "pytest";

export type Role = "judge" | "runner";
/** The quick start gets the compiled WebAssembly, and the normal start the folder of the stock one. */
export type Start = { role: Role } & ({ wasm: WebAssembly.Module } | { indexURL: string });

export type ToWorker =
  | { start: Start }
  | { snapshot: ArrayBuffer }
  | { library: Library; zip: Blob }
  | { entry: Entry; texts: readonly string[]; payload?: Uint8Array | undefined };

export type FromWorker =
  | { kind: "ready" }
  /** `seconds` is what a runner's meter shows for the request. */
  | { kind: "working"; seconds: number }
  | { kind: "reply"; text: string; seconds: number }
  /** A line on a runner's real standard output, which is how Run shows output as it comes. */
  | { kind: "line"; text: string }
  /** After either of these, the interpreter is gone. */
  | { kind: "needs-library"; library: Library }
  | { kind: "crash"; reason: string; overflowed?: boolean };

/** The Python functions that a worker calls, with their modules. */
export const ENTRIES = {
  prepare: "fencepost.browser.runner",
  begin: "fencepost.browser.runner",
  resume: "fencepost.browser.runner",
  handle: "fencepost.runner.entry",
} as const;
export type Entry = keyof typeof ENTRIES;

export interface Interpreter {
  /** Calls a function in a Python module. */
  call(module: string, name: string, text: string, bytes?: Uint8Array): string;
  /** Pyodide's Emscripten module. */
  machine: Stack & { FS: Disk };
  /** From now on CPython calls the listener whenever it checks for signals. It may return one. */
  onSignalCheck(listener: () => number | undefined): void;
}

export const ENVIRONMENT = { HOME: "/home/learner", LANG: "C.UTF-8", PYTHONHASHSEED: "0" };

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
  halt: "time" | "crash" | "unable" | "budget" | "stopped" | null;
}
