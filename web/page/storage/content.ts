/** What a draft or a version holds: the text of each of a pane's boxes. */

export interface Content {
  /** The pane's main box. Empty for a project, whose code is all in `files`. */
  text: string;
  /** Further boxes, by name. */
  options?: Record<string, string>;
  /** By path. */
  files?: Record<string, string>;
}

const BLOCK = 4096;
const SYLLABLE = /^\p{Script=Hangul}$/u;
const NEXT_SYLLABLES = /^\p{Script=Hangul}{1,2}$/u;

function isTexts(texts: unknown): boolean {
  if (texts === undefined) return true;
  if (typeof texts !== "object" || texts === null) return false;
  return Object.values(texts).every((text) => typeof text === "string");
}

export function isContent(value: unknown): value is Content {
  const { text, options, files } = (value ?? {}) as Partial<Content>;
  return typeof text === "string" && isTexts(options) && isTexts(files);
}

/** The text of each box by its name. The main box has none. */
export function boxesOf({ text, options, files }: Content): Map<string, string> {
  return new Map([["", text], ...Object.entries(options ?? {}), ...Object.entries(files ?? {})]);
}

export function sizeOf(content: Content): number {
  return [...boxesOf(content).values()].reduce((sum, text) => sum + text.length, 0);
}

export function isBlank(content: Content): boolean {
  return ![...boxesOf(content).values()].some((text) => /\S/.test(text));
}

function besideText(content: Content): string {
  return JSON.stringify({ ...content, text: "" });
}

export function isSame(one: Content, other: Content): boolean {
  return one.text === other.text && besideText(one) === besideText(other);
}

/** Synchronous, unlike the browser's own digests, so a version is written before what replaces it. */
export function fingerprint(content: Content): string {
  let [first, second] = [0x811c9dc5, 0x9e3779b9];
  for (const text of [content.text, besideText(content)]) {
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      first = Math.imul(first ^ code, 0x01000193);
      second = Math.imul(second ^ code, 0x5bd1e995);
      second ^= second >>> 15;
    }
  }
  return [first, second].map((half) => (half >>> 0).toString(36)).join("-");
}

/** How many characters agree, up to `most`. Whole blocks first, as data can run to megabytes. */
function agreeing(most: number, agree: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const step of [BLOCK, 1]) {
    while (length + step <= most && agree(length, length + step)) length += step;
  }
  return length;
}

/** What is left of two texts without the start and the end that they share. */
function difference(before: string, after: string): { gone: string; come: string } {
  const shorter = Math.min(before.length, after.length);
  const start = agreeing(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const end = agreeing(shorter - start, (from, to) => {
    const fromEnd = (text: string) => text.slice(text.length - to, text.length - from);
    return fromEnd(before) === fromEnd(after);
  });
  return {
    gone: before.slice(start, before.length - end),
    come: after.slice(start, after.length - end),
  };
}

function differences(before: Content, after: Content) {
  const [old, now] = [boxesOf(before), boxesOf(after)];
  const names = [...new Set([...old.keys(), ...now.keys()])];
  return names
    .filter((name) => old.get(name) !== now.get(name))
    .map((name) => difference(old.get(name) ?? "", now.get(name) ?? ""));
}

/** What an edit did to the boxes, spaces aside. */
export function effectOf(before: Content, after: Content): { deletes: boolean; adds: boolean } {
  const changes = differences(before, after);
  // Each key of a Hangul syllable replaces what the last one made: ㅎ, 하, 한, 하나.
  const isComposing = (gone: string, come: string) =>
    SYLLABLE.test(gone) && NEXT_SYLLABLES.test(come);
  return {
    deletes: changes.some(({ gone, come }) => /\S/.test(gone) && !isComposing(gone, come)),
    adds: changes.some(({ come }) => /\S/.test(come)),
  };
}
