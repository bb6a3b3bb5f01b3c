/** What a Python is made from. Each file is fetched once and held, whatever the host does later. */
import type { RuntimeFiles } from "../calls.ts";
import { download, isStall, keepWithSite, type RemoteFile } from "../download.ts";
import type { Library } from "../messages.ts";
import { keepUnpacked, unpack } from "./unpack.ts";

type Script = "snapshotWorker" | "normalWorker";

export class Supplies {
  /** Those that have arrived. */
  readonly libraries = new Map<Library, Blob>();
  snapshotWorks = true;
  private readonly downloads = new Map<RemoteFile, Promise<unknown>>();
  private readonly scripts: Partial<Record<Script, string>> = {};
  private keeping: Promise<void> | undefined;
  private readonly received = new Map<RemoteFile, number>();
  private readonly failed = new Set<RemoteFile>();

  constructor(
    private readonly files: RuntimeFiles,
    private readonly onProgress: (fraction: number) => void,
  ) {}

  private get site(): string {
    return new URL("..", this.files.library.url).href;
  }

  /** A blob's address starts workers with no network, and inside a sandboxed frame. */
  async script(name: Script): Promise<string> {
    const parts = [await this.blob(this.files[name])];
    this.scripts[name] ??= URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
    return this.scripts[name];
  }

  /** Pyodide's normal start fetches its WebAssembly from this folder, and then finds it cached. */
  async indexURL(): Promise<string> {
    await this.blob(this.files.stockWasm);
    return new URL(".", this.files.stockWasm.url).href;
  }

  wasm(): Promise<WebAssembly.Module> {
    return this.once(this.files.wasm, (body) => WebAssembly.compileStreaming(body));
  }

  /** Undefined when the host refuses it, or sends something else. */
  async snapshot(): Promise<ArrayBuffer | undefined> {
    try {
      return await this.once(this.files.snapshot, unpack);
    } catch (error) {
      if (isStall(error)) throw error;
      return undefined;
    }
  }

  async keepSnapshot(): Promise<void> {
    const bytes = this.snapshotWorks && (await this.snapshot());
    if (bytes) this.keeping ??= keepUnpacked(this.site, this.files.snapshot, bytes);
    await this.keeping;
  }

  async fetchLibrary(name: Library = "library"): Promise<Blob> {
    const zip = await this.blob(this.files[name]);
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

  private blob(file: RemoteFile): Promise<Blob> {
    return this.once(file, async (body) => {
      const blob = await body.blob();
      if (file.onDemand && blob.size === file.size) await keepWithSite(this.site, file, blob);
      return blob;
    });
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
    this.onProgress((ofWasm + ofSnapshot) / (wasm.size + snapshot.size));
  }
}
