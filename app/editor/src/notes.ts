// Shows the notes that are pinned to lines, as fields. The page keeps them.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, runScopeHandlers, WidgetType } from "@codemirror/view";
import type { Tell } from "./messages";
import { element, offset } from "./text";

/** Keys of this scope work in a note too. */
export const NOTE_SCOPE = "note";

export const setNotes = StateEffect.define<[line: number, text: string][]>();

export function noteField(view: EditorView, note: number): HTMLTextAreaElement | null {
  return view.dom.querySelector(`[data-note="${note}"] textarea`);
}

class NoteWidget extends WidgetType {
  constructor(
    readonly note: number,
    readonly text: string,
    readonly tell: Tell,
  ) {
    super();
  }

  override eq(other: NoteWidget): boolean {
    return other.note === this.note && other.text === this.text;
  }

  toDOM(view: EditorView): HTMLElement {
    const field = element("textarea", "");
    Object.assign(field, { rows: 1, ariaLabel: "Note", placeholder: "A note on this line" });
    const remove = element("button", "", "Remove");
    remove.ariaLabel = "Remove note";
    const dom = element("div", "note", element("div", "", field), remove);
    const note = (): number => Number(dom.dataset.note);
    field.addEventListener("input", () => this.tell({ NoteTyped: [note(), field.value.replaceAll("\n", " ")] }));
    field.addEventListener("keydown", (event) => {
      const isDone = event.key === "Enter" && !event.isComposing;
      if (isDone) view.focus();
      if (isDone || runScopeHandlers(view, event, NOTE_SCOPE)) event.preventDefault();
    });
    remove.addEventListener("click", () => this.tell({ NoteRemoved: note() }));
    this.updateDOM(dom);
    return dom;
  }

  /** The field stays, and so does its cursor. */
  override updateDOM(dom: HTMLElement): boolean {
    const field = dom.querySelector("textarea");
    if (field && field.value !== this.text) field.value = this.text;
    field?.parentElement?.setAttribute("data-text", this.text);
    dom.dataset.note = String(this.note);
    return true;
  }
}

export function notes(tell: Tell): Extension {
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(shown, { effects, changes, newDoc }) {
      const all = effects.find((effect) => effect.is(setNotes))?.value;
      const widgets = all?.map(([line, text], note) => {
        const widget = Decoration.widget({ widget: new NoteWidget(note, text, tell), block: true, side: 1 });
        return widget.range(newDoc.lineAt(offset(newDoc, [line, 1])).to);
      });
      return widgets ? Decoration.set(widgets, true) : shown.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}
