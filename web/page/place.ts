/** Returns the reader to the same paragraph after a reload or Back, however the page is laid out. */

import { course, shown } from "../runtime/course";
import { remembered } from "./storage/session";

/** The first block in view, and how far its top is from the top of the window. */
type Scroll = [block: number, top: number];

const BLOCKS = ".prose > *, .workbench > *";
const saved = remembered<(Scroll | null)[]>(`${shown.id}:place`, course.release);

/** On a wide screen each pane scrolls by itself, and on a narrow one the page does. */
function scrollers(): Element[] {
  const panes = [...document.querySelectorAll("#lesson, .workbench")];
  const own = panes.filter((pane) => getComputedStyle(pane).overflowY === "auto");
  return own.length ? own : [document.documentElement];
}

function scrollOf(scroller: Element): Scroll | null {
  const edge = Math.max(0, scroller.getBoundingClientRect().top);
  const boxes = [...scroller.querySelectorAll(BLOCKS)].map((block) =>
    block.getBoundingClientRect(),
  );
  const block = boxes.findIndex(({ bottom }) => bottom > edge);
  return scroller.scrollTop && boxes[block] ? [block, boxes[block].top] : null;
}

function linkedSection(): HTMLElement | undefined {
  const sections = [...document.querySelectorAll<HTMLElement>("[id]")];
  return sections.find(({ id }) => location.hash === `#${encodeURI(id)}`);
}

export function keepPlace(): void {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const places = saved.get();
  const linked = linkedSection();
  if (linked && (visit?.type === "navigate" || !places)) linked.scrollIntoView();
  else {
    for (const [index, scroller] of scrollers().entries()) {
      const [block = -1, top = 0] = places?.[index] ?? [];
      const now = scroller.querySelectorAll(BLOCKS)[block]?.getBoundingClientRect().top;
      if (now !== undefined) scroller.scrollTop += now - top;
    }
  }
  const save = () => saved.set(scrollers().map(scrollOf));
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
