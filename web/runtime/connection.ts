/** The page's end of the line to the host worker. */
import type { FromHost, LoadState, Reply, Request, ToHost } from "./calls.ts";

export interface CallOptions {
  payload?: Uint8Array;
  /** Ends this call's learner code, running or waiting. The call resolves as usual. */
  stop?: AbortSignal;
  /** Gives way to every other call, and begins again after it. `stop` rejects such a call. */
  background?: boolean;
  /** Hears each line that this call's runners write to their real standard output, at once. */
  onLine?(text: string): void;
}

interface Pending {
  resolve(reply: Reply): void;
  reject(error: Error): void;
  onLine: CallOptions["onLine"];
}

export class Connection {
  private state: LoadState = { phase: "loading", progress: 0 };
  private readonly listeners = new Set<(state: LoadState) => void>();
  private readonly pending = new Map<number, Pending>();
  private onIdle = () => {};
  /** Resolves when Python has first been ready with nothing to do. */
  readonly idle = new Promise<void>((resolve) => {
    this.onIdle = resolve;
  });
  private calls = 0;
  private host: Worker | undefined;

  constructor(private readonly script: string) {
    this.connect();
  }

  call(request: Request, { payload, stop, background, onLine }: CallOptions = {}): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (!this.host) throw new Error("Python is not running.");
      const id = this.calls++;
      this.pending.set(id, { resolve, reject, onLine });
      if (background) this.post({ kind: "background", id, request });
      else this.post({ kind: "call", id, request, payload });
      const askToStop = () => this.post({ kind: "stop", id });
      if (stop?.aborted) askToStop();
      stop?.addEventListener("abort", askToStop);
    });
  }

  retry(): void {
    if (this.state.phase !== "failed") return;
    this.announce({ phase: "loading", progress: 0 });
    if (this.host) this.post({ kind: "retry" });
    else this.connect();
  }

  watch(listener: (state: LoadState) => void): void {
    this.listeners.add(listener);
    listener(this.state);
  }

  private connect(): void {
    try {
      this.host = new Worker(this.script);
    } catch (error) {
      this.fail(String(error));
      return;
    }
    this.host.onmessage = ({ data }) => this.hear(data);
    this.host.onerror = ({ message }) => this.fail(message);
  }

  private hear(message: FromHost): void {
    if (message.kind === "state") this.announce(message.state);
    else if (message.kind === "idle") this.onIdle();
    else if (message.kind === "line") this.pending.get(message.id)?.onLine?.(message.text);
    else {
      const call = this.pending.get(message.id);
      this.pending.delete(message.id);
      if (message.kind === "reply") call?.resolve(message.reply);
      else call?.reject(new Error(message.reason));
    }
  }

  private fail(reason: string): void {
    this.host?.terminate();
    this.host = undefined;
    for (const { reject } of this.pending.values()) reject(new Error(reason));
    this.pending.clear();
    this.announce({ phase: "failed", progress: 0 });
  }

  private announce(state: LoadState): void {
    this.state = state;
    for (const listener of this.listeners) listener(state);
  }

  private post(message: ToHost): void {
    this.host?.postMessage(message);
  }
}
