// The launch as a form, or as its text.

import { type Child, download, fill, h, prose } from "../../dom";
import type { Host } from "../../host";
import { ELEMENTS } from "../../simulator/elements";
import type { Simulator } from "../../simulator/worker";
import type { Kernel } from "../kernel";
import { choice, labelled, numbers, text } from "./fields";
import { type Argument, type Buffer, type Launch, parse, readFill, readLaunch, readScalar, type TensorMap, writeFill, writeLaunch } from "./file";
import { mapForm } from "./map-form";

const FILLS = "A fill is `7`, a list such as `1, 2, 3` that repeats, `from 0 by 1`, or `hex 00ff`.";

/** A kernel of the module, and a launch that fits it. */
interface Fitted {
  name: string;
  parameters: string[];
  launch: Launch;
}

export class LaunchForm {
  readonly element = h("div", { id: "launch" });
  private launch: Launch = {};
  private kernels: Fitted[] = [];
  /** The texts that the form stands for. */
  private shown = { ir: "", launch: "" };
  private isText = false;

  constructor(private readonly host: Host, private readonly simulator: Simulator, private readonly kernel: Kernel) {}

  private write(launch: string): void {
    this.shown.launch = launch;
    this.kernel.typed(launch);
    // The tab was perhaps open only because the launch was wrong.
    if (this.host.get("lab.tab") !== "launch") this.host.change({ "lab.tab": "launch" }, "keystroke");
  }

  private changed(isReshaped = false): void {
    this.write(writeLaunch(this.launch));
    if (isReshaped) this.draw();
  }

  private set<T extends object>(target: T, fields: { [K in keyof T]?: T[K] | undefined }, isReshaped = false): void {
    Object.assign(target, fields);
    this.changed(isReshaped);
  }

  private rename(from: string, to: string): void {
    const { buffers = {}, args = [] } = this.launch;
    if (!to || Object.hasOwn(buffers, to)) return this.draw();
    for (const user of args.map((one) => (one["tensor_map"] as TensorMap | undefined) ?? one)) if (user.buffer === from) user.buffer = to;
    this.set(this.launch, { buffers: Object.fromEntries(Object.entries(buffers).map(([name, one]) => [name === from ? to : name, one])) }, true);
  }

  private remover(what: string, remove: () => void): Child {
    const onclick = (): void => {
      remove();
      this.changed(true);
    };
    return h("button", { class: "quiet", "aria-label": `Remove ${what}`, onclick }, "✕");
  }

  private buffer([name, buffer]: [string, Buffer]): Child {
    const title = h("input", { type: "text", value: name, "aria-label": `Name of ${name}`, onchange: () => this.rename(name, title.value.trim()) });
    return h("div", { class: "entry" },
      labelled("name", title),
      labelled("type", choice(`Type of ${name}`, ELEMENTS, buffer.type ?? "u32", (type) => this.set(buffer, { type }))),
      labelled("count", numbers(`Count of ${name}`, buffer.count, (list) => this.set(buffer, { count: list?.[0] }))),
      labelled("fill", text(`Fill of ${name}`, writeFill(buffer.fill), (typed) => this.set(buffer, { fill: readFill(typed) }))),
      this.remover(name, () => delete this.launch.buffers?.[name]),
    );
  }

  private argument(args: Argument[], argument: Argument, at: number, parameter: string | undefined): Child {
    const names = Object.keys(this.launch.buffers ?? {});
    const kind = Object.keys(argument).find((key) => key !== "offset") ?? "i32";
    const map = argument["tensor_map"] as TensorMap | undefined;
    const become = (next: string): void => {
      const buffer = names[0] ?? "";
      args[at] = { [next]: { buffer, tensor_map: { buffer, dims: [16, 4], box: [16, 4] }, hex: "00" }[next] ?? 0 };
      this.changed(true);
    };
    const design = (): void => this.host.change({ "lab.tool": "designer", "lab.map": JSON.stringify(map), "lab.arg": String(at), "lab.corner": null, "lab.offsets": null });
    const holder = map ?? argument;
    const value = map || kind === "buffer"
      ? labelled("buffer", choice(`Buffer of argument ${at}`, names, String(holder.buffer ?? ""), (buffer) => this.set(holder, { buffer })))
      : labelled("value", text(`Value of argument ${at}`, String(argument[kind]), (typed) => this.set(argument, { [kind]: kind === "hex" ? typed : readScalar(typed) })));
    return [
      h("div", { class: "entry" },
        labelled(parameter?.split(" ").at(-1) ?? `argument ${at}`, choice(`Kind of argument ${at}`, ["buffer", "tensor_map", ...ELEMENTS, "hex"], kind, become)),
        value,
        kind === "buffer" && labelled("offset", numbers(`Offset of argument ${at}`, argument["offset"], (list) => this.set(argument, { offset: list?.[0] }), "0")),
        map && h("button", { onclick: design }, "Open in the designer"),
        this.remover(`argument ${at}`, () => args.splice(at, 1)),
      ),
      map && mapForm(map, (isReshaped) => this.changed(isReshaped)),
    ];
  }

