// The module against every release, and what the real LLVM says to each cell.

import { type Child, fill, h, latest, prose } from "../dom";
import type { Host } from "../host";
import { type Inspection, type Matrix, type MatrixCell, version } from "./answers";
import { type Module, moduleOf, settingsOf } from "./request";

const SIGNS = { fails: "✕", lowers: "✓", differs: "≠" };
const WORDS = { fails: "fails", lowers: "lowers", differs: "other PTX" };

/** What the real tools did with a cell, or why they could not be asked. */
type Real = { lowers: boolean; cause: string | null } | { unasked: string };

export class MatrixPanel {
  private readonly body = h("div", { class: "cells", role: "group", "aria-label": "Releases" });
  private readonly footer = h("div", { id: "matrix-notes", class: "footer" });
  readonly element = h("section", { id: "matrix", class: "panel" },
    h("div", { class: "bar" }, h("h2", {}, "On every release"), h("span", { class: "tag measured", "aria-description": "From the registry, with no server. With one, the real LLVM and ptxas confirm each cell." }, "measured")),
    this.body,
    this.footer,
  );
  private shown = "";

  constructor(private readonly host: Host) {}

  show(module: Module): void {
    const key = settingsOf(module) + module.ir;
    if (key !== this.shown) this.judge(module);
    this.shown = key;
  }

  private readonly judge = latest<Module>(async (module, isCurrent) => {
    const matrix = await this.host.ask<Matrix>("matrix", settingsOf(module), module.ir).catch(() => null);
    if (!matrix) this.shown = "";
    if (!matrix || !isCurrent()) return;
    const real: Real[] = [];
    this.render(module, matrix, real);
    // Typing goes on for a while before nine lowerings are worth it.
    await new Promise((resolve) => setTimeout(resolve, 400));
    for (const cell of matrix.releases) {
      const verdict = isCurrent() && this.element.isConnected ? await this.confirm(module, cell) : null;
      if (!verdict || !isCurrent()) return;
      real.push(verdict);
      this.render(module, matrix, real);
    }
  });

  /** `null` where there is no server. */
  private async confirm(module: Module, { llvm, sm, ptx }: MatrixCell): Promise<Real | null> {
    const { options } = moduleOf(new URLSearchParams(), "");
    const ask = (ptxas: boolean) => this.host.call<Inspection>("api/inspect", { module: { ...module, llvm, sm, ptx, options }, ptxas });
    let reply = await ask(true);
    if (reply.kind === "refusal" && reply.message.startsWith("ptxas")) reply = await ask(false);
    if (reply.kind === "no-server") return null;
    if (reply.kind === "refusal") return reply.message.includes("does not know") ? { lowers: false, cause: null } : { unasked: reply.message };
    const { ptx: lowered, assembles, diagnostics } = reply.value;
    return { lowers: lowered !== null && assembles !== false, cause: diagnostics.find((one) => one.severity === "error")?.message ?? null };
  }

  private cell(module: Module, cell: MatrixCell, real: Real | undefined): Child {
    const { llvm, standing, reasons, line, ptx_version: ptx } = cell;
    const agrees = real && "lowers" in real ? real.lowers === (standing !== "fails") : null;
    const told = [
      `${line ? `Line ${line}: ` : ""}${reasons.slice(0, 3).join("; ") || "It lowers"}.`,
      real && "unasked" in real && `Not confirmed: ${real.unasked}`,
      agrees === true && "The real LLVM confirms it.",
      agrees === false && real && "cause" in real && (real.lowers ? "But the real LLVM lowers it." : `But it fails for real: ${real.cause ?? ""}`),
    ];
    const pick = (): void => this.host.change({ llvm: String(llvm), sm: cell.sm, ptx: version(cell.ptx) });
    return h("button", {
      class: `${standing}${agrees === false ? " contradicted" : ""}`,
      "data-key": llvm,
      "aria-pressed": String(String(llvm) === module.llvm),
      "aria-description": told.filter(Boolean).join(" "),
      onclick: pick,
    },
      h("b", {}, `${llvm} `),
      h("span", { class: "standing" }, h("span", { "aria-hidden": "true" }, `${SIGNS[standing]} `), `${WORDS[standing]} `),
      h("span", {}, ptx === null ? "no target " : `PTX ${version(ptx)} `),
      cell.sm !== module.sm && h("span", {}, `${cell.sm} `),
      h("span", {}, agrees === null ? "\u00a0" : agrees ? "confirmed" : "not so!"),
    );
  }

  private render(module: Module, { releases, baseline, lowest }: Matrix, real: Real[]): void {
    fill(this.body, releases.map((cell, at) => this.cell(module, cell, real[at])));
    const differs = releases.some((cell) => cell.standing === "differs");
    fill(this.footer,
      lowest && h("p", {}, "It needs at least ", h("button", { class: "link", onclick: () => this.host.change({ sm: lowest.sm, ptx: version(lowest.ptx) }) }, `${lowest.sm} with PTX ${version(lowest.ptx)}`), "."),
      differs && h("p", {}, prose(`"Other PTX" is against LLVM ${baseline}.`)),
    );
  }
}
