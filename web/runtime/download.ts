/** Downloads that end: in the whole file, or in an error. */

export interface RemoteFile {
  url: string;
  size: number;
  /** Whether the same file lies beside it, gzipped. */
  gzipped: boolean;
}

const STALL_MS = 15_000;
const WASM = "application/wasm";
const TYPES: Record<string, string> = {
  ".wasm": WASM,
  ".js": "text/javascript",
  ".css": "text/css",
};

export class Stalled extends Error {}

export function typeOf({ url }: RemoteFile): string {
  return TYPES[url.slice(url.lastIndexOf("."))] ?? "application/octet-stream";
}

/** The file, from its gzipped twin when the host would send it uncompressed. */
export async function fetchCompressed(file: RemoteFile, init: RequestInit): Promise<Response> {
  const response = succeeded(await fetch(file.url, init));
  const headers = { "Content-Type": typeOf(file) };
  if (!file.gzipped || response.headers.has("Content-Encoding")) {
    const isTyped = response.headers.get("Content-Type") === typeOf(file);
    return isTyped ? response : new Response(response.body, { headers });
  }
  void response.body?.cancel();
  const twin = succeeded(await fetch(`${file.url}.gz`, init));
  return new Response(twin.body?.pipeThrough(new DecompressionStream("gzip")), { headers });
}

function succeeded(response: Response): Response {
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  return response;
}

/** The service worker's copy. Storage may be denied, or absent as on plain HTTP. */
export async function kept(url: string): Promise<Response | undefined> {
  try {
    return await caches.match(url);
  } catch {
    return undefined;
  }
}

/** Browsers store compiled WebAssembly with the HTTP cache's own response, so that comes first. */
async function localCopy(file: RemoteFile): Promise<Response | undefined> {
  if (typeOf(file) === WASM) {
    const init = { cache: "only-if-cached", mode: "same-origin" } as const;
    const response = await fetch(file.url, init).catch(() => undefined);
    if (response?.ok && response.headers.get("Content-Type") === WASM) return response;
  }
  return kept(file.url);
}

/** Hands the body to `use` as it arrives. A slow link may take its time; a silent one may not. */
export async function download<T>(
  file: RemoteFile,
  cache: "force-cache" | "reload",
  use: (response: Response) => Promise<T>,
  onProgress: (bytes: number) => void,
): Promise<T> {
  const copy = cache === "reload" ? undefined : await localCopy(file);
  if (copy) {
    onProgress(file.size);
    return use(copy).catch(() => download(file, "reload", use, onProgress));
  }
  const abort = new AbortController();
  let timer = 0;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(new Stalled(`${file.url} stalled.`)), STALL_MS);
  };
  async function watch({ body }: Response): Promise<void> {
    let received = 0;
    const write = (chunk: Uint8Array) => {
      received += chunk.length;
      expectMore();
      onProgress(received);
    };
    await body?.pipeTo(new WritableStream({ write }));
    if (received !== file.size) throw new Error(`${file.url} is not the expected file.`);
  }
  try {
    expectMore();
    const response = await fetchCompressed(file, { cache, signal: abort.signal });
    const [, result] = await Promise.all([watch(response.clone()), use(response)]);
    return result;
  } catch (error) {
    abort.abort(error);
    throw abort.signal.reason;
  } finally {
    clearTimeout(timer);
  }
}
