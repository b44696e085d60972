// What the worker says of a tensor map. `core/lab/src/designer.rs` is the other side.

import type { Launch } from "../launch/file";

export interface Problem {
  field: string;
  message: string;
}

export interface Cell {
  at: number[];
  shared: number;
  bank: number;
  inside: boolean;
}

export interface Layout {
  corner_problems: string[];
  expected_bytes: number;
  shared_bytes: number;
  alignment: number;
  row_pitch: number;
  unit_bytes: number;
  cells: Cell[];
  total_cells: number;
  conflicts: { swizzle: string; allowed: boolean; row: number; column: number; matrix: number }[];
  encode: string;
  kernel: string;
  launch: Launch;
}

export interface Design {
  valid: boolean;
  problems: Problem[];
  warnings: Problem[];
  strides: number[];
  layout: Layout | null;
}
