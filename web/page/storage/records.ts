/** Versioned records in localStorage, apart for each site on a host. */

const VERSION = 1;
const PREFIX = `fencepost:${new URL(".", location.href).pathname}:`;

export function keyOf(name: string): string {
  return PREFIX + name;
}

/** The record as it is stored, whatever its version. Null when absent or storage is denied. */
export function rawRecord(name: string): string | null {
  try {
    return localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

function parsed<T>(name: string): { version?: unknown; value?: T } {
  try {
    return JSON.parse(rawRecord(name) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

export function readRecord<T>(name: string): T | undefined {
  const { version, value } = parsed<T>(name);
  return version === VERSION ? value : undefined;
}

/** Written by another release of the page, which can still read it. */
export function isInAnotherFormat(name: string): boolean {
  const { version = VERSION } = parsed(name);
  return version !== VERSION;
}

/** False when storage is denied or full. Undefined removes the record. */
export function writeRecord(name: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    return false;
  }
}

export function recordNames(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(keyOf(start)));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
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
