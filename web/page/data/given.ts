/** The inputs that verdicts have shown in this tab. They are no one's own find in "Break it". */

import { shown } from "../../runtime/course";
import { remembered } from "../storage/session";

const kept = remembered<string[]>(`${shown.id}:given`, shown.cases);
export const givenInputs = new Set(kept.get());

export function rememberGiven(input: string): void {
  kept.set([...givenInputs.add(input)]);
}
