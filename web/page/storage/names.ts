/** A draft is called "exercise:pane", and a version of it "exercise:pane:fingerprint". */

import { course } from "../../runtime/course";

/** An exercise is named for its folder, which may itself have a colon. */
const withColon = course.exercises.map(({ id }) => id).filter((id) => id.includes(":"));

export function partsOf(name: string): { exercise: string; pane: string } {
  const exercise = withColon.find((id) => name.startsWith(`${id}:`)) ?? name.replace(/:.*/s, "");
  return { exercise, pane: name.slice(exercise.length + 1).replace(/:.*/s, "") };
}
