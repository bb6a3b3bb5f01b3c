/** Work is stored under the site's address. This brings it along when the address changes. */

import { course } from "../../runtime/course";
import { lastingPath } from "../../runtime/site-address";
import { button, fill, h } from "../dom";
import { type Text, t } from "../language";
import { dismiss, notice } from "../notices";
import { allRecords, readRecord, recordNames, SITE, writeRecord } from "./records";
import { discard, labelOf } from "./shelf";
import { exercisesWithWork, mergeWork, workOn } from "./work";

const PATIENCE_MS = 3_000;
const DRAFT = /^(.+):(?:code|data)$/;
const BROUGHT = t("Your work was brought here.", "작성한 내용을 가져왔습니다.");
const ids = course.exercises.map(({ id }) => id);

/** The addresses that the learner has been asked about, or whose work is here. */
function settled(): string[] {
  return [readRecord<string[]>("other-addresses") ?? []].flat();
}

function settle(site: string): void {
  writeRecord("other-addresses", [...settled(), site]);
}

/** Other addresses on this host with drafts of this course's exercises, and of which exercises. */
function otherSites(): [site: string, exercises: string[]][] {
  const sites = new Map<string, string[]>();
  for (const { site, name } of allRecords()) {
    const [, exercise] = DRAFT.exec(name) ?? [];
    if (exercise && site !== SITE) sites.set(site, [...(sites.get(site) ?? []), exercise]);
  }
  const done = settled();
  return [...sites]
    .filter(([site, drafts]) => !done.includes(site) && drafts.some((id) => ids.includes(id)))
    .sort(([one], [other]) => other.localeCompare(one, "en", { numeric: true }));
}

async function copyFrom(site: string, what?: Text): Promise<boolean> {
  let kept = true;
  for (const id of ids) kept = (await mergeWork(id, await workOn(id, site), what)) && kept;
  return kept;
}

/** No page reads an earlier Moodle address's records, and they would take up the room twice. */
async function moveFrom(site: string): Promise<void> {
  let isWhole = true;
  for (const id of new Set([...ids, ...exercisesWithWork(site)])) {
    const work = await workOn(id, site);
    const names = recordNames(`${id}:`, site);
    const drafts = Object.values(work.drafts);
    const read = drafts.flatMap(({ current, versions }) => [current ?? [], versions].flat());
    const stored = names.filter((name) => labelOf(name, site) || DRAFT.test(name));
    if (!(await mergeWork(id, work))) return;
    if (read.length < stored.length) isWhole = false;
    else for (const name of names) discard(name, site);
  }
  if (!isWhole) settle(site);
}

async function isGone(site: string): Promise<boolean> {
  // A Moodle address is stored without its number, so there is nothing to ask for.
  if (lastingPath(site).includes("*")) return false;
  const init = { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) } as const;
  const response = await fetch(`${origin}${site}index.html`, init).catch(() => undefined);
  void response?.body?.cancel();
  if (!response) return false;
  const leadsHere = lastingPath(new URL(".", response.url).pathname) === SITE;
  return leadsHere || [404, 410].includes(response.status);
}

function question(site: string): HTMLElement {
  const element = h("div");
  const answer = async (bring: boolean) => {
    if (!bring || (await copyFrom(site, BROUGHT))) settle(site);
    fill(element);
  };
  const found = t(
    `This browser has work on these exercises from another address, ${site}.`,
    `이 브라우저에 다른 주소(${site})에서 작성한 같은 연습문제의 내용이 있습니다.`,
  );
  const bring = button(t("Bring it here", "여기로 가져오기"), () => answer(true));
  fill(
    element,
    notice(
      "plain",
      found,
      bring,
      dismiss(() => answer(false)),
    ),
  );
  return element;
}

/**
 * Work moves by itself from an earlier Moodle address, and from an address that is gone and had
 * only this course's exercises. Any other address may be another course, so the learner is asked.
 */
export async function followMove(): Promise<HTMLElement[]> {
  const sites = otherSites();
  const isNewHere = sites.length > 0 && !recordNames("").some((name) => DRAFT.test(name));
  const gone = await Promise.all(
    sites.map(
      ([site, drafts]) => isNewHere && drafts.every((id) => ids.includes(id)) && isGone(site),
    ),
  );
  const questions = [];
  for (const [index, [site]] of sites.entries()) {
    if (lastingPath(site) === SITE) await moveFrom(site);
    else if (gone[index] && (await copyFrom(site))) settle(site);
    else questions.push(question(site));
  }
  return questions.slice(0, 2);
}
