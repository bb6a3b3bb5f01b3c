/**
 * The earlier versions of one draft. Each is a record of its own, named after its content, so
 * tabs cannot overwrite one another's and the same text is never there twice.
 */

import { charactersStored, recordNames } from "./records";
import {
  andThen,
  type Content,
  discard,
  type Label,
  labelOf,
  put,
  type Saved,
  type Soon,
  take,
} from "./shelf";

export interface Version {
  name: string;
  label: Label;
}

const HUGE = 2_000_000;
/** Browsers allow about five million characters. The rest is left to the drafts themselves. */
const CROWDED = 2_000_000;

/** Each kind has its own room, so no number of submissions or opened files pushes typed work out. */
const ROOMS: [holds: (label: Label) => unknown, size: number][] = [
  [({ huge, origin, replaced }) => !huge && origin === "typed" && replaced, 20],
  [
    ({ huge, origin, replaced, submitted }) =>
      !huge && origin === "typed" && !replaced && !submitted,
    10,
  ],
  [({ huge, origin }) => !huge && origin === "opened", 10],
  [({ submitted }) => submitted, 10],
  [({ huge, origin }) => huge && origin === "typed", 2],
  [({ huge, origin }) => huge && origin === "opened", 1],
];

/** Synchronous, unlike the browser's own digests, so a version is written before what replaces it. */
function fingerprint(content: Content): string {
  let [first, second] = [0x811c9dc5, 0x9e3779b9];
  for (const text of [content.text, JSON.stringify({ ...content, text: "" })]) {
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      first = Math.imul(first ^ code, 0x01000193);
      second = Math.imul(second ^ code, 0x5bd1e995);
      second ^= second >>> 15;
    }
  }
  return [first, second].map((half) => (half >>> 0).toString(36)).join("-");
}

export function isWork({ content, label }: Saved<Content>): boolean {
  return label.origin !== "borrowed" && /\S/.test(content.text);
}

export class History<T extends Content> {
  /** Versions that storage has not taken, or not yet. They last as long as the page. */
  private readonly unwritten = new Map<string, Saved<T>>();

  constructor(private readonly draft: string) {}

  nameOf(content: T): string {
    return `${this.draft}:${fingerprint(content)}`;
  }

  /** The newest first. */
  list(): Version[] {
    const names = new Set([...recordNames(`${this.draft}:`), ...this.unwritten.keys()]);
    return [...names]
      .flatMap((name) => {
        const label = this.labelOf(name);
        return label ? [{ name, label }] : [];
      })
      .sort((one, other) => other.label.time - one.label.time);
  }

  read(name: string): Soon<Saved<T> | undefined> {
    return this.unwritten.get(name) ?? take<T>(name);
  }

  /** Whether it was written. What was known about the same content stays. */
  keep({ content, label }: Saved<T>, name = this.nameOf(content)): Soon<boolean> {
    const known = this.labelOf(name);
    const version = {
      content,
      label: {
        ...known,
        kept: Date.now(),
        ...label,
        origin: known?.origin === "typed" ? known.origin : label.origin,
        time: Math.max(label.time, known?.time ?? 0),
        huge: content.text.length > HUGE,
      },
    };
    this.unwritten.set(name, version);
    const written = put(name, version, charactersStored() > CROWDED ? 0 : undefined);
    return andThen(written, (written) => {
      if (written && this.unwritten.get(name) === version) this.unwritten.delete(name);
      this.trim();
      return written;
    });
  }

  private labelOf(name: string): Label | undefined {
    return this.unwritten.get(name)?.label ?? labelOf(name);
  }

  private trim(): void {
    const by = (key: "kept" | "score") => (one: Version, other: Version) =>
      (other.label[key] ?? 0) - (one.label[key] ?? 0);
    const versions = this.list().sort(by("kept"));
    const staying = new Set([
      ...ROOMS.flatMap(([holds, size]) =>
        versions.filter(({ label }) => holds(label)).slice(0, size),
      ),
      ...versions
        .filter(({ label }) => label.score)
        .sort(by("score"))
        .slice(0, 1),
    ]);
    for (const { name } of versions.filter((version) => !staying.has(version))) {
      this.unwritten.delete(name);
      discard(name);
    }
  }
}
