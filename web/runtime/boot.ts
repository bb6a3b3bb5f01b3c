/** Inlined in the page's head, so that Python and the lesson are on their way before any script. */

import { explainBlankPage, offerRetryWhenSlow } from "./blank-page.ts";
import type { Bundles, RuntimeFiles } from "./calls.ts";
import { Connection } from "./connection.ts";
import { course, shown } from "./course.ts";
import { DownloadError, download, type RemoteFile } from "./download.ts";
import { whyRefused } from "./failure.ts";

declare const RUNTIME_FILES: RuntimeFiles;
declare const HOST_SOURCE: string;
declare const STYLES: string;

declare global {
  var fencepostHost: Connection;
  /** The shown exercise's content, once the styles are here too. On a failure it stays pending. */
  var fencepostExercise: Promise<unknown>;
}

function absolute(file: RemoteFile): RemoteFile {
  return { ...file, url: new URL(file.url, location.href).href };
}

function startHost(): Connection {
  const files = Object.entries(RUNTIME_FILES).map(([name, file]) => [name, absolute(file)]);
  const bundles: Bundles = {
    files: course.exercises.map(({ id, bundle }) => [id, absolute(bundle)]),
    shown: shown.id,
  };
  const source = [
    `const RUNTIME_FILES = ${JSON.stringify(Object.fromEntries(files))};`,
    `const BUNDLES = ${JSON.stringify(bundles)};`,
    HOST_SOURCE,
  ].join("\n");
  return new Connection(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

/** A stylesheet in the markup would keep the page blank for as long as it stalls. */
function loadStyles(): Promise<unknown> {
  return new Promise((onload) => {
    const link = { rel: "stylesheet", href: STYLES, fetchPriority: "high", onload };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}

function loadExercise(): Promise<unknown> {
  const file = absolute(shown.page);
  return new Promise((resolve) => {
    download(file, "force-cache", (body) => body.json()).then(resolve, (error) => {
      const known = error instanceof DownloadError ? error : new DownloadError("content", file.url);
      explainBlankPage(known.failure);
    });
  });
}

globalThis.fencepostHost = startHost();
globalThis.fencepostExercise = Promise.all([loadExercise(), loadStyles()]).then(([shown]) => shown);
offerRetryWhenSlow();
addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLScriptElement) whyRefused(target.src).then(explainBlankPage);
    if (target instanceof HTMLLinkElement) whyRefused(target.href).then(explainBlankPage);
  },
  true,
);
