/** What the page reads of the Python dataclasses of these names. tests/site/test_wire.py compares them. */

import type { Text, Words } from "./language";

export type Tone = "plain" | "good" | "warn" | "bad" | "muted";

export interface Problem {
  place: Text | null;
  message: Text;
}

export interface Row {
  cells: Words[];
  tone: Tone;
}

export interface Table<R = Row> {
  title: Text;
  columns: Words[];
  rows: R[];
  flag?: { row: number; text: Text } | null;
}

export interface Span {
  text: string;
  differs: boolean;
}

export interface Finding {
  kind: string;
  message: Text;
  line: number | null;
  traceback: string;
  file: string;
}

export interface Printed {
  text: string;
  notice: Text | null;
}

export interface Entry {
  role: "input" | "expected" | "actual" | "printed";
  label: Text;
  spans: Span[];
  notice: Text | null;
}

export interface ScreenLine {
  spans: Span[];
  typed: string | null;
  remark: Text | null;
}

export interface LinePair {
  number: number | null;
  expected: ScreenLine | null;
  actual: ScreenLine | null;
  differs: boolean;
}

export interface OutputLines {
  kind: "output-lines";
  labels: [expected: Text, actual: Text];
  pairs: LinePair[];
}

export interface Actions {
  kind: "actions";
  code: string;
  data: string;
}

export interface LessonLink {
  kind: "lesson-link";
  anchor: string;
  title: Text;
}

export interface Mark {
  label: Words;
  tone: Tone;
}

export interface ConceptMarks {
  kind: "concept-marks";
  concept: LessonLink;
  marks: Mark[];
  tally: string;
}

export interface Topic {
  kind: "topic";
  role:
    | "findings"
    | "advice"
    | "counterexample"
    | "scores"
    | "examples"
    | "case"
    | "hidden-cases"
    | "printed"
    | "tests";
  title: Text | null;
  parts: Part[];
  aside: Text | null;
  tone: Tone | null;
  folded: boolean;
}

export type Part =
  | { kind: "sentence"; text: Text; line: number | null; file: string }
  | { kind: "detail"; title: Text; text: string }
  | { kind: "entries"; entries: Entry[] }
  | OutputLines
  | ({ kind: "table" } & Table)
  | Actions
  | LessonLink
  | { kind: "hints"; hints: Text[] }
  | ConceptMarks
  | Topic;

export interface Report {
  status: "passed" | "failed" | "error";
  score: number;
  max_score: number;
  summary: Text;
  line: number | null;
  file: string;
  findings: Finding[];
  mistake: string | null;
  counterexample: { data: string } | null;
  outline: Topic[];
}

export interface ShownChange {
  line: number;
  before: Span[][];
  after: Span[][];
}

export interface LineHints {
  file: string;
  lines: number[];
  where: Text;
  kind: Text;
  changes: ShownChange[];
  lesson: LessonLink | null;
}

export interface Condition {
  source: string;
  values: string;
  result: boolean;
  is_bool: boolean;
}

export interface Piece {
  kind: string;
  text: string;
}

export interface Name {
  text: string;
  where: Text | null;
}

export interface Variable {
  names: Name[];
  value: string;
  changed: boolean;
}

export interface Step {
  file: string;
  line: number;
  input_line: number;
  sentence: Text;
  value: string;
  tone: Tone;
  trail: (string | number)[];
  variables: Variable[];
  conditions: Condition[];
  screen: Piece[];
}

export interface Replay {
  steps: Step[];
  finding: Finding | null;
  code: string;
}

export interface FileShown {
  path: string;
  text: string;
  note: Text;
}

export interface Turn {
  shown: (Piece | Finding)[];
  waits_for: "line" | "text" | "statement" | "more" | null;
  status: number;
  readings: number[];
  files: FileShown[];
  halted: Finding | null;
}
