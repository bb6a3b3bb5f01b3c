import { python } from "../runtime/client";
import { button, type Child, fill } from "./dom";
import { t } from "./language";
import { busy, failure } from "./notices";

/** Makes an action that runs learner code, one run at a time, and shows the outcome in `output`. */
export function runningIn(output: HTMLElement, work: () => Promise<Child>): () => Promise<void> {
  let running = false;
  return async function run() {
    if (running) return;
    running = true;
    const stop = button(t("Stop", "중지"), () => python.stop());
    fill(output, busy(t("Running…", "실행 중…"), stop));
    fill(output, await work().catch((error) => failure(error, run)));
    running = false;
  };
}
