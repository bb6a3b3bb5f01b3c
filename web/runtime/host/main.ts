/**
 * The host worker downloads Python, starts the other workers and keeps the clock. It runs no
 * Python itself, so neither a busy page nor a busy judge delays it.
 */
import type { Bundles, FromHost, RuntimeFiles, ToHost } from "../calls.ts";
import { Scheduler } from "./scheduler.ts";

/** Written above this script by boot.ts. A message would wait until the page is idle. */
declare const RUNTIME_FILES: RuntimeFiles;
declare const BUNDLES: Bundles;

const post: (message: FromHost) => void = self.postMessage.bind(self);
const scheduler = new Scheduler(RUNTIME_FILES, BUNDLES, post);
const stoppers = new Map<number, AbortController>();

self.addEventListener("message", ({ data }: MessageEvent<ToHost>) => {
  if (data.kind === "stop") stoppers.get(data.id)?.abort();
  else if (data.kind === "retry") scheduler.retry();
  else {
    const { id, request } = data;
    const stopper = new AbortController();
    stoppers.set(id, stopper);
    const onLine = (text: string) => post({ kind: "line", id, text });
    const call =
      data.kind === "background"
        ? scheduler.callInBackground(request, stopper.signal)
        : scheduler.call(request, stopper.signal, data.payload, onLine);
    call
      .finally(() => stoppers.delete(id))
      .then(
        (reply) => post({ kind: "reply", id, reply }),
        (error) => post({ kind: "fault", id, reason: error.message }),
      );
  }
});