  private fields(): Child {
    const { launch, kernels } = this;
    const { buffers = {}, args = [] } = launch;
    const current = kernels.find(({ name }) => name === launch.kernel) ?? kernels[0];
    const shape = (key: "grid" | "block" | "cluster", usual: string): Child => labelled(key, numbers(key, launch[key], (list) => this.set(launch, { [key]: list }), usual));
    const free = Array.from({ length: Object.keys(buffers).length + 1 }, (_, at) => `buffer${at}`).find((name) => !(name in buffers)) ?? "";
    return [
      h("div", { class: "fields" },
        kernels.length > 1 && labelled("kernel", choice("kernel", kernels.map(({ name }) => name), launch.kernel ?? "", (name) => void this.fit(name))),
        shape("grid", "1"), shape("block", "32"), shape("cluster", "none"),
        labelled("shared_bytes", numbers("shared_bytes", launch.shared_bytes, (list) => this.set(launch, { shared_bytes: list?.[0] }), "0")),
      ),
      h("h3", {}, "Buffers", h("button", { class: "quiet", onclick: () => this.set(launch, { buffers: { ...buffers, [free]: { type: "u32", count: 64, fill: 0 } } }, true) }, "Add a buffer")),
      Object.entries(buffers).map((entry) => this.buffer(entry)),
      h("p", { class: "readout" }, prose(FILLS)),
      h("h3", {}, "Arguments", h("button", { class: "quiet", onclick: () => this.set(launch, { args: [...args, { i32: 0 }] }, true) }, "Add an argument")),
      args.map((argument, at) => this.argument(args, argument, at, current?.parameters[at])),
    ];
  }

  private async ask(): Promise<Fitted[]> {
    const answer = await this.simulator.text("kernels", this.kernel.editor.text, this.kernel.launch).catch(() => "[]");
    return parse<{ all: Fitted[] }>(`{"all": ${answer}}`)?.all ?? [];
  }

  private async fit(name = this.launch.kernel): Promise<void> {
    const kernels = await this.ask();
    const found = kernels.find((one) => one.name === name) ?? kernels[0];
    if (!found) return;
    this.launch = found.launch;
    this.changed(true);
  }

  private draw(): void {
    const read = readLaunch(this.kernel.launch);
    this.launch = read ?? {};
    const isText = this.isText || !read;
    const flip = (): void => {
      this.isText = !isText;
      this.draw();
    };
    const area = h("textarea", { rows: 14, spellcheck: "false", "aria-label": "Launch file", oninput: () => this.write(area.value), onkeydown: (event) => event.stopPropagation() }, this.kernel.launch);
    fill(this.element,
      h("div", { class: "row" },
        h("button", { "data-key": "fit", "aria-description": "Keeps the arguments that suit the kernel's parameters, and makes up the rest.", onclick: () => void this.fit() }, "Fit to the kernel"),
        h("button", { class: "quiet", "data-key": "flip", onclick: flip }, isText ? "Edit in the form" : "Edit as JSON"),
        h("button", { class: "quiet", onclick: () => download("launch.json", this.kernel.launch) }, "Save the launch"),
      ),
      isText ? area : this.fields(),
    );
  }

  private async learnKernels(): Promise<void> {
    this.kernels = await this.ask();
    if (!this.element.contains(document.activeElement)) this.draw();
  }

  /** Leaves a field that is being typed in alone. */
  show(): void {
    const [old, now] = [this.shown, { ir: this.kernel.editor.text, launch: this.kernel.launch }];
    this.shown = now;
    if (old.launch !== now.launch) this.draw();
    if (old.ir !== now.ir) void this.learnKernels();
  }
}
