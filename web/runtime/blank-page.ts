/** What to say while the page's own script, which holds every other message, has not run. */
import type { Failure } from "./download.ts";
import { failureWords } from "./failure.ts";

const AS_FILE = {
  en: "This site cannot be opened as a file. Upload its folder to a web host, or run: fencepost serve",
  ko: "이 사이트는 파일로 열 수 없습니다. 폴더를 웹 호스팅에 올리거나 fencepost serve를 실행하세요.",
};
const NO_ORIGIN = {
  en: "This frame blocks the site's files. Open the site in its own tab, or add allow-same-origin to the frame's sandbox.",
  ko: "이 프레임이 사이트의 파일을 차단합니다. 새 탭에서 열거나, 프레임의 sandbox 속성에 allow-same-origin을 추가하세요.",
};
const SLOW = {
  en: "The page is taking long to load. You can wait, or try again. Your work is untouched.",
  ko: "페이지를 불러오는 데 오래 걸리고 있습니다. 기다리거나 다시 시도하세요. 작성한 내용은 그대로 있습니다.",
};
const PATIENCE_MS = 6_000;

const alert = Object.assign(document.createElement("div"), { role: "alert" });
let explained = false;

function show(words: { en: string; ko: string }, beforeRetry?: () => Promise<unknown>): void {
  if (document.querySelector("main")) return;
  const retry = () => Promise.resolve(beforeRetry?.()).then(() => location.reload());
  const add = <Tag extends "p" | "button">(tag: Tag, properties: object) =>
    Object.assign(document.createElement(tag), properties);
  alert.style.cssText =
    "display:grid;gap:1rem;place-content:start;justify-items:start;padding:2rem";
  alert.replaceChildren(
    ...Object.entries(words).map(([lang, textContent]) => add("p", { lang, textContent })),
    add("button", { textContent: "Retry · 다시 시도", onclick: retry }),
  );
  if (document.body) document.body.append(alert);
  else addEventListener("DOMContentLoaded", () => document.body.append(alert));
}

export function explainBlankPage(failure: Failure, beforeRetry?: () => Promise<unknown>): void {
  const { en, ko } = failureWords(failure);
  const failed = {
    en: `The page did not load. ${en} Your work is untouched.`,
    ko: `페이지를 불러오지 못했습니다. ${ko} 작성한 내용은 그대로 있습니다.`,
  };
  const isBlocked = origin === "null" && failure.cause === "connection";
  explained = true;
  show(location.protocol === "file:" ? AS_FILE : isBlocked ? NO_ORIGIN : failed, beforeRetry);
}

/** The page replaces the message if it does arrive. */
export function offerRetryWhenSlow(): void {
  setTimeout(() => explained || show(SLOW), PATIENCE_MS);
}
