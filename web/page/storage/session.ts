/** What one tab remembers across a reload and Back. Losing it costs no work. */

import { course, shown } from "../../runtime/course";
import { keyOf } from "./records";

/** A value that was written under another `version` reads as absent. */
export function remembered<T>(name: string, version: string) {
  const key = keyOf(name);
  return {
    get(): T | undefined {
      try {
        const stored = JSON.parse(sessionStorage.getItem(key) ?? "{}");
        return stored.version === version ? stored.value : undefined;
      } catch {
        return undefined;
      }
    },
    set(value: T | undefined): void {
      try {
        sessionStorage.removeItem(key);
        if (value !== undefined) sessionStorage.setItem(key, JSON.stringify({ version, value }));
      } catch {
        // Storage is denied or full.
      }
    },
  };
}

/** For what the judge said of the shown exercise, which holds until either of them changes. */
export function rememberedWithVerdict<T>(name: string) {
  return remembered<T>(`${shown.id}:${name}`, `${course.release} ${shown.bundle.url}`);
}
