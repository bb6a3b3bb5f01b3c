/** One batch of requests in a runner, within its limits. The runner's meter says what they cost. */
import type { Ask, Library, Replies } from "../messages.ts";
import type { PythonWorker } from "./python-worker.ts";

const TICK_SECONDS = 0.05;
/** A later tick means that the tab was frozen or the machine asleep. */
const LONGEST_TICK = 4 * TICK_SECONDS;
/** Only a clock can time a silent call, and the machine may be busy. */
const SHARE_OF_SILENCE = 1 / 8;
/** Whatever the meter says, a call ends after this many times its limit, plus the grace. */
const BACKSTOP_FACTOR = 20;
const BACKSTOP_GRACE_SECONDS = 3;
/** Above the runner's own limit on a reply. */
const MAX_REPLY = 1_000_000;

export type Outcome = Replies | { needs: Library };
export type OnLine = (text: string) => void;

export function timedRun(
  runner: PythonWorker,
  ask: Ask,
  stop: AbortSignal,
  onLine?: OnLine,
): Promise<Outcome> {
  const { requests, each, total } = ask;
  const texts: string[] = [];
  let finishedSeconds = 0;
  /** The running call. It is silent in one long operation inside C, which the meter cannot see. */
  let call = { metered: 0, silent: 0, elapsed: 0 };
  let lastTick = performance.now();
  let heardSinceTick = true;
  const cost = () => call.metered + call.silent * SHARE_OF_SILENCE;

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
      finish({ texts, seconds: finishedSeconds, halt: reason });
    }

    function enforceLimits(): void {
      const overdue = call.elapsed > BACKSTOP_FACTOR * each + BACKSTOP_GRACE_SECONDS;
      if (overdue || cost() > each) halt("time");
      else if (finishedSeconds + cost() > total) halt("budget");
    }

    function tick(): void {
      const now = performance.now();
      const passed = Math.min((now - lastTick) / 1000, LONGEST_TICK);
      call.elapsed += passed;
      if (!heardSinceTick) call.silent += passed;
      [lastTick, heardSinceTick] = [now, false];
      enforceLimits();
    }

    runner.listener = (message) => {
      if (message.kind === "line") return onLine?.(String(message.text));
      if (message.kind === "needs-library")
        return finish({ needs: message.library === "pytest" ? "pytest" : "library" });
      if (message.kind === "crash" && message.overflowed) return halt("unable");
      if (message.kind !== "reply" && message.kind !== "working") return halt("crash");
      if (typeof message.seconds !== "number" || !(message.seconds >= 0)) return halt("crash");
      heardSinceTick = true;
      call.metered = message.seconds;
      // The meter has now accounted for that time. Short waits on a busy machine must not add up.
      if (message.kind === "working") call.silent = 0;
      if (message.kind === "reply") {
        if (typeof message.text !== "string" || message.text.length > MAX_REPLY)
          return halt("crash");
        texts.push(message.text);
        finishedSeconds += Math.min(cost(), each);
        call = { metered: 0, silent: 0, elapsed: 0 };
        if (texts.length === requests.length) return halt(null);
      }
      enforceLimits();
    };
    if (requests.length) runner.send("handle", requests);
    else halt(null);
  });
}
