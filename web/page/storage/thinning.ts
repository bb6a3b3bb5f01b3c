/** Which versions leave a history. Only size and age decide, so a burst of small ones costs nothing. */

import { boxesOf, type Content } from "./content";
import type { Version } from "./history";
import { partsOf } from "./names";
import { recordNames } from "./records";
import { discard, LONG, labelOf, take } from "./shelf";

/** In characters, for the long versions of one draft. */
const ROOM_FOR_LONG = 100_000_000;
const OLD_MS = 24 * 60 * 60 * 1000;
const ROOM_FOR_OLD = 60;

function newestFirst(versions: Version[]): Version[] {
  return versions.toSorted((one, other) => (other.label.kept ?? 0) - (one.label.kept ?? 0));
}

/** The long versions that do not fit. The newest stays, and then the smaller before the larger. */
export function tooLarge(versions: Version[]): Version[] {
  const [newest, ...others] = newestFirst(versions.filter(({ label }) => label.size));
  // Versions of about the same size stay in the order of their age.
  const magnitude = ({ label }: Version) => Math.round(Math.log2(label.size ?? 0));
  let used = newest?.label.size ?? 0;
  return others
    .sort((one, other) => magnitude(one) - magnitude(other))
    .filter(({ label }) => {
      used += label.size ?? 0;
      return used > ROOM_FOR_LONG;
    });
}

/** Is given the versions from the newest on, and returns the lines of each that no newer one has. */
export function ownLinesFinder(): (content: Content) => string[] {
  const seen = new Set<string>();
  return (content) => {
    const texts = [...boxesOf(content).values()];
    const lines = texts.flatMap((text) => (text.length > LONG ? [text] : text.split("\n")));
    const own = lines.filter((line) => /\S/.test(line) && !seen.has(line));
    for (const line of own) seen.add(line);
    return own;
  };
}

/** The old versions that stay are the best submission, and those with the most text of their own. */
async function thin(names: string[]): Promise<void> {
  const old = newestFirst(
    names.flatMap((name) => {
      const label = labelOf(name);
      return label && (label.kept ?? 0) < Date.now() - OLD_MS ? [{ name, label }] : [];
    }),
  );
  if (old.length <= ROOM_FOR_OLD) return;
  const bestScore = Math.max(...old.map(({ label }) => label.score ?? 0));
  const best =
    old.find(({ label }) => label.passed) ?? old.find(({ label }) => label.score === bestScore);
  const ownLines = ownLinesFinder();
  const weighed: { name: string; worth: number }[] = [];
  for (const { name } of old) {
    const version = await take(name);
    if (!version) continue;
    const ownText = ownLines(version.content).join("");
    weighed.push({ name, worth: name === best?.name ? Infinity : ownText.length });
  }
  weighed.sort((one, other) => other.worth - one.worth);
  for (const { name } of weighed.slice(ROOM_FOR_OLD)) discard(name);
}

/** For the whole course, as a finished exercise is not opened again. */
export async function thinOldVersions(): Promise<void> {
  const histories = new Map<string, string[]>();
  for (const name of recordNames("")) {
    const { exercise, pane } = partsOf(name);
    const draft = `${exercise}:${pane}`;
    if (name !== draft) histories.set(draft, [...(histories.get(draft) ?? []), name]);
  }
  for (const names of histories.values()) if (names.length > ROOM_FOR_OLD) await thin(names);
}
