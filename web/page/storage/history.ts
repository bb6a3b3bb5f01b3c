/**
 * The earlier versions of one draft. Each is a record of its own, named after its content, so
 * tabs cannot overwrite one another's and the same text is never there twice.
 */

import { type Content, fingerprint, sizeOf } from "./content";
import { charactersStored, recordNames } from "./records";
import {
  andThen,
  discard,
  type Label,
  LONG,
  labelOf,
  put,
  type Saved,
  type Soon,
  take,
} from "./shelf";
import { tooLarge } from "./thinning";

export interface Version {
  name: string;
  label: Label;
}

/** Browsers allow about five million characters. The rest is left to the drafts themselves. */
const CROWDED = 2_000_000;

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
    const size = sizeOf(content);
    const version = {
      content,
      label: {
        ...known,
        kept: Date.now(),
        ...label,
        origin: known?.origin === "typed" ? known.origin : label.origin,
        time: Math.max(label.time, known?.time ?? 0),
        size: size > LONG ? size : undefined,
      },
    };
    this.unwritten.set(name, version);
    const written = put(name, version, charactersStored() > CROWDED ? 0 : undefined);
    return andThen(written, (written) => {
      if (written && this.unwritten.get(name) === version) this.unwritten.delete(name);
      if (size > LONG) this.makeRoom();
      return written;
    });
  }

  private labelOf(name: string): Label | undefined {
    return this.unwritten.get(name)?.label ?? labelOf(name);
  }

  private makeRoom(): void {
    for (const { name } of tooLarge(this.list())) {
      this.unwritten.delete(name);
      discard(name);
    }
  }
}
