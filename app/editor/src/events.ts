// Tells the page what the user does in an editor.

import { Annotation, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Replaced, Tell } from "./messages";
import { NOTE_SCOPE } from "./notes";

/** On a change that the page has made itself. */
export const commanded = Annotation.define<true>();

const lineAt = (view: EditorView, at: number): number => view.state.doc.lineAt(at).number;

export function pointing(tell: Tell): Extension {
  const point = ({ clientY }: PointerEvent, view: EditorView): void =>
    tell({ Pointed: lineAt(view, view.lineBlockAtHeight(clientY - view.documentTop).from) });
  return [
    lineNumbers({
      domEventHandlers: {
        click(view, block, event) {
          tell({ Chosen: [lineAt(view, block.from), (event as MouseEvent).shiftKey] });
          return true;
        },
      },
    }),
    EditorView.domEventObservers({
      pointermove: point,
      pointerdown: point,
      // A finger leaves as soon as it has tapped.
      pointerleave: ({ pointerType }) => pointerType === "touch" || tell({ Pointed: null }),
    }),
    EditorView.updateListener.of(({ view, docChanged, selectionSet }) => {
      if (selectionSet && !docChanged) tell({ Pointed: lineAt(view, view.state.selection.main.head) });
    }),
  ];
}

/** The history is the page's, since it also holds the launch and the notes. */
export function editing(tell: Tell): Extension {
  const travel = (way: "Undo" | "Redo") => (): boolean => {
    tell(way);
    return true;
  };
  const scope = `editor ${NOTE_SCOPE}`;
  return [
    keymap.of([
      { key: "Mod-z", run: travel("Undo"), shift: travel("Redo"), scope },
      { key: "Ctrl-y", mac: "Mod-y", run: travel("Redo"), scope },
    ]),
    EditorView.domEventHandlers({
      beforeinput: ({ inputType }) =>
        inputType.startsWith("history") && travel(inputType === "historyUndo" ? "Undo" : "Redo")(),
    }),
    EditorView.updateListener.of(({ transactions }) => {
      for (const change of transactions.filter((one) => one.docChanged && !one.annotation(commanded))) {
        const edits: Replaced[] = [];
        change.changes.iterChanges((from, to, _from, _to, text) => edits.push({ from, to, insert: text.toString() }));
        const isWhole = change.isUserEvent("input.paste") || change.isUserEvent("input.drop");
        tell(isWhole ? { Pasted: edits } : { Typed: edits });
      }
    }),
  ];
}
