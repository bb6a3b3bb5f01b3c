/** Versioned records in localStorage, apart for each site on a host. */

import { lastingPath } from "../../runtime/site-address";

const VERSION = 1;
const KEY = /^fencepost:(.*?\/):(.+)$/s;
export const SITE = lastingPath(new URL(".", location.href).pathname);

export function keyOf(name: string, site = SITE): string {
  return `fencepost:${site}:${name}`;
}

/** The record as it is stored, whatever its version. Null when absent or storage is denied. */
export function rawRecord(name: string, site = SITE): string | null {
  try {
    return localStorage.getItem(keyOf(name, site));
  } catch {
    return null;
  }
}

function parsed<T>(name: string, site = SITE): { version?: unknown; value?: T } {
  try {
    return JSON.parse(rawRecord(name, site) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

export function readRecord<T>(name: string, site = SITE): T | undefined {
  const { version, value } = parsed<T>(name, site);
  return version === VERSION ? value : undefined;
}

/** Written by another release of the page, which can still read it. */
export function isInAnotherFormat(name: string): boolean {
  const { version = VERSION } = parsed(name);
  return version !== VERSION;
}

/** False when storage is denied or full. Undefined removes the record. */
export function writeRecord(name: string, value: unknown, site = SITE): boolean {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name, site));
    else localStorage.setItem(keyOf(name, site), JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    return false;
  }
}

/** Of every site on this host. */
export function allRecords(): { site: string; name: string }[] {
  try {
    return Object.keys(localStorage).flatMap((key) => {
      const [, site, name] = KEY.exec(key) ?? [];
      return site && name ? [{ site, name }] : [];
    });
  } catch {
    return [];
  }
}

export function recordNames(start: string, ofSite = SITE): string[] {
  return allRecords()
    .filter(({ site, name }) => site === ofSite && name.startsWith(start))
    .map(({ name }) => name);
}

export function charactersStored(): number {
  return allRecords().reduce(
    (sum, { site, name }) => sum + (rawRecord(name, site) ?? "").length,
    0,
  );
}

export function canKeepRecords(): boolean {
  return writeRecord("probe", true) && writeRecord("probe", undefined);
}

export function preference(name: string) {
  return {
    get(): string | undefined {
      const value = readRecord(name);
      return typeof value === "string" ? value : undefined;
    },
    set: (value: string) => writeRecord(name, value),
  };
}
