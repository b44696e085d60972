// Results that a link carries: how a view offers its own to Share, and reads those of a link.
// `core/protocol/src/link/recorded.rs` has the format.

import { type Child, h, prose } from "./dom";
import type { Host } from "./host";

export type RecordKey = "rec.lower" | "rec.inspect" | "rec.compare" | "rec.gpu";

export interface Recorded<T> {
  /** The version of PTX Explorer. */
  by: string;
  result: T;
}

/** What the open view shows now, fresh from the server. Every guest shares this module. */
export const offered = new Map<RecordKey, unknown>();

/** Fields that the open view takes a default for. Share writes them out, for a default may move. */
export const defaults = new Map<string, string>();

export function setDefaults(fields: Record<string, string>): void {
  defaults.clear();
  for (const [key, value] of Object.entries(fields)) defaults.set(key, value);
}

export function offer(key: RecordKey, result: unknown): void {
  if (result) offered.set(key, result);
  else offered.delete(key);
}

/** The link's record, or what to show if it cannot be read. The page drops one that an edit outdates. */
export async function recorded<T>(host: Host, key: RecordKey): Promise<{ record?: Recorded<T>; problem?: Child }> {
  const value = host.get(key);
  try {
    return value === null ? {} : { record: await host.ask<Recorded<T>>("recorded", key, value) };
  } catch {
    return { problem: h("p", { class: "callout recorded bad" }, "The result that is recorded in this link cannot be read.") };
  }
}

/** Stands over a result that came with the link. `tools` names what made it. */
export function recordedNote(by: string, tools: string, advice: string): Child {
  return h("div", { class: "callout recorded" }, h("h3", {}, "Recorded in the link"), " ", prose(`by ${tools}, with PTX Explorer ${by}. Anyone can write a link: ${advice}`));
}

/** Stands over a fresh result, for a link that has a recorded one. */
export function checkedNote(isSame: boolean, what: string, tools: string): Child {
  return h("div", { class: `callout recorded ${isSame ? "good" : "bad"}` }, h("h3", {}, isSame ? "As recorded" : "Not as recorded"), ` The link holds ${isSame ? "the same" : "other"} ${what}, by ${tools}.`);
}
