// Run on GPU, for any view that has a module and a launch. Only a click starts a run.

import { type Child, fill, h, latest, prose } from "../dom";
import type { Host, Reply } from "../host";
import { checkedNote, offer, type Recorded, recorded, recordedNote } from "../recorded";
import { obstacle } from "../server";
import { set } from "../settings";
import { type Buffers, type GpuResult, report, tools } from "./report";

export interface Job {
  /** A request to lower. */
  module: { ir: string; llvm: string };
  /** The text of a launch file. */
  launch: string;
  buffers: Buffers;
}

/** A module with the link's target, and no options. */
export function onTarget(host: Host, ir: string): Job["module"] {
  const [llvm, sm, ptx] = (["llvm", "sm", "ptx"] as const).map((key) => host.get(key) ?? "");
  const module = { ir, llvm: llvm ?? "", sm, ptx, short_ptr: host.isOn("short-ptr") };
  return module;
}

/** The launch goes in as text, for JavaScript would round its 64-bit numbers. Throws if it is not JSON. */
function request({ module, launch }: Job): string {
  JSON.parse(launch.trim());
  return `${JSON.stringify({ ...module, fit_driver: true }).slice(0, -1)},"launch":${launch.trim()}}`;
}

const bytes = ({ outcome, buffers }: GpuResult): string => JSON.stringify([outcome, Object.entries(buffers).toSorted()]);

export class GpuPanel {
  readonly element: HTMLElement;
  private readonly body = h("div", { class: "said", role: "status" });
  private readonly buttons: HTMLButtonElement[];
  private job: Job | null = null;
  private key = "";
  private fromLink: { record?: Recorded<GpuResult>; problem?: Child } = {};
  /** Counts jobs and runs, so that an answer that is overtaken is dropped. */
  private turn = 0;

  /** `simulator` is what to show where there is no GPU. */
  constructor(private readonly host: Host, private readonly simulator: () => Child) {
    this.buttons = [
      h("button", { onclick: () => void this.run(false) }, "Run on GPU"),
      h("button", { "aria-label": "Compare with the simulator", "aria-description": "Runs it on the GPU and in the simulator, and shows the first byte that differs.", onclick: () => void this.run(true) }, "Compare"),
    ];
    this.element = h("section", { id: "gpu", class: "panel", hidden: true, "aria-label": "On a GPU" }, h("div", { class: "bar" }, h("h2", {}, "On a GPU"), this.buttons), this.body);
  }

  /** `null` hides it. */
  show(job: Job | null): void {
    const key = JSON.stringify([job, this.host.get("rec.gpu")]);
    this.job = job;
    this.element.hidden = !job;
    if (key === this.key) return;
    this.key = key;
    this.stop();
    this.showRecorded(this.turn);
  }

  /** Forgets the run. */
  stop(): void {
    this.turn++;
    this.fromLink = {};
    offer("rec.gpu", null);
    this.say();
  }

  private say(...children: Child[]): void {
    for (const button of this.buttons) button.removeAttribute("aria-disabled");
    fill(this.body, children);
  }

  private readonly showRecorded = latest<number>(async (turn) => {
    const fromLink = await recorded<GpuResult>(this.host, "rec.gpu");
    if (turn !== this.turn) return;
    this.fromLink = fromLink;
    this.say(this.recorded());
  });

  private recorded(): Child {
    const { record, problem } = this.fromLink;
    return [problem, record && this.job && [recordedNote(record.by, tools(record.result), "Run on GPU checks it."), report(record.result, this.job.buffers, true)]];
  }

  private async run(compares: boolean): Promise<void> {
    const { job } = this;
    if (!job || this.buttons[0]?.hasAttribute("aria-disabled")) return;
    let body: string;
    try {
      body = request(job);
    } catch (error) {
      return this.say(h("p", { class: "callout bad" }, `The launch is not JSON: ${(error as Error).message}`));
    }
    const turn = ++this.turn;
    offer("rec.gpu", null);
    this.say(h("p", { class: "empty" }, "Running…"));
    for (const button of this.buttons) button.setAttribute("aria-disabled", "true");
    const reply = await this.host.send<GpuResult>("api/gpu/run", body);
    if (turn !== this.turn) return;
    if (reply.kind !== "answer") return this.say(this.hindrance(reply, job, () => void this.run(compares)), this.recorded());
    const [result, { record }] = [reply.value, this.fromLink];
    offer("rec.gpu", result.gpu && result);
    this.say(record && checkedNote(bytes(result) === bytes(record.result), "bytes", tools(record.result)), report(result, job.buffers, compares));
  }

  private hindrance(reply: Exclude<Reply<unknown>, { kind: "answer" }>, job: Job, retry: () => void): Child {
    if (reply.kind === "no-server" || reply.code !== "needs-token") {
      const lacksGpu = reply.kind === "no-server" || ["no-gpu", "forbidden"].includes(reply.code);
      // The server's offer of the simulator is for a terminal.
      const told = reply.kind === "refusal" ? { ...reply, message: `Nothing was run: ${reply.message.replace(/\. The simulator needs no GPU.*/, "")}.` } : reply;
      return [obstacle(this.host, reply.kind === "refusal" && reply.code === "not-installed" ? reply : told, "A run on a GPU", job.module.llvm, retry), lacksGpu && h("p", {}, "The simulator needs no GPU. ", this.simulator())];
    }
    const input = h("input", { type: "password", autocomplete: "off", required: true, pattern: "\\s*[!-~]+\\s*" });
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      set("token", input.value.trim());
      retry();
    };
    const said = reply.message.startsWith("GPU runs") ? "GPU runs on this server need its operator's token. This tab keeps it until it is closed." : `Nothing was run: ${reply.message}.`;
    return [h("p", { class: "callout warn" }, prose(said)), h("form", { class: "setting", onsubmit }, h("label", {}, "GPU token", input), h("button", {}, "Run with it"))];
  }
}
