// The tensor-map designer: a map's fields, the rules that it breaks, its pictures and its exports.

import { type Child, copyButton, download, fill, h, latest, prose } from "../../dom";
import type { Fields, Host, Key } from "../../host";
import type { Simulator } from "../../simulator/worker";
import { OWN } from "../course";
import type { Kernel } from "../kernel";
import { labelled, numbers } from "../launch/fields";
import { parse, readLaunch, readList, type TensorMap, writeLaunch } from "../launch/file";
import { mapForm } from "../launch/map-form";
import type { Design, Layout } from "./design";
import { Pictures } from "./pictures";
import { conflicts, facts, verdict } from "./report";

const SWIZZLED: TensorMap = { type: "f32", dims: [48, 24], box: [32, 16], swizzle: "128B" };
const EXAMPLES: [string, TensorMap, string | null][] = [
  ["a swizzled tile", SWIZZLED, null],
  ["a GEMM operand", { type: "f16", dims: [4096, 4096], box: [64, 32], swizzle: "128B" }, null],
  ["a halo", { type: "f32", dims: [20, 12], box: [16, 8], oob_fill: "nan" }, "-4,-1"],
  ["im2col", { mode: "im2col", type: "f32", dims: [8, 8, 6, 2], lower: [-1, -1], upper: [-1, -1], channels: 8, pixels: 20 }, "0,-1,-1,0"],
];

export class Designer {
  readonly element: HTMLElement;
  private readonly form = h("div");
  private readonly verdict = h("div", { id: "rules", role: "status" });
  private readonly report = h("div", { class: "figures" });
  private readonly exports = h("div", { class: "exports" });
  private readonly pictures = new Pictures((corner) => this.host.change({ "lab.corner": corner.join(",") }, "keystroke"));
  /** The fields that the form stands for. */
  private shown = "";

  constructor(private readonly host: Host, private readonly simulator: Simulator, private readonly kernel: Kernel) {
    const example = ([label, map, corner]: (typeof EXAMPLES)[number]): Child =>
      h("button", { class: "link", onclick: () => host.change({ "lab.map": JSON.stringify(map), "lab.corner": corner, "lab.offsets": null }) }, label);
    this.element = h("div", { class: "designer" },
      h("section", { class: "panel map", "aria-label": "Tensor map" }, h("p", { class: "row" }, h("span", { class: "label" }, "Try"), EXAMPLES.map(example)), this.form, this.verdict, this.report),
      h("div", { class: "drawn" }, this.pictures.element, this.exports),
    );
  }

  get text(): string {
    return this.host.get("lab.map") ?? JSON.stringify(SWIZZLED);
  }

  private get key(): string {
    return JSON.stringify([this.text, this.host.get("lab.corner"), this.host.get("lab.offsets")]);
  }

  private list(field: Key): number[] {
    return readList(this.host.get(field) ?? "").map(Number);
  }

  private drawForm(): void {
    const map = parse<TensorMap>(this.text) ?? {};
    const typed = (fields: Fields, isReshaped = false): void => {
      this.host.change(fields, "keystroke");
      if (!isReshaped) this.shown = this.key;
    };
    const list = (name: "corner" | "offsets"): Child => labelled(name, numbers(name, this.list(`lab.${name}`), (value) => typed({ [`lab.${name}`]: value?.join(",") ?? null }), "all 0"));
    fill(this.form,
      mapForm(map, (isReshaped) => typed({ "lab.map": JSON.stringify(map) }, isReshaped)),
      h("div", { class: "fields" }, list("corner"), map.mode === "im2col" && list("offsets")),
    );
    this.shown = this.key;
  }

  /** For a map that came from an argument of the launch. */
  private backToLaunch(map: TensorMap): Child {
    const launch = readLaunch(this.kernel.launch);
    const argument = launch?.args?.[Number(this.host.get("lab.arg") ?? -1)];
    if (!launch || !argument?.["tensor_map"]) return null;
    const onclick = (): void => {
      argument["tensor_map"] = { buffer: (argument["tensor_map"] as TensorMap).buffer ?? "", ...map };
      this.host.change({ "lab.tool": null, "lab.arg": null, "lab.map": null, "lab.corner": null, "lab.offsets": null });
      this.kernel.edit(this.kernel.editor.text, writeLaunch(launch));
    };
    return h("button", { class: "primary", onclick }, "Use it in the launch");
  }

  private drawExports(map: TensorMap, { encode, kernel, launch }: Layout): void {
    const run = (): void => this.host.change({ ...this.kernel.opening(OWN), "lab.ir": kernel, "lab.launch": writeLaunch(launch), "lab.tab": null });
    const save = (name: string, text: string): Child => h("button", { class: "quiet", onclick: () => download(name, text) }, `Save ${name}`);
    fill(this.exports,
      h("section", { class: "panel" },
        h("div", { class: "bar" }, h("h2", {}, "The driver call"), save("map.json", `${JSON.stringify(map)}\n`), copyButton("the driver call", () => encode)),
        h("div", { id: "encode", class: "code", tabindex: 0 }, encode),
      ),
      h("section", { class: "panel" },
        h("div", { class: "bar" }, h("h2", {}, "A kernel that loads this box"), h("button", { onclick: run }, "Run it"), save("kernel.ll", kernel), save("launch.json", writeLaunch(launch)), copyButton("the kernel", () => kernel)),
        h("div", { class: "code", tabindex: 0 }, kernel),
      ),
    );
  }

  private readonly update = latest<null>(async () => {
    const [{ text }, corner] = [this, this.list("lab.corner")];
    const request = [text, JSON.stringify(corner), JSON.stringify(this.list("lab.offsets"))];
    const design = await this.simulator.ask<Design>("design", ...request).catch(String);
    const [map, layout] = [parse<TensorMap>(text) ?? {}, typeof design === "string" ? null : design.layout];
    fill(this.verdict, typeof design === "string" ? h("p", { class: "callout bad" }, "This cannot be read: ", prose(design)) : verdict(design));
    for (const field of this.form.querySelectorAll<HTMLElement>("[data-field]")) {
      field.classList.toggle("faulty", typeof design !== "string" && design.problems.some((problem) => problem.field === field.dataset["field"]));
    }
    const choose = (swizzle: string): void => this.host.change({ "lab.map": JSON.stringify({ ...map, swizzle }) }, "keystroke");
    fill(this.report, layout && [facts(layout), conflicts(layout, map.swizzle ?? "none", choose), this.backToLaunch(map)]);
    this.pictures.show(map, layout, corner);
    if (layout) this.drawExports(map, layout);
    else fill(this.exports, h("p", { class: "empty" }, "The box is drawn once the driver would take the map."));
  });

  show(): void {
    if (this.shown !== this.key) this.drawForm();
    this.update(null);
  }
}
