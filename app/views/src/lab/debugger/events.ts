// An event in words, and the lane of the timeline that it belongs to.

import type { RunEvent } from "../../simulator/answers";

export const [ENGINE, PHASES] = ["copy engine", "mbarriers"];

export const warpLane = (block: number, warp: number): string => `${block}/${warp}`;

export function laneOf({ kind, block, warp }: RunEvent): string {
  return kind === "land" ? ENGINE : kind === "phase" ? PHASES : warpLane(block, warp);
}

export function describe({ kind, block, warp, lanes, text }: RunEvent, hasBlocks: boolean): string {
  const ofBlock = hasBlocks ? ` of block ${block}` : "";
  if (kind === "land") return text;
  if (kind === "phase") return hasBlocks ? `in block ${block}, ${text}` : text;
  const isAlone = (lanes & (lanes - 1)) === 0;
  return `${isAlone ? `thread ${32 * warp + 31 - Math.clz32(lanes)}` : `warp ${warp}`}${ofBlock} ${text}`;
}
