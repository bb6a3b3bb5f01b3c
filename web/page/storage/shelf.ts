/**
 * Keeps content of any size. Short content is written before the call returns, so it survives a
 * reload at any moment. Long content goes to IndexedDB, where it cannot crowd the short out.
 */

import { createStore, del, get, set } from "idb-keyval";
import { type Content, isContent, sizeOf } from "./content";
import { keyOf, readRecord, SITE, writeRecord } from "./records";

/** What is known about content without reading it. */
export interface Label {
  /** An example or the starter, left as it came, is borrowed: replacing it loses nothing. */
  origin: "typed" | "opened" | "borrowed";
  /** When it was last changed or submitted. 0 where that was not recorded. */
  time: number;
  /** When it joined the history, and why. */
  kept?: number;
  /** Something took its place at a stroke, so Undo offers it. */
  replaced?: boolean;
  submitted?: boolean;
  score?: number;
  maxScore?: number;
  passed?: boolean;
  /** In characters, if the content is long. */
  size?: number;
}

export interface Saved<T> {
  content: T;
  label: Label;
}

interface Entry<T> {
  /** Differs for each write, so that a tab can tell another's write from its own. */
  revision: string;
  content: T | "long";
  label?: Label;
}

/** Known at once for short content. */
export type Soon<T> = T | Promise<T>;

export function andThen<T, U>(value: Soon<T>, next: (value: T) => Soon<U>): Soon<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

export const LONG = 50_000;
/** Content with no label may be anything, so it is treated as the learner's own. */
const UNLABELLED: Label = { origin: "typed", time: 0, replaced: true };

/** Opens the database on first use. */
const store = createStore("fencepost", "drafts");

/** Where IndexedDB is denied, opening it throws; here that becomes a rejection. */
async function attempt<T>(operation: () => Promise<T>): Promise<T> {
  return operation();
}

export function labelOf(name: string, site = SITE): Label | undefined {
  const entry = readRecord<Entry<unknown>>(name, site);
  return entry?.content ? (entry.label ?? UNLABELLED) : undefined;
}

/** Undefined when it is absent or cannot be read. */
export function take<T extends Content>(name: string, site = SITE): Soon<Saved<T> | undefined> {
  const { content, label = UNLABELLED } = readRecord<Entry<T>>(name, site) ?? {};
  const saved = (content?: T) => (isContent(content) ? { content, label } : undefined);
  if (content !== "long") return saved(content);
  return attempt(() => get<T>(keyOf(name, site), store)).then(saved, () => undefined);
}

/** Whether it was kept. */
export function put(name: string, { content, label }: Saved<Content>, long = LONG): Soon<boolean> {
  const revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
  if (sizeOf(content) <= long) {
    return overwrite(name, { revision, content, label });
  }
  return attempt(() => set(keyOf(name), content, store))
    .then(() => writeRecord(name, { revision, content: "long", label }))
    .catch(() => false);
}

export function discard(name: string, site = SITE): void {
  overwrite(name, undefined, site);
}

function overwrite(name: string, entry: Entry<Content> | undefined, site = SITE): boolean {
  const wasLong = readRecord<Entry<unknown>>(name, site)?.content === "long";
  const written = writeRecord(name, entry, site);
  if (wasLong && written) {
    // A copy that cannot be deleted only takes up room.
    attempt(() => del(keyOf(name, site), store)).catch(() => {});
  }
  return written;
}
