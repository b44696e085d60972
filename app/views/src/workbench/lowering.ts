// Real lowering: its options, the request, and what stands in its way.

import { type Child, download, fill, h, latest, prose } from "../dom";
import type { Editor } from "../editor";
import type { Host } from "../host";
import { checkedNote, offer, recorded, recordedNote } from "../recorded";
import { obstacle } from "../server";
import type { Inspection, ToolDiagnostic } from "./answers";
import { Compare } from "./compare";
import { options } from "./options";
import { PANES, Panes } from "./panes";
import type { Module } from "./request";

function refusal(title: string, all: ToolDiagnostic[]): Child {
  const errors = all.filter((one) => one.severity === "error");
  return h("div", { class: "callout bad" }, h("h3", {}, title), errors.map(({ line, message, help }) => [h("p", { class: "verbatim" }, line ? `Line ${line}: ${message}` : message), help && h("p", {}, prose(help))]));
}

export class Lowering {
  private readonly chips = h("div", { class: "picker", role: "group", "aria-label": "Panes" });
  private readonly switches = h("div", { class: "switches" });
  private readonly version = h("span", { id: "lowered-by", class: "label" });
  private readonly status = h("div", { id: "lowering-status", role: "status" });
  readonly panes: Panes;
  private readonly compare: Compare;
  readonly element: HTMLElement;
  private module: Module | null = null;
  private shown = "";

  constructor(private readonly host: Host, source: Editor, private readonly onDiagnostics: (module: Module, diagnostics: ToolDiagnostic[]) => void) {
    this.panes = new Panes(host, source);
    this.compare = new Compare(host);
    const pin = h("button", { class: "quiet", "aria-description": "Pins this module and these settings. Whatever you change next is compared with them.", onclick: () => this.compare.pin(source.text) }, "Compare");
    const lit = h("button", { class: "quiet", onclick: () => void this.exportLit() }, "Export lit test");
    this.element = h("div", { class: "stack" },
      h("section", { class: "panel" }, h("div", { class: "bar" }, h("h2", {}, "Real lowering"), this.chips, this.version, pin, lit), this.switches, this.status),
      this.compare.element,
      this.panes.element,
    );
  }

  private get wanted(): string[] {
    return (this.host.get("w.panes") ?? "ptx").split(",");
  }

  show(module: Module): void {
    const wanted = this.wanted;
    const chip = ([name, title]: [string, string]): Child => {
      const next = PANES.map(([one]) => one).filter((one) => wanted.includes(one) !== (one === name));
      return h("button", { class: "chip", "data-key": name, "aria-pressed": String(wanted.includes(name)), onclick: () => this.host.change({ "w.panes": next.join(",") }) }, title);
    };
    fill(this.chips, PANES.map(chip));
    fill(this.switches, options(this.host));
    this.module = module;
    const key = JSON.stringify([module, wanted, this.host.get("rec.inspect")]);
    if (key !== this.shown) this.lower(module);
    this.shown = key;
    this.compare.show(module);
  }

  private readonly lower = latest<Module>(async (module, isCurrent) => {
    const wanted = this.wanted;
    this.panes.element.setAttribute("aria-busy", "true");
    offer("rec.inspect", null);
    const request = { module, ir: wanted.includes("ir"), sass: wanted.includes("sass"), ptxas: true, links: true };
    let reply = await this.host.call<Inspection>("api/inspect", request);
    const lacksPtxas = reply.kind === "refusal" && reply.message.startsWith("ptxas") ? reply.message : null;
    if (lacksPtxas) reply = await this.host.call<Inspection>("api/inspect", { ...request, ptxas: false, sass: false });
    const { record, problem } = await recorded<Inspection>(this.host, "rec.inspect");
    if (!isCurrent() || !this.element.isConnected) return;
    this.panes.element.removeAttribute("aria-busy");
    const fresh = reply.kind === "answer" ? reply.value : null;
    const inspection = fresh ?? record?.result ?? null;
    offer("rec.inspect", fresh);
    this.panes.show(inspection, wanted);
    this.version.textContent = inspection ? `by LLVM ${inspection.version}` : "";
    this.onDiagnostics(module, inspection?.diagnostics ?? []);
    fill(this.status,
      problem,
      record && (fresh
        ? checkedNote(fresh.ptx?.text === record.result.ptx?.text, "PTX", `LLVM ${record.result.version}`)
        : recordedNote(record.by, `LLVM ${record.result.version} for ${record.result.sm}`, "a server checks it.")),
      reply.kind !== "answer" && obstacle(this.host, reply, "Real lowering", module.llvm, () => this.lower(module)),
      inspection && !inspection.ptx && refusal("LLVM refuses this module", inspection.diagnostics),
      inspection?.ptx && inspection.diagnostics.some((one) => one.severity === "error") && refusal(inspection.assembles === null ? "This ptxas is too old to judge this PTX" : "ptxas rejects this PTX", inspection.diagnostics),
      lacksPtxas && h("p", { class: "empty" }, prose(`There is no SASS: ${lacksPtxas}.`)),
    );
  });

  private async exportLit(): Promise<void> {
    if (!this.module) return;
    const reply = await this.host.call<{ ptx: string | null; diagnostics: ToolDiagnostic[] }>("api/lit", this.module);
    if (reply.kind !== "answer") fill(this.status, obstacle(this.host, reply, "A lit test", this.module.llvm, () => void this.exportLit()));
    else if (reply.value.ptx === null) fill(this.status, refusal("A lit test needs a module that lowers", reply.value.diagnostics));
    else download("test.ll", reply.value.ptx);
  }
}
