// A CodeMirror view of IR, PTX or SASS, with lines that can be lit and words that explain themselves.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { h, prose } from "../dom";
import { colours, type Language } from "./languages";
import { addNote, type Note, notes, notesOf, setNotes } from "./notes";
import { theme, wrapping } from "./theme";

export type { Diagnostic, Language, Note };
export { readNotes, writeNotes } from "./notes";

/** How a line stands out: pointed at, chosen by its number, or at fault. */
export type Tone = "lit" | "chosen" | "bad";

export interface EditorOptions {
  label: string;
  language: Language;
  /** After an edit of the text or of a note by the user. Without it, the text is read-only. */
  onEdit?: () => void;
  /** With the line under the mouse or the cursor, from 1. */
  onPoint?: (line: number | null) => void;
  /** A click on a line's number. */
  onChoose?: (line: number, extendsChoice: boolean) => void;
  /** Gives each part of a word with what it means. */
  explain?: (word: string) => Promise<[string, string][]>;
  placeholder?: string;
  /** Long lines wrap. */
  wraps?: boolean;
}

const TONES: Tone[] = ["chosen", "bad", "lit"];
const WORD = /[%"]?[\w.:$-]+"?/g;
/** Bounds the search for what a new text has in common with the old. */
const DIFF_LIMIT = { scanLimit: 2000, timeout: 200 };

const light = StateEffect.define<{ tone: Tone; lines: number[] }>();

function lighting(tone: Tone): Extension {
  const mark = Decoration.line({ class: tone });
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, change) {
      const lines = change.effects.find((effect) => effect.is(light) && effect.value.tone === tone)?.value.lines as number[] | undefined;
      const within = lines?.filter((line) => line >= 1 && line <= change.newDoc.lines);
      return within ? Decoration.set(within.map((line) => mark.range(change.newDoc.line(line).from)), true) : marks.map(change.changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

function explanations(explain: NonNullable<EditorOptions["explain"]>): Extension {
  return hoverTooltip(async (view, at) => {
    const line = view.state.doc.lineAt(at);
    const word = [...line.text.matchAll(WORD)].find(({ index, 0: text }) => index <= at - line.from && at - line.from <= index + text.length);
    const parts = word ? await explain(word[0]).catch(() => []) : [];
    if (!word || parts.length === 0) return null;
    const dom = h("dl", { class: "explained" }, parts.map(([part, text]) => [h("dt", {}, part), h("dd", {}, prose(text))]));
    return { pos: line.from + word.index, end: line.from + word.index + word[0].length, create: () => ({ dom }) };
  });
}

export class Editor {
  /** Give it a height. */
  readonly element = h("div", { class: "editor" });
  readonly view: EditorView;
  private isSetting = false;

  constructor(options: EditorOptions) {
    const { label, language, onEdit, onPoint, onChoose, explain } = options;
    // There CodeMirror's styles need no exception from the page's content security policy.
    const root = this.element.attachShadow({ mode: "open" });
    const lineAt = (at: number): number => this.view.state.doc.lineAt(at).number;
    const extensions = [
      lineNumbers({
        domEventHandlers: {
          click: (_, block, event) => {
            onChoose?.(lineAt(block.from), (event as MouseEvent).shiftKey);
            return true;
          },
        },
      }),
      onEdit ? [history(), lintGutter(), placeholder(options.placeholder ?? "")] : EditorState.readOnly.of(true),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.domEventHandlers({
        mousemove: (event, view) => onPoint?.(lineAt(view.lineBlockAtHeight(event.clientY - view.documentTop).from)),
        mouseleave: () => onPoint?.(null),
      }),
      EditorView.updateListener.of((update) => {
        const hasNewNotes = JSON.stringify(notesOf(update.state)) !== JSON.stringify(notesOf(update.startState));
        if (this.isSetting) return;
        if (update.docChanged || hasNewNotes) onEdit?.();
        else if (update.selectionSet) queueMicrotask(() => onPoint?.(lineAt(this.view.state.selection.main.head)));
      }),
      explain ? explanations(explain) : [],
      options.wraps ? wrapping : [],
      TONES.map(lighting),
      colours(language),
      notes,
      theme,
    ];
    this.view = new EditorView({ parent: root, root, extensions });
    // The page's own keys, such as `/`, cannot tell from outside that this is a text field.
    this.element.addEventListener("keydown", (event) => event.stopPropagation());
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get notes(): Note[] {
    return notesOf(this.view.state);
  }

  /** Shows another text, which is no edit. */
  show(text: string, pinned: Note[] = []): void {
    this.isSetting = true;
    if (text !== this.text) {
      const changes = { from: 0, to: this.view.state.doc.length, insert: text };
      this.view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) }, setDiagnostics(this.view.state, []));
    }
    if (JSON.stringify(pinned) !== JSON.stringify(this.notes)) setNotes(this.view, pinned);
    this.isSetting = false;
  }

  /** Edits the text into `text`, so that the cursor and the notes stay, and one undo takes back just that. */
  edit(text: string): void {
    const next = this.view.state.toText(text).toString();
    const changes = diff(this.text, next, DIFF_LIMIT).map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: next.slice(fromB, toB) }));
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** The offset of a line and a column, both from 1. A column counts characters. */
  offset(line: number, column: number): number {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    return from + Array.from(text.slice(0, 2 * column)).slice(0, column - 1).join("").length;
  }

  mark(diagnostics: Diagnostic[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  light(tone: Tone, lines: number[]): void {
    this.view.dispatch({ effects: light.of({ tone, lines }) });
  }

  /** Scrolls the editor, and never the page, as far as it takes to show a line. */
  reveal(line: number): void {
    const { top, bottom } = this.view.lineBlockAt(this.offset(line, 1));
    const scroller = this.view.scrollDOM;
    if (top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight) scroller.scrollTop = top - scroller.clientHeight / 3;
  }

  goTo(line: number, column = 1): void {
    const anchor = this.offset(line, column);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  addNote(): void {
    addNote(this.view);
  }

  destroy(): void {
    this.view.destroy();
  }
}

/** In a link, chosen lines are `7` or `7-12`. */
export function readLines(field: string | null): number[] {
  const [first, last = first] = (field ?? "").split("-").map(Number);
  return first && last && last >= first ? Array.from({ length: Math.min(last - first + 1, 10_000) }, (_, at) => first + at) : [];
}

export function chooseLine(field: string | null, line: number, extendsChoice: boolean): string | null {
  const [first] = readLines(field);
  if (extendsChoice && first && first !== line) return `${Math.min(first, line)}-${Math.max(first, line)}`;
  return field === String(line) ? null : String(line);
}
