// The lessons. `core/lab/src/lesson.rs` is the other side.

import type { Fields } from "../host";
import { type Ptx, version } from "../workbench/answers";

/** Text that stands once in the kernel, and what takes its place. */
export type Edit = [string, string];

export interface Lesson {
  id: string;
  title: string;
  llvm: number;
  sm: string;
  ptx: Ptx;
  text: string;
  kernel: string;
  launch: string;
  lines: { find: string; stands_for: string }[];
  switches: { id: string; label: string; edits: Edit[] }[];
  exercise: { task: string; solution: Edit[] };
}

export interface Course {
  lessons: [Lesson, ...Lesson[]];
  glossary: Record<string, string>;
}

/** In the place of a lesson's id: a kernel of the user's own. */
export const OWN = "own";

export const targetOf = ({ llvm, sm, ptx }: Lesson): Fields => ({ llvm: String(llvm), sm, ptx: version(ptx) });

export const edited = (text: string, edits: Edit[]): string => edits.reduce((all, [old, next]) => all.replace(old, () => next), text);
