// What the page and an editor say to each other, as JSON. `app/views/src/editor.rs` is the other side.

export type Language = "ir" | "ptx" | "sass" | "cuda" | "plain";
export type Light = "lit" | "key" | "chosen" | "bad";
/** A line and a column, both from 1. */
export type Place = [number, number];

export interface Options {
  label: string;
  language: Language;
  /** Without it, the text is read-only. */
  placeholder: string | null;
  wraps: boolean;
}

export interface Replaced {
  from: number;
  to: number;
  insert: string;
}

export interface Mark {
  start: Place;
  end: Place | null;
  severity: "error" | "warning" | "note";
  paragraphs: string[];
  actions: string[];
}

export interface Remark {
  line: number;
  summary: string;
  detail: string;
  is_wasteful: boolean;
}

export type Happening =
  | "Undo"
  | "Redo"
  | { Typed: Replaced[] }
  | { Pasted: Replaced[] }
  | { Pointed: number | null }
  | { Chosen: [line: number, extendsChoice: boolean] }
  | { NoteTyped: [note: number, text: string] }
  | { NoteRemoved: number }
  | { Acted: [mark: number, action: number] };

export type Command =
  | "Focus"
  | "CursorLine"
  | "Destroy"
  | { Open: string }
  | { Change: [text: string, movesCursor: boolean] }
  | { Notes: [line: number, text: string][] }
  | { Marks: Mark[] }
  | { Remarks: Remark[] }
  | { Language: [Language, label: string] }
  | { Light: [Light, lines: number[]] }
  | { Reveal: [line: number, toTop: boolean] }
  | { GoTo: Place }
  | { FocusNote: number };

export type Tell = (happening: Happening) => void;
/** Each part of a word with what it means, and the link to its entry if it is an instruction. */
export type Explained = [parts: [string, string][], entry: string | null];
/** Gives `Explained` as JSON. */
export type Explain = (word: string) => Promise<string>;
