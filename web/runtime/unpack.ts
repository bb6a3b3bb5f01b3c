/** The snapshot is packed with xz, which takes a third less than gzip. Browsers cannot read it. */
import { XzReadableStream } from "xz-decompress";

/** The type of the service worker's copy, which spares a return visit the unpacking. */
const UNPACKED = "application/x-unpacked";

export function unpacked(response: Response): Response {
  if (!response.body || response.headers.get("Content-Type") === UNPACKED) return response;
  const headers = { "Content-Type": UNPACKED };
  return new Response(new XzReadableStream(response.body), { headers });
}
