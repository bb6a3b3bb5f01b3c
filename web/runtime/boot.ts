/** Inlined in the page's head, so that Python is on its way before any other script arrives. */

import { explainBlankPage } from "./blank-page.ts";
import type { Course, RuntimeFiles } from "./calls.ts";
import { Connection } from "./connection.ts";

declare const RUNTIME_FILES: RuntimeFiles;
declare const HOST_SOURCE: string;

declare global {
  var fencepostHost: Connection;
}

const files = RUNTIME_FILES;
for (const file of Object.values(files)) file.url = new URL(file.url, location.href).href;

const course = new Promise<Course>((resolve) => {
  const read = () => ({
    bundles: JSON.parse(document.getElementById("bundles")?.textContent ?? "[]"),
    asked: new URLSearchParams(location.search).get("exercise"),
  });
  document.addEventListener("readystatechange", () => resolve(read()), { once: true });
});

let registered = false;

/** Not before Python is idle: the service worker then finds the large files downloaded. */
async function keepForOffline(): Promise<void> {
  if (registered) return;
  registered = true;
  try {
    await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  } catch {
    // Plain HTTP, a sandboxed frame or denied storage: the site then needs the network.
  }
}

const source = `const RUNTIME_FILES = ${JSON.stringify(files)};\n${HOST_SOURCE}`;
const host = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
globalThis.fencepostHost = new Connection(host, course, keepForOffline);
addEventListener(
  "error",
  ({ target }) => target instanceof HTMLScriptElement && explainBlankPage(),
  true,
);
