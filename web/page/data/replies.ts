/** What Python sends to the data pane, from browser/data.py. */

import type { Text, Words } from "../language";
import type { Finding, Part, Printed, Row, ScreenLine, Table, Tone } from "../wire";

/** Words that also know their line. `field` is empty for the data itself. */
export interface Place extends Text {
  line: number;
  column: number;
  field: string;
}

export interface PlacedProblem {
  place: Place | Text | null;
  message: Text;
}

export interface Mark {
  label: Words;
  tone: Tone;
}

export interface GridRow {
  label: string;
  outcome: Mark;
  marks: Mark[];
}

export interface RowWindow<R> {
  rows: R[];
  start: number;
  size: number;
  total: number;
  /** Whether `first` and `last` are rows of the user's file, or else count the table's own rows. */
  by_file_row: boolean;
  /** The number of the window's first row, and of the table's last. */
  first: number;
  last: number;
}

export interface LongTable<R> {
  title: Text;
  columns: Words[];
  window: RowWindow<R>;
}

export type Point = [x: number, y: number];

export interface Series {
  name: Words;
  points: Point[];
  limit: number | null;
  refused: Point | null;
  final_text: string;
  limit_text: string;
  refused_text: string;
}

export interface Chart {
  title: Text;
  steps: number;
  stop: number | null;
  stop_step: number | null;
  series: Series[];
}

export interface Rate {
  label: Text;
  count: number;
  total: number;
  percent: string;
  detail: Text;
}

export type Block =
  | { kind: "line"; text: string; screen: ScreenLine[] }
  | { kind: "detail"; title: Text; text: string }
  | { kind: "note"; title: Text; text: Text; tone: Tone }
  | { kind: "rates"; rates: Rate[] }
  | ({ kind: "table" } & LongTable<Row>)
  | ({ kind: "grid" } & LongTable<GridRow>)
  | ({ kind: "chart" } & Chart);

export interface Reading {
  blocks: Block[];
  problems: PlacedProblem[];
  uses_fields: boolean;
  tidied: Text | null;
  can_run_as_written: boolean;
}

export interface Tried {
  /** Null if the code did not come to run on it. */
  passed: boolean | null;
  finding: Finding | null;
  results: Part[];
  /** While the file loaded. */
  printed: Printed;
  /** For a Python case of several lines: the reference's result for each, beside the learner's. */
  lines: Table | null;
}

export interface Exposure {
  id: string;
  title: Text;
  exposed: boolean;
}

export interface Exposures {
  mistakes: Exposure[];
  /** Whether their ids are those of mistakes.toml and of reports. A mutant's means nothing. */
  named: boolean;
  /** Why the input was not tried, if it was not. */
  not_tried: Text | null;
  /** False for an input with the values of an example or of a verdict. */
  own: boolean;
}
