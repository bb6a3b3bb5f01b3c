import { button, type Child, fill, h } from "./dom";
import { t } from "./language";
import { busy, failure } from "./notices";

const CODE_CHANGED = t(
  "The code has changed since this was run. Run it again.",
  "실행한 뒤에 코드가 바뀌었습니다. 다시 실행하세요.",
);
const stoppers = new Set<() => void>();

/** Calls take turns, so a Submit that waits behind an endless step can end only after that step. */
export function stopAllRuns(): void {
  for (const stop of stoppers) stop();
}

/** Makes an action that runs learner code, one run at a time, and shows the outcome in `output`. */
export function runningIn(output: HTMLElement, work: (stop: AbortSignal) => Promise<Child>) {
  let end: ((outcome: Child) => void) | null = null;

  async function run(): Promise<void> {
    if (end) return;
    const stopper = new AbortController();
    const starter = document.activeElement;
    const finish = (outcome: Child) => {
      if (end !== finish) return;
      end = null;
      stopper.abort();
      stoppers.delete(stop);
      if (output.contains(document.activeElement) && starter instanceof HTMLElement)
        starter.focus();
      fill(output, outcome);
    };
    const stop = () => finish(h("p", {}, t("Stopped.", "중지했습니다.")));
    end = finish;
    stoppers.add(stop);
    fill(output, busy(t("Running…", "실행 중…"), button(t("Stop", "중지"), stop)));
    finish(await work(stopper.signal).catch((error) => failure(error, run)));
  }

  /** Ends the run, if there is one, and removes what is shown. */
  run.clear = (): void => (end ? end(null) : fill(output));
  /** The same, and says why. */
  run.codeChanged = (): void => {
    if (!output.hasChildNodes() || output.querySelector(".changed")) return;
    run.clear();
    fill(output, h("p", { class: "faint changed" }, CODE_CHANGED));
  };
  return run;
}
