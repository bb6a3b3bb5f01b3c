/** The outline of the course, which fencepost/site/contents.py writes into the page's head. */
import type { RemoteFile } from "./download.ts";
import type { Library } from "./messages.ts";

type Text = { en: string; ko: string };

export interface Listing {
  id: string;
  title: Text;
  /** A digest of all that decides a verdict, after the number of its format and a colon. */
  cases: string;
  /** Only where a lesson has maths. `title` is markup, for a title that holds a formula. */
  maths?: { styles: RemoteFile; title: Partial<Record<keyof Text, string | null>> };
  /** The lesson and the rest of what the page shows. */
  page: RemoteFile;
  /** For the judge alone. */
  bundle: RemoteFile;
  /** Those that each of its verdicts needs. */
  libraries: Library[];
}

export interface Assignment {
  id: string;
  title: Text;
  points: Record<string, number>;
}

interface Course {
  /** A digest of the page and the engine. */
  release: string;
  built_in: boolean;
  exercises: [Listing, ...Listing[]];
  assignments: Assignment[];
}

export const course: Course = JSON.parse(document.getElementById("course")?.textContent ?? "");
export const asked = new URLSearchParams(location.search).get("exercise");
export const shown = course.exercises.find(({ id }) => id === asked) ?? course.exercises[0];
