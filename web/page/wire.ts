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
}

export interface Printed {
  text: string;
  notice: Text | null;
}

export interface Comparison {
  passed: boolean;
  call: string;
  data: string;
  expected_spans: Span[];
  actual_spans: Span[];
  printed: Printed;
  finding: Finding | null;
}

export type CaseState = "passed" | "failed" | "runaway" | "not_run";

export interface Count {
  passed: number;
  total: number;
}

export interface ConceptResult {
  id: string;
  title: Text;
  hidden: Count;
}

export interface Entry {
  role: "input" | "expected" | "actual" | "printed";
  label: Text;
  spans: Span[];
  notice: Text | null;
}

export interface LinePair {
  number: number | null;
  expected: string | null;
  actual: string | null;
  differs: boolean;
}

export interface OutputLines {
  kind: "output-lines";
  labels: [expected: Text, actual: Text];
  pairs: LinePair[];
}

export interface ReferenceSteps {
  kind: "reference-steps";
  table: Table;
  departs_at: number | null;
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

export interface CaseMark {
  state: CaseState;
  label: Text;
}

export interface ConceptRow {
  concept: ConceptResult;
  hidden: CaseMark[];
}

export interface Topic {
  kind: "topic";
  role: "findings" | "advice" | "counterexample" | "examples" | "case" | "hidden-cases" | "printed";
  title: Text | null;
  parts: Part[];
  aside: Text | null;
  state: CaseState | null;
  folded: boolean;
}

export type Part =
  | { kind: "sentence"; text: Text; line: number | null }
  | { kind: "traceback"; text: string }
  | { kind: "entries"; entries: Entry[] }
  | OutputLines
  | ReferenceSteps
  | Actions
  | LessonLink
  | { kind: "hints"; hints: Text[] }
  | { kind: "concepts"; rows: ConceptRow[] }
  | Topic;

export interface Report {
  status: "passed" | "failed" | "error";
  score: number;
  max_score: number;
  summary: Text;
  line: number | null;
  findings: Finding[];
  mistake: string | null;
  counterexample: { data: string } | null;
  outline: Topic[];
}

export interface Change {
  line: number;
  before: string[];
  after: string[];
}

export interface LineHints {
  lines: number[];
  where: Text;
  kind: Text;
  changes: Change[];
  lesson: LessonLink | null;
}

export interface Condition {
  source: string;
  values: string;
  result: boolean;
}

export interface Variable {
  name: string;
  value: string;
  changed: boolean;
}

export interface Step {
  line: number;
  sentence: Text;
  value: string;
  tone: Tone;
  stack: string[];
  variables: Variable[];
  conditions: Condition[];
  printed: string;
}

export interface Replay {
  steps: Step[];
  finding: Finding | null;
  code: string;
}
