/** What passes between the page and the host worker. */
import type { Failure, RemoteFile } from "./download.ts";
import type { Library } from "./messages.ts";

export interface Request {
  op: string;
  [field: string]: unknown;
}

export interface Problem {
  place: { en: string; ko: string } | null;
  message: { en: string; ko: string };
}

export type Reply = { result: unknown } | { problems: Problem[] };

export interface LoadState {
  phase: "loading" | "ready" | "failed";
  /** From 0 to 1. */
  progress: number;
  /** Why it failed, when a download was the cause. */
  failure?: Failure | undefined;
}

type Name = "snapshotWorker" | "normalWorker" | "wasm" | "stockWasm" | "snapshot" | Library;
export type RuntimeFiles = Record<Name, RemoteFile>;

export interface Bundles {
  /** Each exercise's id and bundle. */
  files: [string, RemoteFile][];
  /** The exercise that the page shows. */
  shown: string;
  /** Those that each of its verdicts needs. */
  libraries: Library[];
}

export type ToHost =
  | { kind: "call"; id: number; request: Request; payload: Uint8Array | undefined }
  | { kind: "background"; id: number; request: Request }
  | { kind: "stop"; id: number }
  | { kind: "retry" };

export type FromHost =
  | { kind: "state"; state: LoadState }
  | { kind: "reply"; id: number; reply: Reply }
  | { kind: "line"; id: number; text: string }
  | { kind: "fault"; id: number; reason: string }
  | { kind: "idle" };
