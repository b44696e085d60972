// The JSON of the worker and the server, as far as this view reads it.

export type Severity = "error" | "warning" | "note";
export type Ptx = number | "default";

export interface Target {
  llvm: number | string;
  sm: string;
  ptx: Ptx;
}

export interface ToolDiagnostic {
  severity: Severity;
  code: string;
  line: number | null;
  column: number | null;
  message: string;
  help: string | null;
}

export interface Diagnostic extends ToolDiagnostic {
  end_line: number | null;
  end_column: number | null;
  function: string | null;
  source: { file: string; line: number } | null;
  fix: number | null;
  target: Target | null;
}

export interface Fix {
  title: string;
  safe: boolean;
  /** Offsets are in bytes. */
  edits: { start: number; end: number; text: string }[];
}

export interface Report {
  diagnostics: Diagnostic[];
  fixes: Fix[];
  hint: { sm: string; ptx: Ptx | null; short_ptr: boolean; is_run_line: boolean } | null;
}

export interface MatrixCell extends Target {
  ptx_version: number | null;
  standing: "fails" | "lowers" | "differs";
  errors: number;
  reasons: string[];
  line: number | null;
}

export interface Matrix {
  releases: MatrixCell[];
  baseline: number | string | null;
  lowest: { sm: string; ptx: number } | null;
}

export interface Pane {
  text: string;
  command: string;
  origins: (number | null)[];
}

export interface Resources {
  function: string;
  registers: number | null;
  shared: number;
  stack: number;
  spill_stores: number;
  spill_loads: number;
}

export interface Inspection {
  version: string;
  sm: string;
  ir: Pane | null;
  ptx: Pane | null;
  sass: Pane | null;
  assembles: boolean | null;
  resources: Resources[];
  diagnostics: ToolDiagnostic[];
}

export interface Comparison {
  summary: string;
  same_ptx: boolean | null;
  hunks: { mark: "same" | "removed" | "added"; line: number; text: string }[][];
}

/** 86 is `8.6`. */
export function version(ptx: Ptx): string {
  return ptx === "default" ? ptx : (ptx / 10).toFixed(1);
}
