/** The page's way to Python. The work is done by the host worker, which boot.ts has already started. */
import type { LoadState, Problem, Request } from "./calls.ts";
import type { CallOptions } from "./connection.ts";

export type { CallOptions, LoadState, Problem };

/** The input's fault. Any other rejection is the grader's. */
export class InputProblems extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => problem.message.en).join("\n"));
  }
}

const host = globalThis.fencepostHost;

export const python = {
  /** Waits its turn, and until Python is ready. */
  async call<T>(request: Request, options?: CallOptions): Promise<T> {
    const reply = await host.call(request, options);
    if ("problems" in reply) throw new InputProblems(reply.problems);
    return reply.result as T;
  },
  idle: host.idle,
  retry: (): void => host.retry(),
  /** Calls the listener at once, and then on each change. */
  watch: (listener: (state: LoadState) => void): void => host.watch(listener),
};
