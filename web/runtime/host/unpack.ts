/** The snapshot is packed with xz, which takes a third less than gzip. Browsers cannot read it. */
import { XzReadableStream } from "xz-decompress";
import { keepWithSite, kept, type RemoteFile } from "../download.ts";

const UNPACKED = "application/x-unpacked";

function isUnpacked(response: Response | undefined): boolean {
  return response?.headers.get("Content-Type") === UNPACKED;
}

/** As it arrives. */
export function unpack(response: Response): Promise<ArrayBuffer> {
  if (!response.body || isUnpacked(response)) return response.arrayBuffer();
  return new Response(new XzReadableStream(response.body)).arrayBuffer();
}

/** In the offline copy, which spares a return visit the work. */
export async function keepUnpacked(site: string, file: RemoteFile, bytes: ArrayBuffer) {
  if (isUnpacked(await kept(file.url))) return;
  await keepWithSite(site, file, new Blob([bytes], { type: UNPACKED }));
}
