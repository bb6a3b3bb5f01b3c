/** Why a file did not arrive, in words. The page's head uses them when the page itself did not. */
import { type DownloadError, type Failure, fetchWhole, requiredType } from "./download.ts";

const PATIENCE_MS = 5_000;

export function failureWords({ cause, url, detail }: Failure): { en: string; ko: string } {
  const name = url.replace(new URL(".", location.href).href, "");
  switch (cause) {
    case "connection":
      return {
        en: "Check your connection and try again.",
        ko: "인터넷 연결을 확인하고 다시 시도하세요.",
      };
    case "stalled":
      return {
        en: `The download of ${name} has stalled. Check your connection and try again.`,
        ko: `${name} 내려받기가 멈췄습니다. 인터넷 연결을 확인하고 다시 시도하세요.`,
      };
    case "status":
      return {
        en: `The site's host answered with error ${detail} for ${name}. Try again; if that fails, tell your teacher.`,
        ko: `사이트의 서버가 ${name} 요청에 ${detail} 오류로 응답했습니다. 다시 시도해도 안 되면 선생님께 알려 주세요.`,
      };
    case "type":
      return {
        en: `The site's host sends ${name} with the MIME type “${detail}”, and browsers need ${requiredType(url)}. Tell your teacher.`,
        ko: `사이트의 서버가 ${name} 파일을 “${detail}” MIME 타입으로 보냅니다. 브라우저에는 ${requiredType(url)} 타입이 필요합니다. 선생님께 알려 주세요.`,
      };
    case "content":
      return {
        en: `The site's host sent something else in place of ${name}, perhaps a login page. Sign in and try again, or tell your teacher.`,
        ko: `사이트의 서버가 ${name} 대신 다른 내용을 보냈습니다. 로그인 페이지일 수 있으니 로그인한 뒤 다시 시도하거나 선생님께 알려 주세요.`,
      };
  }
}

/** Asks past the HTTP cache, which also rids that of a wrong answer. */
async function faultOf(url: string): Promise<Failure | undefined> {
  try {
    const response = await fetchWhole(url, {
      cache: "reload",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const [type = ""] = (response.headers.get("Content-Type") ?? "").split(";");
    await response.blob().catch(() => {});
    return /(java|ecma)script$/.test(type) ? undefined : { cause: "type", url, detail: type };
  } catch (error) {
    return (error as DownloadError).failure;
  }
}

/** A script that fails gives no reason, so the host is asked again for it and for what it imports. */
export async function whyRefused({ src }: HTMLScriptElement): Promise<Failure> {
  const imported = document.querySelectorAll<HTMLLinkElement>("link[rel=modulepreload]");
  const faults = await Promise.all([src, ...[...imported].map(({ href }) => href)].map(faultOf));
  return faults.find(Boolean) ?? { cause: "connection", url: src, detail: "" };
}
