/** Inlined in the page's head, so that Python and the lesson are on their way before any script. */

import { explainBlankPage, offerRetryWhenSlow } from "./blank-page.ts";
import type { Bundles, RuntimeFiles } from "./calls.ts";
import { Connection } from "./connection.ts";
import { course, shown } from "./course.ts";
import { DownloadError, download, type RemoteFile } from "./download.ts";
import { whyRefused } from "./failure.ts";

declare const RUNTIME_FILES: RuntimeFiles;
declare const HOST_SOURCE: string;
declare const STYLES: RemoteFile;

declare global {
  var fencepostHost: Connection;
  /** The shown exercise's content, once the styles are here too. */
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
    libraries: shown.libraries,
  };
  const source = [
    `const RUNTIME_FILES = ${JSON.stringify(Object.fromEntries(files))};`,
    `const BUNDLES = ${JSON.stringify(bundles)};`,
    HOST_SOURCE,
  ].join("\n");
  return new Connection(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

/** On a failure it says why, and stays pending. */
function load<T>(part: RemoteFile, use: (body: Response) => Promise<T>): Promise<T> {
  const file = absolute(part);
  return new Promise((resolve) => {
    download(file, "force-cache", use).then(resolve, (error) => {
      const known = error instanceof DownloadError ? error : new DownloadError("content", file.url);
      explainBlankPage(known.failure);
    });
  });
}

/** A `<link>` would keep the page blank while it stalls, and be ignored under a wrong MIME type. */
async function loadStyles(): Promise<void> {
  const textContent = await load(STYLES, (body) => body.text());
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
}

globalThis.fencepostHost = startHost();
globalThis.fencepostExercise = Promise.all([
  load(shown.page, (body) => body.json()),
  loadStyles(),
]).then(([exercise]) => exercise);
offerRetryWhenSlow();
addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLScriptElement)) return;
    // A reload alone would take a wrong answer from the HTTP cache again.
    const askAgain = () => whyRefused(target);
    askAgain().then((failure) => explainBlankPage(failure, askAgain));
  },
  true,
);
