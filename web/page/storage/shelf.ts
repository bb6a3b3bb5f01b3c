/**
 * Keeps content of any size. Short content is written before the call returns, so it survives a
 * reload at any moment. Long content goes to IndexedDB, where it cannot crowd the short out.
 */

import { createStore, del, get, set } from "idb-keyval";
import { keyOf, readRecord, writeRecord } from "./records";

export interface Content {
  text: string;
}

interface Entry<T> {
  /** Differs for each write, so that a tab can tell another's write from its own. */
  revision: string;
  content: T | "long";
}

const LONG = 50_000;

/** Opens the database on first use. */
const store = createStore("fencepost", "drafts");

/** Where IndexedDB is denied, opening it throws; here that becomes a rejection. */
async function attempt<T>(operation: () => Promise<T>): Promise<T> {
  return operation();
}

export function uniqueName(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function isLong(name: string): boolean {
  return readRecord<Entry<unknown>>(name)?.content === "long";
}

/** Calls back at once for short content, and with undefined when it cannot be read. */
export function take<T extends Content>(name: string, use: (content: T | undefined) => void): void {
  const content = readRecord<Entry<T>>(name)?.content;
  if (content !== "long") {
    use(typeof content?.text === "string" ? content : undefined);
    return;
  }
  attempt(() => get<T>(keyOf(name), store)).then(use, () => use(undefined));
}

/** Whether it was kept: known at once for short content. */
export function put(name: string, content: Content): boolean | Promise<boolean> {
  const revision = uniqueName();
  if (content.text.length + JSON.stringify({ ...content, text: "" }).length <= LONG) {
    return overwrite(name, { revision, content });
  }
  return attempt(() => set(keyOf(name), content, store))
    .then(() => writeRecord(name, { revision, content: "long" }))
    .catch(() => false);
}

export function discard(name: string): void {
  overwrite(name, undefined);
}

function overwrite(name: string, entry: Entry<Content> | undefined): boolean {
  const wasLong = isLong(name);
  const written = writeRecord(name, entry);
  if (wasLong && written) {
    // A copy that cannot be deleted only takes up room.
    attempt(() => del(keyOf(name), store)).catch(() => {});
  }
  return written;
}
