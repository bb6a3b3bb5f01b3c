/** What to say when the page's own script, which holds every other message, did not load. */

const WORDS = {
  network: {
    en: "The page did not load. Check your connection and try again. Your work is untouched.",
    ko: "페이지를 불러오지 못했습니다. 인터넷 연결을 확인하고 다시 시도하세요. 작성한 내용은 그대로 있습니다.",
  },
  file: {
    en: "This site cannot be opened as a file. Upload its folder to a web host, or run: fencepost serve",
    ko: "이 사이트는 파일로 열 수 없습니다. 폴더를 웹 호스팅에 올리거나 fencepost serve를 실행하세요.",
  },
  sandbox: {
    en: "This frame blocks the site's files. Open the site in its own tab, or add allow-same-origin to the frame's sandbox.",
    ko: "이 프레임이 사이트의 파일을 차단합니다. 새 탭에서 열거나, 프레임의 sandbox 속성에 allow-same-origin을 추가하세요.",
  },
};

export function explainBlankPage(): void {
  const isFile = location.protocol === "file:";
  const words = WORDS[isFile ? "file" : origin === "null" ? "sandbox" : "network"];
  const add = <Tag extends "p" | "button">(tag: Tag, properties: object) =>
    Object.assign(document.createElement(tag), properties);
  const alert = document.createElement("div");
  alert.role = "alert";
  alert.style.padding = "2rem";
  alert.append(
    ...Object.entries(words).map(([lang, textContent]) => add("p", { lang, textContent })),
    add("button", { textContent: "Retry · 다시 시도", onclick: () => location.reload() }),
  );
  document.body.append(alert);
}
