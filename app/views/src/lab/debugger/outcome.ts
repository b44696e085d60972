// How a run ended and why, beside the editor and in it.

import { type Child, h, prose } from "../../dom";
import type { Diagnostic, Editor } from "../../editor";
import type { Finding, Outcome, Place, RunResult } from "../../simulator/answers";
import { counted } from "../../simulator/elements";

const HEADINGS: Record<Outcome, [string, string]> = {
  completed: ["Completed", "good"],
  hang: ["It hangs", "bad"],
  race: ["It has a race", "bad"],
  fault: ["It faults", "bad"],
  unsupported: ["Not simulated", "warn"],
  limit: ["Over a limit", "warn"],
};

export function outcome({ outcome: name, diagnostics, steps }: RunResult, visit: (place: Place) => void, editor: Editor): Child {
  const [heading, tone] = steps === undefined && name === "fault" ? ["It cannot start", "bad"] : HEADINGS[name];
  const spot = (line: number, label: string, onclick: () => void): Child => h("li", {}, h("button", { class: "link", onclick }, `line ${line}`, label && [": ", prose(label)]));
  const finding = ({ severity, message, help, line, column, places = [] }: Finding): Child =>
    h("div", { class: `finding ${severity}` },
      h("p", {}, severity !== "error" && h("b", {}, `${severity}: `), prose(message)),
      h("ul", {},
        places.map((place) => spot(place.line, place.label, () => visit(place))),
        places.length === 0 && line !== null && spot(line, "", () => editor.goTo(line, column ?? 1)),
      ),
      help && h("p", { class: "help" }, prose(help)),
    );
  const [first, ...rest] = diagnostics;
  return h("div", { class: `callout ${name === "completed" && first?.severity === "warning" ? "warn" : tone}` },
    h("h2", {}, heading),
    steps !== undefined && h("span", { class: "label" }, ` after ${counted(steps, "step")}`),
    first && finding(first),
    rest.length > 0 && h("details", {}, h("summary", {}, counted(rest.length, "more finding")), rest.map(finding)),
  );
}

export function markSource(editor: Editor, { diagnostics }: RunResult): void {
  const marks = diagnostics.flatMap(({ severity, message, line, column, places = [] }) => {
    const spots = places.length > 0 || line === null ? places : [{ line, column: column ?? 1, label: "" }];
    return spots.map((spot): Diagnostic & { line: number } => {
      const from = editor.offset(spot.line, spot.column);
      const text = [spot.label, message].filter(Boolean).join(": ").replaceAll("`", "");
      return { from, to: editor.view.state.doc.lineAt(from).to, line: spot.line, severity: severity === "note" ? "info" : severity, message: text };
    });
  });
  editor.mark(marks);
  editor.light("bad", marks.filter(({ severity }) => severity === "error").map(({ line }) => line));
}
