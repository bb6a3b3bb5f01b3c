/** The page's way to Python. The work is done by the host worker, which boot.ts has already started. */
import type { LoadState, Problem, Request } from "./calls.ts";

export type { LoadState, Problem };

/** The input's fault. Any other rejection is the grader's. */
export class InputProblems extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => problem.message.en).join("\n"));
  }
}

const host = globalThis.fencepostHost;

export const python = {
  /** Waits its turn, and until Python is ready. */
  async call<T>(request: Request, payload?: Uint8Array): Promise<T> {
    const reply = await host.call(request, payload);
    if ("problems" in reply) throw new InputProblems(reply.problems);
    return reply.result as T;
  },
  /** Ends running and waiting learner code. Those calls resolve as usual. */
  stop: (): void => host.stop(),
  retry: (): void => host.retry(),
  /** Calls the listener at once, and then on each change. */
  watch: (listener: (state: LoadState) => void): void => host.watch(listener),
};
