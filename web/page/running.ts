import { button, type Child, fill, h } from "./dom";
import { t } from "./language";
import { busy, failure } from "./notices";

/** Makes an action that runs learner code, one run at a time, and shows the outcome in `output`. */
export function runningIn(
  output: HTMLElement,
  work: (stop: AbortSignal) => Promise<Child>,
): () => Promise<void> {
  let current: AbortController | null = null;
  return async function run() {
    if (current) return;
    const mine = new AbortController();
    const starter = document.activeElement;
    const finish = (outcome: Child) => {
      if (current !== mine) return;
      current = null;
      if (output.contains(document.activeElement) && starter instanceof HTMLElement)
        starter.focus();
      fill(output, outcome);
    };
    const stop = button(t("Stop", "중지"), () => {
      mine.abort();
      finish(h("p", {}, t("Stopped.", "중지했습니다.")));
    });
    current = mine;
    fill(output, busy(t("Running…", "실행 중…"), stop));
    finish(await work(mine.signal).catch((error) => failure(error, run)));
  };
}
