/** One batch of requests in a runner, against the clock. */
import type { Ask, Replies } from "../messages.ts";
import type { PythonWorker } from "./python-worker.ts";

const TICK_SECONDS = 0.05;
/**
 * A late tick means that the tab was frozen or the machine asleep, and replies may be queued behind it.
 * It counts for no more than this share of a limit, so only several silent ticks end a call.
 */
const MOST_PER_TICK = 1 / 4;
/** Above the runner's own limit on a reply. */
const MAX_REPLY = 1_000_000;

export type Outcome = Replies | "needs-library";

export function timedRun(runner: PythonWorker, ask: Ask, stop: AbortSignal): Promise<Outcome> {
  const { requests, each, total } = ask;
  const texts: string[] = [];
  const began = performance.now();
  let [lastTick, onThisCall, onAll, reported, silentTicks] = [began, 0, 0, 0, 0];

  return new Promise((resolve) => {
    const ticker = setInterval(tick, TICK_SECONDS * 1000);
    const onStop = () => halt("stopped");
    stop.addEventListener("abort", onStop);

    function finish(outcome: Outcome): void {
      clearInterval(ticker);
      stop.removeEventListener("abort", onStop);
      runner.listener = () => {};
      resolve(outcome);
    }

    function halt(reason: Replies["halt"]): void {
      const elapsed = (performance.now() - began) / 1000;
      finish({ texts, seconds: Math.min(reported, elapsed), halt: reason });
    }

    function tick(): void {
      const now = performance.now();
      const passed = Math.min((now - lastTick) / 1000, each * MOST_PER_TICK);
      lastTick = now;
      onThisCall += passed;
      onAll += passed;
      silentTicks += 1;
      if (onThisCall > each) halt("time");
      else if (onAll > total && silentTicks > 1) halt("budget");
    }

    runner.listener = (message) => {
      if (message.kind === "needs-library") return finish("needs-library");
      if (message.kind !== "reply" || !isSound(message)) return halt("crash");
      texts.push(message.text);
      reported += Math.min(message.seconds, each);
      [onThisCall, silentTicks] = [0, 0];
      if (texts.length === requests.length) halt(null);
      else if (reported > total) halt("budget");
    };
    if (requests.length) runner.send("handle", requests);
    else halt(null);
  });
}

function isSound({ text, seconds }: { text: unknown; seconds: unknown }): boolean {
  return (
    typeof text === "string" &&
    text.length <= MAX_REPLY &&
    typeof seconds === "number" &&
    seconds >= 0
  );
}
