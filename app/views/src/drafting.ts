// What the Workbench and the Lab share in carrying edits to a draft and to the link.

import { h, notice } from "./dom";

export const PAUSE_MS = 200;
/** A longer text stays out of the address. */
export const LINKED_CHARACTERS = 400_000;

/** Shown while the text is a link's, and edits leave the draft alone. */
export function guestNotice(what: string, own: () => void, adopt: () => void): HTMLElement {
  return notice(`This ${what} is from a link. Your own draft is kept.`,
    h("button", { onclick: own }, "Back to my draft"),
    h("button", { onclick: adopt }, "Make this my draft"),
  );
}
