import { preference } from "./storage/records";

export type Lang = "en" | "ko";
export type Text = Record<Lang, string>;
/** A plain string reads the same in both languages. */
export type Words = Text | string;

const saved = preference("lang");
/** Each node keeps its own rewrite alive, and the set finds them all, in the page or not. */
const rewriteOf = new WeakMap<Node, () => void>();
const rewrites = new Set<WeakRef<() => void>>();
const cleanUp = new FinalizationRegistry<WeakRef<() => void>>((gone) => rewrites.delete(gone));
const listeners: (() => void)[] = [];

function firstLanguage(): Lang {
  const asked = new URLSearchParams(location.search).get("lang");
  const wishes = [asked, saved.get(), ...navigator.languages].map((tag) =>
    tag?.toLowerCase().split("-", 1).join(),
  );
  return wishes.find((wish) => wish === "en" || wish === "ko") ?? "en";
}

document.documentElement.lang = firstLanguage();

export function language(): Lang {
  return document.documentElement.lang === "ko" ? "ko" : "en";
}

export function t(en: string, ko: string): Text {
  return { en, ko };
}

export function inBoth(make: (lang: Lang) => string): Text {
  return t(make("en"), make("ko"));
}

export function say(words: Words, lang = language()): string {
  return typeof words === "string" ? words : words[lang];
}

export function count(number: number): string {
  return number.toLocaleString("en");
}

/** Fills a node, and again on each switch of language for as long as it exists. */
export function translate<T extends Node>(node: T, text: Text, write: (words: string) => void): T {
  const rewrite = () => write(say(text));
  const reference = new WeakRef(rewrite);
  rewriteOf.set(node, rewrite);
  rewrites.add(reference);
  cleanUp.register(rewrite, reference);
  rewrite();
  return node;
}

export function onLanguage(listener: () => void): void {
  listeners.push(listener);
}

/** Swaps the words in place, so open folds, hints and the focus all stay. */
export function setLanguage(lang: Lang): void {
  document.documentElement.lang = lang;
  saved.set(lang);
  const address = new URL(location.href);
  address.searchParams.set("lang", lang);
  history.replaceState(null, "", address);
  for (const listener of listeners) listener();
  for (const reference of rewrites) reference.deref()?.();
}
