// Places in a text, and elements that hold one.

import type { Text } from "@codemirror/state";
import type { Place } from "./messages";

/** A column counts characters. A place past the end is the end. */
export function offset(doc: Text, [line, column]: Place): number {
  const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const before = Array.from(text.slice(0, 2 * column)).slice(0, column - 1);
  return from + before.join("").length;
}

/** The one change that makes `next` of `old`, and leaves their common start and end alone. */
export function difference(old: string, next: string): { from: number; to: number; insert: string } {
  const most = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === next[start]) start++;
  while (start + end < most && old.at(-1 - end) === next.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: next.slice(start, next.length - end) };
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Backticks mark code. */
export function prose(text: string): HTMLElement {
  return element("p", "", ...text.split("`").map((piece, at) => (at % 2 ? element("span", "term", piece) : piece)));
}
