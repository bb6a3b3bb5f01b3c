/** Opens a file of data: text, or a workbook, whose library is fetched when the first one comes. */

import { download, keepWithSite, type RemoteFile } from "../../runtime/download";
import { ask } from "../calls";

/** Defined by web/build/main.mjs. */
declare const WORKBOOK_LIBRARY: RemoteFile;

const ZIP = [0x50, 0x4b, 3, 4];

export async function tableText(exercise: string, field: string, payload: Uint8Array) {
  if (ZIP.every((byte, at) => payload[at] === byte)) {
    const site = new URL(".", location.href).href;
    const file = { ...WORKBOOK_LIBRARY, url: site + WORKBOOK_LIBRARY.url };
    const library = await download(file, "force-cache", (response) => response.blob());
    await keepWithSite(site, file, library);
    await ask({ op: "add_library" }, { payload: new Uint8Array(await library.arrayBuffer()) });
  }
  return ask<string>({ op: "file", exercise, field }, { payload });
}
