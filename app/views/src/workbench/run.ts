// The module's launch, and its runs: in the simulator and on a GPU.

import { fill, h, prose } from "../dom";
import { GpuPanel } from "../gpu/panel";
import { type GpuResult, report, sheets } from "../gpu/report";
import type { Bridge, Host } from "../host";
import { Simulator, STOPPED } from "../simulator/worker";
import type { Module } from "./request";
import type { Source } from "./source";

/** A line for each field, each buffer and each argument. */
function written(launch: Record<string, unknown>): string {
  const value = (key: string, held: unknown): string => {
    const parts = key === "args" ? (held as unknown[]).map((one) => JSON.stringify(one)) : key === "buffers" ? Object.entries(held as object).map((pair) => pair.map((part) => JSON.stringify(part)).join(": ")) : [];
    const text = JSON.stringify(held);
    return parts.length > 0 ? `${text[0]}\n    ${parts.join(",\n    ")}\n  ${text.at(-1)}` : text;
  };
  return `{\n${Object.entries(launch).map(([key, held]) => `  "${key}": ${value(key, held)}`).join(",\n")}\n}\n`;
}

export class Run {
  readonly element: HTMLElement;
  private readonly simulator: Simulator;
  private readonly gpu: GpuPanel;
  private readonly bar = h("div", { class: "bar" });
  private readonly said = h("div", { id: "simulated", class: "said", role: "status" });
  private readonly text: HTMLTextAreaElement;
  private module: Module | null = null;
  private shown = "";

  constructor(private readonly host: Host, bridge: Bridge, private readonly source: Source) {
    this.simulator = new Simulator(bridge);
    this.gpu = new GpuPanel(host, () => h("button", { onclick: () => void this.simulate() }, "Simulate it"));
    this.text = h("textarea", { rows: 8, spellcheck: "false", "aria-label": "Launch file", oninput: () => source.setLaunch(this.text.value), onkeydown: (event) => (event as KeyboardEvent).key === "/" && event.stopPropagation() });
    this.element = h("div", { class: "stack" }, h("section", { id: "launch", class: "panel" }, this.bar, this.text, this.said), this.gpu.element);
  }

  show(module: Module): void {
    const launch = this.host.get("w.launch");
    const key = JSON.stringify([module, launch]);
    this.module = module;
    this.gpu.show(launch === null ? null : { module, launch, buffers: sheets(launch) });
    if (key === this.shown) return;
    this.shown = key;
    this.text.hidden = launch === null;
    if (this.text.value !== launch) this.text.value = launch ?? "";
    fill(this.said);
    const button = (label: string, onclick: () => void, style: string | null = "quiet"): HTMLElement => h("button", { class: style, "data-key": label, onclick }, label);
    fill(this.bar, h("h2", {}, "Launch"), launch === null
      ? [h("span", { class: "label" }, "To run the kernel, in the simulator or on a GPU."), button("Give a launch", () => void this.fit(), null)]
      : [
        button("Fit to the kernel", () => void this.fit()),
        button("Debug in the Lab", () => this.debug()),
        button("Remove", () => this.source.setLaunch(null, "step")),
        button("Simulate", () => void this.simulate(), null),
      ]);
  }

  private fail(message: unknown): void {
    fill(this.said, h("p", { class: "callout warn" }, prose(String(message))));
  }

  /** Keeps what fits the kernel's parameters, and makes up the rest. */
  private async fit(): Promise<void> {
    const old = this.host.get("w.launch") ?? "{}";
    const kernels = await this.simulator.ask<{ name: string; launch: Record<string, unknown> }[]>("kernels", this.module?.ir ?? "", old).catch((message) => this.fail(message));
    const kernel = kernels?.find(({ name }) => old.includes(JSON.stringify(name))) ?? kernels?.[0];
    if (kernel && this.element.isConnected) this.source.setLaunch(written(kernel.launch), "step");
    else if (kernels) this.fail("The module has no kernel: write `define ptx_kernel void @…`.");
  }

  private debug(): void {
    const own = [...this.host.link.keys()].filter((key) => key.startsWith("w.")).map((key) => [key, null]);
    this.host.change({ ...Object.fromEntries(own), view: "lab", "lab.lesson": "own", "lab.ir": this.module?.ir ?? "", "lab.launch": this.text.value });
  }

  private async simulate(): Promise<void> {
    const [{ shown, module }, launch] = [this, this.text.value];
    if (!module) return;
    fill(this.said, h("p", {}, "Simulating… ", h("button", { onclick: () => this.simulator.stop() }, "Stop")));
    const { llvm, sm, ptx, ir, options } = module;
    try {
      const result = await this.simulator.run<GpuResult>("simulate", new URLSearchParams({ llvm, sm, ptx }), ir, launch);
      const caveat = (options["ftz"] || options["fast_math"] || options["fma"] !== null) && "The simulator runs the module as it is written, without the options of the lowering.";
      if (shown === this.shown) fill(this.said, report(result, sheets(launch), false), caveat && h("p", { class: "label" }, caveat));
    } catch (message) {
      if (shown === this.shown || message !== STOPPED) this.fail(message);
    }
  }

  stop(): void {
    this.simulator.stop();
    this.gpu.stop();
  }
}
