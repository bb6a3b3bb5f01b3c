/** Tells a file that did not arrive from a fault of ours. */

import type { Failure } from "../runtime/download";
import { failureWords } from "../runtime/failure";
import { type Text, t } from "./language";

/** A DownloadError's message, which is all that is left of one that has crossed from a worker. */
const DOWNLOAD = /(https?:\S+): (connection|stalled|status|type|content)\b ?(\S*)/;
/** As Chromium and Firefox, then Safari, word a failed `import()`. */
const IMPORT = /dynamically imported module|Importing a module script/;

export function whyNotDownloaded(error: unknown): Text | undefined {
  const [, url = "", cause, detail = ""] = DOWNLOAD.exec(String(error)) ?? [];
  if (!cause && !IMPORT.test(String(error))) return undefined;
  const { en, ko } = failureWords({ cause: cause ?? "connection", url, detail } as Failure);
  return t(
    `A part of the site did not load. ${en} Your work is untouched. If it happens again, reload the page.`,
    `사이트의 일부를 불러오지 못했습니다. ${ko} 작성한 내용은 그대로 있습니다. 계속되면 페이지를 새로 고치세요.`,
  );
}
