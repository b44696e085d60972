// Shows a few words at the end of a line, such as the count of its bank conflicts.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Remark } from "./messages";
import { element } from "./text";

export const setRemarks = StateEffect.define<Remark[]>();

class RemarkWidget extends WidgetType {
  constructor(readonly remark: Remark) {
    super();
  }

  toDOM(): HTMLElement {
    const { summary, detail, is_wasteful } = this.remark;
    const dom = element("span", is_wasteful ? "remark wasteful" : "remark", summary);
    return Object.assign(dom, { role: "note", title: detail });
  }
}

export const remarks: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, newDoc }) {
    const all = effects.find((effect) => effect.is(setRemarks))?.value;
    const widgets = all
      ?.filter(({ line }) => line >= 1 && line <= newDoc.lines)
      .map((remark) =>
        Decoration.widget({ widget: new RemarkWidget(remark), side: 1 }).range(newDoc.line(remark.line).to),
      );
    return widgets ? Decoration.set(widgets, true) : shown.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
