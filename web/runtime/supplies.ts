/** What a Python is made from. Each file is fetched once and held, whatever the host does later. */
import { download, type RemoteFile, Stalled } from "./download.ts";

export type RuntimeFiles = Record<"script" | "wasm" | "snapshot" | "library", RemoteFile>;

export class Supplies {
  /** Present once it has arrived. */
  library: Blob | undefined;
  private readonly downloads = new Map<RemoteFile, Promise<unknown>>();
  private readonly received = new Map<RemoteFile, number>();
  private readonly failed = new Set<RemoteFile>();
  private snapshotWorks = true;

  constructor(
    private readonly files: RuntimeFiles,
    private readonly onProgress: (fraction: number) => void,
  ) {}

  get indexURL(): string {
    return new URL(".", this.files.wasm.url).href;
  }

  /** A blob's address starts workers with no network, and inside a sandboxed frame. */
  script(): Promise<string> {
    return this.once(this.files.script, async (body) => URL.createObjectURL(await body.blob()));
  }

  wasm(): Promise<WebAssembly.Module> {
    return this.once(this.files.wasm, (body) => WebAssembly.compileStreaming(body));
  }

  async snapshot(): Promise<Blob | undefined> {
    if (!this.snapshotWorks) return undefined;
    try {
      return await this.once(this.files.snapshot, (body) => body.blob());
    } catch (error) {
      if (error instanceof Stalled) throw error;
      return undefined;
    }
  }

  giveUpSnapshot(): void {
    this.snapshotWorks = false;
  }

  async fetchLibrary(): Promise<Blob> {
    this.library = await this.once(this.files.library, (body) => body.blob());
    return this.library;
  }

  /** A failure is forgotten, and the next try goes past the HTTP cache, which may hold its cause. */
  private once<T>(file: RemoteFile, use: (body: Response) => Promise<T>): Promise<T> {
    if (!this.downloads.has(file)) {
      const cache = this.failed.has(file) ? "reload" : "force-cache";
      const result = download(file, cache, use, (bytes) => this.count(file, bytes));
      this.downloads.set(file, result);
      result.catch(() => {
        this.downloads.delete(file);
        this.failed.add(file);
      });
    }
    return this.downloads.get(file) as Promise<T>;
  }

  private count(file: RemoteFile, bytes: number): void {
    this.received.set(file, bytes);
    let [done, all] = [0, 0];
    for (const needed of [this.files.script, this.files.wasm, this.files.snapshot]) {
      done += this.received.get(needed) ?? 0;
      all += needed.size;
    }
    this.onProgress(done / all);
  }
}
