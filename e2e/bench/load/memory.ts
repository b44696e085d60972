// The memory of a process and of all that descend from it, from /proc.

import { readdirSync, readFileSync } from "node:fs";

export interface Memory {
  /** In bytes. Pages that processes share count once in `proportional`, and for each in `resident`. */
  proportional: number;
  resident: number;
  processes: number;
}

/** A process may end at any moment. */
function read(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

export function family(root: number): number[] {
  const all = readdirSync("/proc").map(Number).filter(Number.isInteger);
  const parents = all.map((pid) => ({ pid, parent: Number(/\) . (\d+)/.exec(read(`/proc/${pid}/stat`))?.[1]) }));
  const under = (pid: number): number[] => [pid, ...parents.filter((one) => one.parent === pid).flatMap((one) => under(one.pid))];
  return under(root);
}

export function memoryOf(pids: number[]): Memory {
  const rollups = pids.map((pid) => read(`/proc/${pid}/smaps_rollup`));
  const sum = (field: RegExp) => rollups.reduce((total, text) => total + Number(field.exec(text)?.[1] ?? 0) * 1024, 0);
  return { proportional: sum(/^Pss: +(\d+)/m), resident: sum(/^Rss: +(\d+)/m), processes: pids.length };
}
