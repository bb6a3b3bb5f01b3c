import { type Text, translate, type Words } from "./language";

/** Words always become text nodes, never markup. */
export type Child = Node | Words | false | null | undefined | Child[];
type Attributes = Record<string, Words | number | boolean | undefined>;

function plainNode<T extends Node>(node: T, text: Text): T {
  return translate(node, text, (words) => {
    node.nodeValue = words;
  });
}

/** Messages mark code with backticks. */
function messageNode(text: Text): Node {
  if (!`${text.en}${text.ko}`.includes("`")) return plainNode(document.createTextNode(""), text);
  const span = h("span");
  return translate(span, text, (words) => {
    const parts = words.split(/`([^`]+)`/);
    fill(span, ...parts.map((part, index) => (index % 2 ? h("code", {}, part) : part)));
  });
}

function nodes(child: Child): Node[] {
  if (!child) return [];
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (typeof child === "string") return [document.createTextNode(child)];
  return [child instanceof Node ? child : messageNode(child)];
}

function build<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "object") {
      element.setAttributeNode(plainNode(document.createAttribute(name), value));
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

export function button(
  label: Child,
  action: () => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => action());
  return element;
}

export function fold(summary: Child, body: Child, attributes: Attributes = {}): HTMLDetailsElement {
  return h(
    "details",
    attributes,
    h("summary", {}, summary),
    h("div", { class: "stack folded" }, body),
  );
}

export function labelled(label: Words, control: HTMLElement): HTMLElement {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** Preformatted text. It may scroll, so the keyboard must be able to reach it. */
export function pre(...children: Child[]): HTMLElement {
  return h("pre", { tabindex: 0 }, children);
}

export function forScreenReaders(words: Words): HTMLElement {
  return h("span", { class: "unseen" }, words);
}

/** Scrolls to an element and moves the focus there. */
export function goTo(element: HTMLElement): void {
  if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "start" });
}

/** Resolves once the page has been drawn. */
export function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** A control that moves between its press and its release loses the click. */
export async function nothingPressed(): Promise<void> {
  while (document.querySelector(":is(a, button, summary):active")) {
    await new Promise(requestAnimationFrame);
  }
}

const ICONS = {
  fence: "M5 5v14M12 5v14M19 5v14M5 9.5h14M5 15h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  alert: "M12 5v9M12 19v.01",
  dash: "M7 12h10",
  play: "M8 5.5v13l10-6.5z",
  stop: "M7 7h10v10H7z",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  open: "M4 19V6h6l2 2.5h8V19z",
  reset: "M5 5v5h5M5.5 10a7 7 0 1 1 .3 5.5",
  book: "M12 7c-2-1.5-5-2-8-2v13c3 0 6 .5 8 2 2-1.5 5-2 8-2V5c-3 0-6 .5-8 2v13",
  clock: "M12 8v4.5l3 1.5M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16z",
  list: "M4 7h16M4 12h16M4 17h16",
  left: "M14.5 6l-6 6 6 6",
  right: "M9.5 6l6 6-6 6",
  theme: "M12 4a8 8 0 1 0 8 9 6.5 6.5 0 0 1-8-9z",
};
export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}
