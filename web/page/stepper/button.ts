import type { Run } from "../console/run";
import { button } from "../dom";
import { t } from "../language";

/** Lines of Python to run against the code, a run, or the data that the data pane last read. */
export interface StepInput {
  code?: string;
  run?: Run;
  /** Is aborted when that data changes. */
  data?: AbortSignal;
}

export const STEP_THROUGH = t("Step through", "한 줄씩 실행");

export function stepThroughButton(open: () => void, testId?: string): HTMLButtonElement {
  return button(STEP_THROUGH, open, { "data-testid": testId });
}
