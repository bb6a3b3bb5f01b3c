/** Inlined in the page's head, so that Python is on its way before any other script arrives. */
import { Host } from "./host.ts";
import type { RuntimeFiles } from "./supplies.ts";

declare const RUNTIME_FILES: RuntimeFiles;

declare global {
  var fencepostHost: Host;
}

const files = RUNTIME_FILES;
for (const file of Object.values(files)) file.url = new URL(file.url, location.href).href;

const bundles = new Promise<Map<unknown, string>>((resolve) => {
  const read = () => new Map(JSON.parse(document.getElementById("bundles")?.textContent ?? "[]"));
  document.addEventListener("readystatechange", () => resolve(read() as never), { once: true });
});

async function keepForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  } catch {
    // Plain HTTP, a sandboxed frame or denied storage: the site then needs the network.
  }
}

globalThis.fencepostHost = new Host(files, bundles, keepForOffline);
