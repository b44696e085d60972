// What is drawn over the text: lit lines, diagnostics, and what a word means.

import type { Diagnostic } from "@codemirror/lint";
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { activateHover, Decoration, type DecorationSet, EditorView, hoverTooltip } from "@codemirror/view";
import type { Explain, Explained, Light, Mark, Tell } from "./messages";
import { element, offset, prose } from "./text";

const WORD = /[%"]?[\w.:$-]+"?/g;

export const light = StateEffect.define<[Light, number[]]>();

function litAs(kind: Light): Extension {
  const mark = Decoration.line({ class: kind });
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, changes, newDoc }) {
      for (const effect of effects) {
        if (!effect.is(light) || effect.value[0] !== kind) continue;
        const lines = effect.value[1].filter((line) => line >= 1 && line <= newDoc.lines);
        const ranges = lines.map((line) => mark.range(newDoc.line(line).from));
        return Decoration.set(ranges, true);
      }
      return marks.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

export const lighting: Extension = [litAs("chosen"), litAs("bad"), litAs("lit"), litAs("key")];

export function diagnostics(doc: Text, marks: Mark[], tell: Tell): Diagnostic[] {
  return marks.map(({ start, end, severity, paragraphs, actions }, mark) => {
    const from = offset(doc, start);
    return {
      from,
      to: end ? Math.max(from, offset(doc, end)) : doc.lineAt(from).to,
      severity: severity === "note" ? "info" : severity,
      message: paragraphs.join(" "),
      renderMessage: () => element("div", "", ...paragraphs.map(prose)),
      actions: actions.map((name, action) => ({ name, apply: () => tell({ Acted: [mark, action] }) })),
    };
  });
}

export function explanations(explain: Explain): Extension {
  const tooltip = hoverTooltip(async (view, at) => {
    const line = view.state.doc.lineAt(at);
    const column = at - line.from;
    const word = [...line.text.matchAll(WORD)].find(
      ({ index, 0: text }) => index <= column && column <= index + text.length,
    );
    if (!word) return null;
    const [parts, href] = JSON.parse(await explain(word[0])) as Explained;
    if (parts.length === 0) return null;
    const rows = parts.flatMap(([part, text]) => [element("dt", "", part), element("dd", "", prose(text))]);
    if (href) rows.push(element("dd", "entry", Object.assign(element("a", "", "Open in Explore"), { href })));
    const pos = line.from + word.index;
    return { pos, end: pos + word[0].length, create: () => ({ dom: element("dl", "explained", ...rows) }) };
  });
  // A finger cannot hover. What it taps stays explained until the next tap or edit.
  const taps = EditorView.domEventObservers({
    click(event, view) {
      const at = view.posAtCoords(event);
      if (event.pointerType !== "touch" || at === null) return;
      activateHover(view, at, 1, {
        until: (change) => change.docChanged || (change.isUserEvent("select") && change.newSelection.main.head !== at),
      });
    },
  });
  return [tooltip, taps];
}
