import { button, goTo, h, icon } from "./dom";
import { language, setLanguage, type Text, t } from "./language";
import { courseBar } from "./navigation";
import { offlineStatus } from "./offline";
import { preference } from "./storage/records";

function languageSwitch(): HTMLElement {
  const swap = () => setLanguage(language() === "en" ? "ko" : "en");
  return button(t("한국어", "English"), swap, { class: "quiet", lang: t("ko", "en") });
}

/** Follows the system until it is pressed, and again once it is pressed back. */
function themeSwitch(): HTMLElement {
  const saved = preference("theme");
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (prefersDark.matches ? "dark" : "light");
  const isDark = () => (root.dataset.theme || system()) === "dark";
  const show = () => element.setAttribute("aria-pressed", String(isDark()));

  function toggle(): void {
    const theme = isDark() ? "light" : "dark";
    root.dataset.theme = theme === system() ? "" : theme;
    saved.set(root.dataset.theme);
    show();
  }

  const label = t("Dark theme", "어두운 화면");
  const element = button(icon("theme"), toggle, {
    class: "quiet",
    "aria-label": label,
    title: label,
  });
  root.dataset.theme = saved.get() ?? "";
  prefersDark.addEventListener("change", show);
  show();
  return element;
}

export function header(status: HTMLElement): HTMLElement {
  return h(
    "header",
    { class: "top" },
    h("span", { class: "brand" }, icon("fence"), "Fencepost"),
    courseBar(),
    status,
    offlineStatus(),
    h("div", { class: "tools" }, languageSwitch(), themeSwitch()),
  );
}

/** Skip links on a wide screen; a bar that stays in view on a narrow one. */
export function jumpLinks(lesson: HTMLElement, code: HTMLElement, data?: HTMLElement): HTMLElement {
  let readUpTo = 0;

  function link(label: Text, target: HTMLElement): HTMLElement {
    const element = h("a", { href: `#${target.id}` }, label);
    element.addEventListener("click", (event) => {
      event.preventDefault();
      const reading = lesson.getBoundingClientRect().bottom > innerHeight / 2;
      if (reading) readUpTo = target === lesson ? 0 : scrollY;
      goTo(target);
      if (target === lesson) scrollTo(0, readUpTo);
    });
    return element;
  }

  return h(
    "nav",
    { class: "jump", "aria-label": t("On this page", "바로 가기") },
    link(t("Lesson", "수업"), lesson),
    link(t("Code", "코드"), code),
    data && link(t("Data", "데이터"), data),
  );
}
