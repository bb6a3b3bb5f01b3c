import type { Lang, Text } from "./language";
import type { Source } from "./source";

export interface Field {
  name: string;
  label: Text;
  multiline: boolean;
  placeholder: string;
}

/** Made by fencepost/site/catalog.py, and loaded when the exercise is opened. */
export interface Exercise {
  id: string;
  title: Text;
  lessons: Partial<Record<Lang, string>>;
  starter: Record<Lang, Source>;
  concepts: { id: string; title: Text }[];
  /** The site holds no reference, so there is no model answer and no data pane. */
  secret: boolean;
  /** The learner writes tests, so there is nothing to run by itself or to try data on. */
  is_tests: boolean;
  has_answer: boolean;
  mistakes: string[];
  fields: Field[];
  /** The paths in its working folder. The judge has their contents. */
  files: string[];
  data_hint: Text;
  examples: { name: Text; text: string; options: Record<string, string> }[];
}

export function shownExercise(): Promise<Exercise> {
  return globalThis.fencepostExercise as Promise<Exercise>;
}
