import { shown } from "../runtime/course";
import type { Exercise } from "./catalog";
import { type Child, fill, fold, goTo, h, icon } from "./dom";
import { type Lang, language, onLanguage, say, type Text, t } from "./language";
import { loadMathsStyles } from "./maths";
import { neighbours } from "./navigation";
import { notice, retryButton } from "./notices";
import { retryAll, whenRetried } from "./retry";
import { makeRunnable } from "./step";
import { highlightWhenSeen } from "./syntax";

/** As in fencepost/exercise/lesson.py. */
const ANCHOR_PREFIX = "lesson-";
const ONE_LANGUAGE = t("This lesson is in Korean only.", "이 수업은 영어로만 제공됩니다.");
const LICENCES = t("Open-source licences", "오픈 소스 라이선스");
const NO_PICTURE = t("A picture did not load.", "그림을 불러오지 못했습니다.");
const FEW_SECTIONS = 4;

/** With its formulas, which as text would run together. */
function wordsOf(heading: Element): Child {
  return [...heading.childNodes].map((node) =>
    node instanceof Element && node.querySelector("math") ? node.cloneNode(true) : node.textContent,
  );
}

function offerRetry(picture: HTMLImageElement): void {
  const trouble = notice("warn", NO_PICTURE, retryButton(retryAll));
  (picture.closest("a") ?? picture).after(trouble);
  whenRetried(() => {
    trouble.remove();
    picture.setAttribute("src", picture.src);
  });
}

function addContents(body: HTMLElement): void {
  const headings = [...body.querySelectorAll("h2[id]")];
  if (headings.length <= FEW_SECTIONS) return;
  const links = headings.map((heading) =>
    h("li", {}, h("a", { href: `#${heading.id}` }, wordsOf(heading))),
  );
  headings[0]?.before(fold(t("Contents", "차례"), h("ol", {}, links), { class: "contents" }));
}

function render(exercise: Exercise, lang: Lang): HTMLElement {
  const other = lang === "en" ? "ko" : "en";
  const written = exercise.lessons[lang] === undefined ? other : lang;
  const body = h("div", { class: "prose", lang: written });
  // Made by Python, from Markdown with raw HTML off.
  body.innerHTML = exercise.lessons[written] ?? "";
  if (!body.querySelector("h1")) body.prepend(h("h1", {}, say(exercise.title, written)));
  if (written !== lang) body.prepend(h("p", { class: "faint", lang }, ONE_LANGUAGE));
  for (const code of body.querySelectorAll("code.language-python")) highlightWhenSeen(code);
  for (const block of body.querySelectorAll<HTMLElement>("pre, table, .math.block"))
    block.tabIndex = 0;
  for (const code of body.querySelectorAll('[data-step="code"]')) makeRunnable(code);
  for (const picture of body.querySelectorAll("img"))
    picture.addEventListener("error", () => offerRetry(picture));
  if (body.querySelector("math")) loadMathsStyles(shown);
  addContents(body);
  return body;
}

export class Lesson {
  readonly element = h("article", { id: "lesson", tabindex: 0, "aria-label": t("Lesson", "수업") });
  /** Kept, so that an edited step survives a look at the other language. */
  private readonly bodies: Partial<Record<Lang, HTMLElement>> = {};

  constructor(private readonly exercise: Exercise) {
    this.show();
    onLanguage(() => {
      const above = [...this.element.querySelectorAll("h2[id]")].findLast(
        (heading) => heading.getBoundingClientRect().top < innerHeight / 4,
      );
      this.show();
      if (above) document.getElementById(above.id)?.scrollIntoView();
    });
  }

  /** A link to a section, or just its title where the lesson has no such section. */
  link(anchor: string, title: Text): Child {
    const id = ANCHOR_PREFIX + anchor;
    if (!document.getElementById(id)) return title;
    const link = h("a", { href: `#${id}`, class: "to-lesson" }, icon("book"), title);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      const heading = document.getElementById(id);
      if (!heading) return;
      this.element.querySelector(".pointed")?.classList.remove("pointed");
      heading.classList.add("pointed");
      goTo(heading);
    });
    return link;
  }

  private show(): void {
    const lang = language();
    this.bodies[lang] ??= render(this.exercise, lang);
    const licences = h("a", { href: "licences.txt", target: "_blank" }, LICENCES);
    fill(this.element, this.bodies[lang], h("footer", { class: "faint" }, neighbours(), licences));
  }
}
