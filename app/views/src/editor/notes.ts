// Notes that are pinned to lines, and that follow them through edits.

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { h } from "../dom";

export interface Note {
  /** From 1. */
  line: number;
  text: string;
}

interface Pinned {
  id: number;
  at: number;
  text: string;
}

const replaceAll = StateEffect.define<Pinned[]>();
let nextId = 0;

const idOf = (id: number): string => `note-${id}`;

class NoteWidget extends WidgetType {
  constructor(readonly note: Pinned) {
    super();
  }

  override eq(other: NoteWidget): boolean {
    return other.note.id === this.note.id;
  }

  toDOM(view: EditorView): HTMLElement {
    const { id, text } = this.note;
    const set = (change: (all: Pinned[]) => Pinned[]): void => view.dispatch({ effects: replaceAll.of(change(view.state.field(pinned))) });
    const oninput = (): void => set((all) => all.map((one) => (one.id === id ? { ...one, text: input.value } : one)));
    const input = h("input", { id: idOf(id), type: "text", value: text, "aria-label": "Note", placeholder: "A note on this line", oninput });
    const remove = h("button", { onclick: () => set((all) => all.filter((one) => one.id !== id)) }, "Remove note");
    return h("div", { class: "note" }, input, remove);
  }
}

const pinned = StateField.define<Pinned[]>({
  create: () => [],
  update(notes, change) {
    const moved = change.docChanged ? notes.map((note) => ({ ...note, at: change.changes.mapPos(note.at, 1) })) : notes;
    return change.effects.find((effect) => effect.is(replaceAll))?.value ?? moved;
  },
  provide: (field) =>
    EditorView.decorations.compute([field, "doc"], (state) => {
      const widget = (note: Pinned) => Decoration.widget({ widget: new NoteWidget(note), block: true, side: 1 }).range(state.doc.lineAt(note.at).to);
      return Decoration.set(state.field(field).map(widget), true);
    }),
});

export const notes: Extension = pinned;

export function notesOf(state: EditorState): Note[] {
  return state.field(pinned).map(({ at, text }) => ({ line: state.doc.lineAt(at).number, text }));
}

/** A note past the last line goes on the last. */
export function setNotes(view: EditorView, all: Note[]): void {
  const { doc } = view.state;
  const pin = ({ line, text }: Note): Pinned => ({ id: nextId++, at: doc.line(Math.min(line, doc.lines)).from, text });
  view.dispatch({ effects: replaceAll.of(all.map(pin)) });
}

/** On the line of the cursor. */
export function addNote(view: EditorView): void {
  const note = { id: nextId++, at: view.state.doc.lineAt(view.state.selection.main.head).from, text: "" };
  view.dispatch({ effects: [replaceAll.of([...view.state.field(pinned), note]), EditorView.scrollIntoView(note.at)] });
  requestAnimationFrame(() => view.dom.querySelector<HTMLElement>(`#${idOf(note.id)}`)?.focus());
}

/** In a link, each is `line:text`, one to a line. */
export function writeNotes(all: Note[]): string | null {
  return all.map(({ line, text }) => `${line}:${text}`).join("\n") || null;
}

export function readNotes(field: string | null): Note[] {
  return [...(field ?? "").matchAll(/^([1-9]\d*):(.*)$/gm)].map(([, line, text]) => ({ line: Number(line), text: text ?? "" }));
}
