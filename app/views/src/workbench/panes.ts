// The optimised IR, the PTX and the SASS, with their lines linked to the module's.

import { type Child, copyButton, fill, h } from "../dom";
import { Editor, type Language } from "../editor";
import type { Host } from "../host";
import type { Inspection, Pane, Resources } from "./answers";

export const PANES: [Language, string][] = [["ir", "Optimised IR"], ["ptx", "PTX"], ["sass", "SASS"]];

/** The lines of a pane, from 1, whose origin is among `wanted`. */
function linesFrom(pane: Pane | null | undefined, wanted: number[]): number[] {
  const set = new Set(wanted);
  return pane?.origins.flatMap((origin, at) => (origin !== null && set.has(origin) ? [at + 1] : [])) ?? [];
}

function resources(all: Resources[]): Child {
  const heads = ["function", "registers", "shared", "stack", "spill stores", "spill loads"];
  const row = (one: Resources): Child => {
    const sizes = [one.shared, one.stack, one.spill_stores, one.spill_loads].map((bytes) => h("td", {}, `${bytes} B`));
    return h("tr", {}, h("th", { scope: "row", class: "term" }, one.function), h("td", {}, one.registers ?? "–"), sizes);
  };
  return all.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, head)))), h("tbody", {}, all.map(row)));
}

class Output {
  readonly editor: Editor;
  readonly element: HTMLElement;
  private readonly command = h("pre", { class: "command" });

  constructor(host: Host, language: Language, title: string, onPoint: (line: number | null) => void) {
    this.editor = new Editor({ label: title, language, onPoint, explain: (word) => host.ask("explain", language, word) });
    this.element = h("section", { id: `pane-${language}`, class: "panel pane", hidden: true },
      h("div", { class: "bar" }, h("h2", {}, title), copyButton(`the ${title}`, () => this.editor.text)),
      this.editor.element,
      h("div", { class: "bar foot" }, this.command, copyButton(`the command for the ${title}`, () => this.command.textContent ?? "")),
    );
  }

  show(pane: Pane | null): void {
    this.element.hidden = !pane;
    if (!pane) return;
    this.editor.show(pane.text);
    this.command.textContent = pane.command;
  }
}

export class Panes {
  private readonly outputs: Map<Language, Output>;
  private readonly resources = h("div", { id: "resources", class: "panel", tabindex: 0, role: "region", "aria-label": "Resources" });
  readonly element: HTMLElement;
  private shown: Inspection | null = null;
  private pointed = "";

  constructor(host: Host, private readonly source: Editor) {
    this.outputs = new Map(PANES.map(([language, title]) => [language, new Output(host, language, title, (line) => this.point(language, line))]));
    this.element = h("div", { class: "panes" }, [...this.outputs.values()].map((output) => output.element), this.resources);
    this.show(null, []);
  }

  show(inspection: Inspection | null, wanted: string[]): void {
    this.shown = inspection;
    this.pointed = "";
    for (const [language, output] of this.outputs) output.show(wanted.includes(language) ? (inspection?.[language] ?? null) : null);
    fill(this.resources, resources(inspection?.resources ?? []));
    this.resources.hidden = !inspection?.resources.length;
  }

  /** Lights what a line comes from and what it becomes. */
  point(from: Language | "source", line: number | null): void {
    if (this.pointed === `${from} ${line}`) return;
    this.pointed = `${from} ${line}`;
    const { ir, ptx, sass } = this.shown ?? {};
    const origin = (pane: Pane | null | undefined, at: number | null): number | null => (at === null ? null : (pane?.origins[at - 1] ?? null));
    const inPtx = from === "ptx" ? line : from === "sass" ? origin(sass, line) : null;
    const inSource = from === "source" ? line : from === "ir" ? origin(ir, line) : origin(ptx, inPtx);
    const sourceLines = inSource === null ? [] : [inSource];
    const ptxLines = inPtx === null ? linesFrom(ptx, sourceLines) : [inPtx];
    const lit = { ir: linesFrom(ir, sourceLines), ptx: ptxLines, sass: linesFrom(sass, ptxLines) };
    const editors = [...this.outputs].map(([language, { editor }]) => [language, editor, lit[language]] as const);
    const leadsAnywhere = Object.values(lit).some((lines) => lines.length > 0);
    for (const [name, editor, lines] of [["source", this.source, leadsAnywhere ? sourceLines : []] as const, ...editors]) {
      editor.light("lit", [...lines]);
      if (name !== from && lines[0]) editor.reveal(lines[0]);
    }
  }

  stop(): void {
    for (const { editor } of this.outputs.values()) editor.destroy();
  }
}
