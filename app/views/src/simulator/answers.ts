// What the simulator answers. `core/launch/src/result.rs` and `core/sim/src/debug/` are the other side.

export type Outcome = "completed" | "hang" | "fault" | "race" | "unsupported" | "limit";

export interface Place {
  line: number;
  column: number;
  label: string;
  step: number;
  block: number;
  thread: number;
}

export interface Finding {
  severity: "error" | "warning" | "note";
  code: string;
  line: number | null;
  column: number | null;
  message: string;
  help: string | null;
  places?: Place[];
}

export interface RunResult {
  outcome: Outcome;
  buffers: Record<string, string>;
  diagnostics: Finding[];
  /** None for a run that did not start. */
  steps?: number;
}

export interface RunEvent {
  kind: "init" | "arrive" | "wait" | "pass" | "barrier" | "fence" | "issue" | "group" | "matrix" | "exit" | "land" | "phase";
  start: number;
  step: number;
  block: number;
  warp: number;
  /** A mask. */
  lanes: number;
  line: number;
  text: string;
}

export interface Barrier {
  name: string;
  block: number;
  phase: number;
  count: number;
  pending: number;
  expected_bytes: number;
  arrived_bytes: number;
}

export interface Shared {
  name: string;
  start: number;
  bytes: string;
  /** Starts and sizes. */
  busy: [number, number][];
  barriers: boolean;
}

export interface Snapshot {
  line: number | null;
  calls: number[];
  values: { name: string; line: number; value: string }[];
  threads: { who: string; first: number; line: number; doing: string }[];
  barriers: Barrier[];
  in_flight: string[];
  shared: Shared[];
  /** Each name with its first bytes. */
  buffers: [string, string][];
  printed: string;
}

export interface Trace {
  result: RunResult;
  last: Snapshot;
  events: RunEvent[];
  /** For each instruction of the followed thread: the step that ends it, and its line. */
  trail: [number, number][];
  truncated: boolean;
  blocks: number;
  threads: number;
}
