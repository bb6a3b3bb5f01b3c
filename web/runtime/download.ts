/** Downloads that end: in the whole file, or in an error. */

export interface RemoteFile {
  url: string;
  size: number;
  /** Whether the same file lies beside it, gzipped. */
  gzipped: boolean;
}

const STALL_MS = 15_000;
const TYPES: Record<string, string> = {
  ".wasm": "application/wasm",
  ".js": "text/javascript",
  ".css": "text/css",
};

export class Stalled extends Error {}

/** The file, from its gzipped twin when the host would send it uncompressed. */
export async function fetchCompressed(file: RemoteFile, init: RequestInit): Promise<Response> {
  const response = succeeded(await fetch(file.url, init));
  if (!file.gzipped || response.headers.has("Content-Encoding")) {
    return response;
  }
  void response.body?.cancel();
  const twin = succeeded(await fetch(`${file.url}.gz`, init));
  const body = twin.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": typeOf(file) } });
}

/** The service worker's copy. Storage may be denied, or absent as on plain HTTP. */
export async function kept(url: string): Promise<Response | undefined> {
  try {
    return await caches.match(url);
  } catch {
    return undefined;
  }
}

function succeeded(response: Response): Response {
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  return response;
}

export function typeOf({ url }: RemoteFile): string {
  return TYPES[url.slice(url.lastIndexOf("."))] ?? "application/octet-stream";
}

/** Hands the body to `use` as it arrives. A slow link may take its time; a silent one may not. */
export async function download<T>(
  file: RemoteFile,
  cache: RequestCache,
  use: (response: Response) => Promise<T>,
  onProgress: (bytes: number) => void = () => {},
): Promise<T> {
  const copy = cache === "reload" ? undefined : await kept(file.url);
  if (copy) {
    onProgress(file.size);
    return use(copy);
  }
  const abort = new AbortController();
  let received = 0;
  let timer = 0;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(new Stalled(`${file.url} stalled.`)), STALL_MS);
  };
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      received += chunk.length;
      expectMore();
      onProgress(received);
      stream.enqueue(chunk);
    },
    flush() {
      if (received !== file.size) throw new Error(`${file.url} is not the expected file.`);
    },
  });
  try {
    expectMore();
    const response = await fetchCompressed(file, { cache, signal: abort.signal });
    const headers = { "Content-Type": typeOf(file) };
    return await use(new Response(response.body?.pipeThrough(counter), { headers }));
  } catch (error) {
    throw abort.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
  }
}
