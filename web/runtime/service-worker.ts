/**
 * Keeps one whole version of the site for use with no network. The page comes from the network
 * when there is one. Every other file is named after its content, so versions cannot mix.
 */
import { fetchCompressed, kept, type RemoteFile, typeOf } from "./download.ts";

/** `fencepost build` writes this above the script. */
declare const SITE: { version: string; files: RemoteFile[] };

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
const { scope } = self.registration;
const pageKey = `${scope}?version=${SITE.version}`;
const files = SITE.files.map((file) => ({ ...file, url: scope + file.url }));
const urls = new Set(files.map((file) => file.url));
// Sites on one host share their storage, so each has a cache of its own.
const cacheName = `fencepost ${scope}`;

async function keepFile(cache: Cache, file: RemoteFile): Promise<void> {
  if (await cache.match(file.url)) return;
  for (const mode of ["force-cache", "reload"] as const) {
    const response = await fetchCompressed(file, { cache: mode }).catch(() => undefined);
    const body = await response?.blob();
    if (body?.size === file.size) {
      const headers = { "Content-Type": typeOf(file) };
      return cache.put(file.url, new Response(body, { headers }));
    }
  }
  throw new Error(`${file.url} could not be kept.`);
}

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await Promise.all(files.map((file) => keepFile(cache, file)));
  const page = await (await fetch(`${scope}index.html`, { cache: "reload" })).blob();
  if (!(await page.text()).includes(SITE.version)) throw new Error("The site is being replaced.");
  await cache.put(pageKey, new Response(page));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const request of await cache.keys()) {
    if (request.url !== pageKey && !urls.has(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

async function page(request: Request): Promise<Response> {
  const fresh = fetch(request.url, { cache: "reload", redirect: "manual" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  if (response && response.status < 500) return response;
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
