/** Downloads that end: in the whole file, or in an error that names the cause. */
import { cacheNameOf } from "./site-address.ts";

export interface RemoteFile {
  url: string;
  size: number;
  /** Whether the same file lies beside it, gzipped. */
  gzipped: boolean;
  /** Not fetched ahead for use offline, but kept once it has been needed. */
  onDemand?: boolean;
  /** An author's file, whose size may change on the way: git mends line ends, and hosts shrink pictures. */
  authored?: boolean;
}

export interface Failure {
  cause: "connection" | "stalled" | "status" | "type" | "content";
  url: string;
  /** The HTTP status, or the type that the host gave. */
  detail: string;
}

export class DownloadError extends Error {
  readonly failure: Failure;

  constructor(cause: Failure["cause"], url: string, detail = "") {
    super(`${url}: ${cause} ${detail}`.trim());
    this.failure = { cause, url, detail };
  }
}

export function isStall(error: unknown): boolean {
  return error instanceof DownloadError && error.failure.cause === "stalled";
}

const STALL_MS = 15_000;
const WASM = "application/wasm";
/** Browsers refuse these under any other type, and hosts often get them wrong. */
const TYPES: Record<string, string> = {
  ".wasm": WASM,
  ".js": "text/javascript",
};

export function requiredType(url: string): string | undefined {
  return TYPES[url.slice(url.lastIndexOf("."))];
}

export async function fetchWhole(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new DownloadError("connection", url);
  });
  if (!response.ok) throw new DownloadError("status", url, String(response.status));
  return response;
}

/** The file, from its gzipped twin when the host would send it uncompressed. */
async function fetchCompressed(file: RemoteFile, init: RequestInit): Promise<Response> {
  const response = await fetchWhole(file.url, init);
  const sent = response.headers.get("Content-Type") ?? "application/octet-stream";
  const headers = { "Content-Type": requiredType(file.url) ?? sent };
  if (!file.gzipped || response.headers.has("Content-Encoding")) {
    return sent === headers["Content-Type"] ? response : new Response(response.body, { headers });
  }
  void response.body?.cancel();
  const twin = await fetchWhole(`${file.url}.gz`, init);
  return new Response(twin.body?.pipeThrough(new DecompressionStream("gzip")), { headers });
}

/** The service worker's copy. Storage may be denied, or absent as on plain HTTP. */
export async function kept(url: string): Promise<Response | undefined> {
  try {
    return await caches.match(url);
  } catch {
    return undefined;
  }
}

/** Adds a file to the service worker's copy of the site, where storage allows. */
export async function keepWithSite(scope: string, { url }: RemoteFile, body: Blob): Promise<void> {
  try {
    await (await caches.open(cacheNameOf(scope))).put(url, new Response(body));
  } catch {
    // It is then fetched again when it is next needed.
  }
}

/** Browsers store compiled WebAssembly with the HTTP cache's own response, so that comes first. */
async function localCopy(file: RemoteFile): Promise<Response | undefined> {
  if (requiredType(file.url) === WASM) {
    const init = { cache: "only-if-cached", mode: "same-origin" } as const;
    const response = await fetch(file.url, init).catch(() => undefined);
    if (response?.ok && response.headers.get("Content-Type") === WASM) return response;
  }
  return kept(file.url);
}

type Use<T> = (response: Response) => Promise<T>;
type CacheMode = "force-cache" | "reload";

/** Hands the body to `use` as it arrives. A slow link may take its time; a silent one may not. */
export async function download<T>(
  file: RemoteFile,
  cache: CacheMode,
  use: Use<T>,
  onProgress: (bytes: number) => void = () => {},
): Promise<T> {
  const copy = cache === "reload" ? undefined : await localCopy(file);
  if (copy) {
    onProgress(file.size);
    return use(copy).catch(() => download(file, "reload", use, onProgress));
  }
  try {
    return await fromHost(file, cache, use, onProgress);
  } catch (error) {
    if (isStall(error)) throw error;
    // The HTTP cache may hold an old failure, and the twin may be missing or mangled.
    return fromHost({ ...file, gzipped: false }, "reload", use, onProgress);
  }
}

async function fromHost<T>(
  file: RemoteFile,
  cache: CacheMode,
  use: Use<T>,
  onProgress: (bytes: number) => void,
): Promise<T> {
  const abort = new AbortController();
  let timer = 0;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(new DownloadError("stalled", file.url)), STALL_MS);
  };
  async function watch({ body, headers }: Response): Promise<void> {
    let received = 0;
    const write = (chunk: Uint8Array) => {
      received += chunk.length;
      expectMore();
      onProgress(received);
    };
    await body?.pipeTo(new WritableStream({ write })).catch(() => {
      throw new DownloadError("connection", file.url);
    });
    const isPage = /html/.test(headers.get("Content-Type") ?? "") && !/\.x?html?$/i.test(file.url);
    if (received !== file.size && (!file.authored || isPage))
      throw new DownloadError("content", file.url);
  }
  try {
    expectMore();
    const response = await fetchCompressed(file, { cache, signal: abort.signal });
    // A wrong or broken body is the cause of whatever `use` makes of it, so it is told first.
    const [arrival, result] = [watch(response.clone()), use(response)];
    result.catch(() => {});
    await arrival;
    return await result;
  } catch (error) {
    abort.abort(error);
    throw abort.signal.reason;
  } finally {
    clearTimeout(timer);
  }
}
