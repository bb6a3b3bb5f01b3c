/** What a Python is made from. Each file is fetched once and held, whatever the host does later. */
import type { RuntimeFiles } from "../calls.ts";
import { download, isStall, keepWithSite, type RemoteFile } from "../download.ts";
import type { Library } from "../messages.ts";

/**
 * The snapshot waits until this much of the WebAssembly is here. The link stays full, and the
 * WebAssembly is compiled and linked while the snapshot is still on its way.
 */
const WASM_HEAD_START = 0.7;

export class Supplies {
  /** Those that have arrived. */
  readonly libraries = new Map<Library, Blob>();
  snapshotWorks = true;
  private readonly downloads = new Map<RemoteFile, Promise<unknown>>();
  private readonly received = new Map<RemoteFile, number>();
  private readonly failed = new Set<RemoteFile>();
  private onWasmNearlyHere = () => {};
  private readonly wasmNearlyHere = new Promise<void>((resolve) => {
    this.onWasmNearlyHere = resolve;
  });

  constructor(
    private readonly files: RuntimeFiles,
    private readonly onProgress: (fraction: number) => void,
  ) {}

  get indexURL(): string {
    return new URL(".", this.files.wasm.url).href;
  }

  /** A blob's address starts workers with no network, and inside a sandboxed frame. */
  script(forSnapshot: boolean): Promise<string> {
    const file = forSnapshot ? this.files.snapshotWorker : this.files.normalWorker;
    return this.once(file, async (body) =>
      URL.createObjectURL(new Blob([await body.arrayBuffer()], { type: "text/javascript" })),
    );
  }

  wasm(): Promise<WebAssembly.Module> {
    return this.once(this.files.wasm, (body) => WebAssembly.compileStreaming(body));
  }

  /** Undefined when the host refuses it, or sends something else. */
  async snapshot(): Promise<ArrayBuffer | undefined> {
    await this.wasmNearlyHere;
    try {
      return await this.once(this.files.snapshot, (body) => body.arrayBuffer());
    } catch (error) {
      if (isStall(error)) throw error;
      return undefined;
    }
  }

  async fetchLibrary(name: Library = "library"): Promise<Blob> {
    const file = this.files[name];
    const zip = await this.once(file, (body) => body.blob());
    if (file.onDemand) await keepWithSite(new URL("..", file.url).href, file, zip);
    this.libraries.set(name, zip);
    return zip;
  }

  async fetchLibraryAfterSnapshot(name: Library): Promise<void> {
    await this.snapshot();
    await this.fetchLibrary(name);
  }

  text(file: RemoteFile): Promise<string> {
    return this.once(file, (body) => body.text());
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
    const { wasm, snapshot } = this.files;
    const [ofWasm = 0, ofSnapshot = 0] = [this.received.get(wasm), this.received.get(snapshot)];
    if (ofWasm >= WASM_HEAD_START * wasm.size) this.onWasmNearlyHere();
    this.onProgress((ofWasm + ofSnapshot) / (wasm.size + snapshot.size));
  }
}
