// Moves through a run, forwards and backwards, and picks the thread and the schedule.

import { type Child, fill, h, prose } from "../../dom";
import type { Host, Key } from "../../host";
import type { Outcome, RunEvent, Snapshot, Trace } from "../../simulator/answers";
import { grouped } from "../../simulator/elements";
import type { Simulator } from "../../simulator/worker";
import type { Kernel } from "../kernel";
import { describe } from "./events";

const SCHEDULES = 20;

export class Controls {
  readonly element: HTMLElement;
  private readonly slider = h("input", { type: "range", min: 0, "aria-label": "Step" });
  private readonly caption = h("p", { id: "position", role: "status" });
  private readonly tried = h("span", { class: "label", role: "status" });
  private readonly numbers = new Map<Key, HTMLInputElement>();
  private trace: Trace | null = null;

  constructor(private readonly host: Host, private readonly simulator: Simulator, private readonly kernel: Kernel, seek: (step: number) => void) {
    const ends = (): number[] => this.trace?.trail.map(([step]) => step) ?? [];
    const events = (): number[] => this.trace?.events.map(({ step }) => step) ?? [];
    // From the link, which is ahead of what is shown when clicks come quickly.
    const now = (): number => Math.min(Number(host.get("lab.step") ?? Infinity), this.trace?.result.steps ?? 0);
    const back = (steps: () => number[]) => (): void => seek(steps().findLast((step) => step < now()) ?? 0);
    const on = (steps: () => number[]) => (): void => seek(steps().find((step) => step > now()) ?? Infinity);
    const button = (label: string, name: string, onclick: () => void): Child => h("button", { "aria-label": name, onclick }, label);
    this.slider.addEventListener("input", () => seek(this.slider.valueAsNumber));
    this.element = h("div", { class: "stepper" },
      h("div", { class: "row" },
        button("Start", "Start", () => seek(0)),
        button("‹ Event", "Event back", back(events)),
        button("‹ Step", "Step back", back(ends)),
        button("Step ›", "Step forwards", on(ends)),
        button("Event ›", "Event forwards", on(events)),
        button("End", "End", () => seek(Infinity)),
        this.slider,
      ),
      h("div", { class: "row" },
        this.number("lab.thread", "Follow thread"),
        this.number("lab.block", "of block"),
        this.number("lab.seed", "Seed", "0 runs the threads in order. Any other number is a random schedule, the same each time."),
        h("button", { class: "quiet", onclick: () => void this.trySchedules() }, `Try ${SCHEDULES} schedules`),
        this.tried,
      ),
      this.caption,
    );
  }

  private number(field: Key, label: string, help?: string): Child {
    const onchange = (): void => {
      if (input.reportValidity()) this.host.change({ [field]: input.valueAsNumber ? String(input.valueAsNumber) : null, ...(field === "lab.seed" && { "lab.step": null }) }, "keystroke");
    };
    const input = h("input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, onchange });
    this.numbers.set(field, input);
    return h("label", { "aria-description": help }, label, input);
  }

  private async trySchedules(): Promise<void> {
    fill(this.tried, "Running… ", h("button", { class: "link", onclick: () => this.simulator.stop() }, "Stop"));
    try {
      const request = [this.kernel.editor.text, this.kernel.launch, String(SCHEDULES)];
      const { outcome, seed } = await this.simulator.run<{ outcome: Outcome; seed: string | null }>("schedules", this.host.link, ...request);
      const show = h("button", { class: "link", onclick: () => this.host.change({ "lab.seed": seed, "lab.step": null }) }, `Seed ${seed}`);
      fill(this.tried, seed === null ? "All complete, with the same bytes." : [show, outcome === "completed" ? " leaves other bytes." : ` ends in ${outcome}.`]);
    } catch (message) {
      fill(this.tried, String(message));
    }
  }

  show(trace: Trace, step: number, { line }: Snapshot, happening: RunEvent[]): void {
    if (trace !== this.trace) fill(this.tried);
    this.trace = trace;
    const total = trace.result.steps ?? 0;
    Object.assign(this.slider, { max: total, value: step });
    for (const [field, input] of this.numbers) {
      const count = { "lab.thread": trace.threads, "lab.block": trace.blocks }[String(field)];
      if (count) input.max = String(count - 1);
      if (input !== document.activeElement) input.value = this.host.get(field) ?? "0";
    }
    const thread = `thread ${this.host.get("lab.thread") ?? 0}`;
    const told = happening.map((event) => describe(event, trace.blocks > 1)).join("; ") || (line ? `${thread} has run line ${line}` : `${thread} has not started`);
    fill(this.caption,
      h("b", {}, `Step ${grouped(step)} of ${grouped(total)}`),
      this.host.get("lab.step") === null ? ": the end" : [": ", prose(told)],
      trace.truncated && h("span", { class: "label" }, " Only the start of so long a run is traced. The slider reaches the rest."),
    );
  }
}
