/**
 * Keeps one whole version of the site for use with no network. The page comes from the network
 * when there is one. Every other file is named after its content, so versions cannot mix.
 */
import { download, fetchWhole, kept, type RemoteFile } from "./download.ts";
import { cacheNameOf, keptPageKey, lastingPath } from "./site-address.ts";

/** Written above the script by fencepost/site/contents.py. `live` is set by `fencepost serve`. */
declare const SITE: { version: string; files: RemoteFile[]; live: boolean };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const PATIENCE_MS = 6_000;
/** Leaves the page some of the browser's six connections to a host. */
const AT_ONCE = 4;
const { scope } = self.registration;
const pageKey = keptPageKey(scope, SITE.version);
const files = SITE.files.map((file) => ({ ...file, url: scope + file.url }));
const urls = new Set(files.map((file) => file.url));
const cacheName = cacheNameOf(scope);

async function keepFile(cache: Cache, file: RemoteFile): Promise<void> {
  const body = await download(file, "force-cache", (response) => response.blob());
  await cache.put(file.url, new Response(body));
}

/** What a failed try has kept stays, so the next one fetches only the rest. */
async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const missing = files.filter(({ url, onDemand }) => !held.has(url) && !onDemand);
  async function keepTheRest(): Promise<void> {
    for (let file = missing.shift(); file; file = missing.shift()) await keepFile(cache, file);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, keepTheRest));
  const page = await (await fetchWhole(`${scope}index.html`, { cache: "reload" })).text();
  if (!page.includes(SITE.version)) throw new Error("The site is being replaced.");
  await cache.put(
    pageKey,
    new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }),
  );
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const request of await cache.keys()) {
    if (request.url !== pageKey && !urls.has(request.url)) await cache.delete(request);
  }
  // Moodle would leave a whole copy behind at each of the site's earlier addresses.
  for (const name of await caches.keys()) {
    if (name !== cacheName && lastingPath(name) === lastingPath(cacheName))
      await caches.delete(name);
  }
  await self.clients.claim();
}

async function page(request: Request): Promise<Response> {
  const fresh = fetch(request.url, { cache: "reload", redirect: "manual" });
  // An author waits for the edit, or for the error in it: an old page would hide both.
  const late = new Promise<undefined>((resolve) => SITE.live || setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  if (response && (SITE.live || response.status < 500)) return response;
  return (await kept(pageKey)) ?? fresh;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET" || request.cache === "only-if-cached") return;
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(address)) {
    event.respondWith(page(request));
  } else if (urls.has(address)) {
    event.respondWith(kept(address).then((response) => response ?? fetch(request)));
  }
});
