import { pythonLanguage } from "@codemirror/lang-python";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { type Child, fill, h } from "./dom";

/** The same classes colour the editor and code that is only shown. */
export const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "py-keyword" },
  { tag: [tags.string, tags.escape], class: "py-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "py-constant" },
  { tag: tags.comment, class: "py-comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "py-definition" },
]);

function highlighted(source: string): Child {
  const parts: Child[] = [];
  highlightCode(
    source,
    pythonLanguage.parser.parse(source),
    highlighter,
    (text, classes) => parts.push(classes ? h("span", { class: classes }, text) : text),
    () => parts.push("\n"),
  );
  return parts;
}

/** Colours the Python in an element once it is in view: parsing it all at once delays a verdict. */
export function highlightWhenSeen<T extends Element>(element: T): T {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    fill(element, highlighted(element.textContent));
  });
  observer.observe(element);
  return element;
}
