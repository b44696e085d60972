// Runs the kernel whenever it changes, and shows the run at the step that the link names.

import { fill, h, latest, notice } from "../../dom";
import type { Host } from "../../host";
import type { Place, Snapshot, Trace } from "../../simulator/answers";
import type { Simulator } from "../../simulator/worker";
import type { Kernel } from "../kernel";
import { LaunchForm } from "../launch/form";
import { Controls } from "./controls";
import { MemoryPanel } from "./memory";
import { markSource, outcome } from "./outcome";
import { barriers, threads } from "./state";
import { Timeline } from "./timeline";

/** A run that takes longer says so, and gives way to the next. */
const PATIENCE_MS = 300;
const RUN_FIELDS = ["llvm", "sm", "ptx", "lab.seed", "lab.block", "lab.thread"];
const TABS = { threads: "Threads", shared: "Shared memory", buffers: "Buffers", launch: "Launch" };

interface Request {
  link: URLSearchParams;
  ir: string;
  launch: string;
  /** The same for every step of one run. */
  key: string;
}

export class Debugger {
  readonly element: HTMLElement;
  private readonly status = h("div", { id: "outcome", role: "status" });
  private readonly busy = h("div", { role: "status" });
  private readonly barriers = h("div", { id: "barriers" });
  private readonly tabs = h("div", { class: "bar tabs" });
  private readonly tab = h("div", { id: "inspector" });
  private readonly progress: HTMLElement;
  private readonly controls: Controls;
  private readonly timeline: Timeline;
  private readonly memory: MemoryPanel;
  private readonly form: LaunchForm;
  private run: { key: string; trace: Trace } | null = null;
  private now: { step: number; snapshot: Snapshot } | null = null;
  /** The run that was stopped, or failed. It is not started again unasked. */
  private halted = "";
  private wanted = "";
  /** The run that has kept the worker for long. */
  private slow = "";

  constructor(private readonly host: Host, private readonly simulator: Simulator, private readonly kernel: Kernel) {
    this.controls = new Controls(host, simulator, kernel, (step) => this.seek(step));
    this.timeline = new Timeline((step) => this.seek(step), (place) => this.visit(place));
    this.memory = new MemoryPanel(host);
    this.form = new LaunchForm(host, simulator, kernel);
    this.progress = h("section", { class: "panel", "aria-label": "Debugger", hidden: true }, this.controls.element, this.timeline.element, this.barriers);
    this.element = h("div", { class: "debugger" }, this.busy, this.status, this.progress, h("section", { class: "panel" }, this.tabs, this.tab));
  }

  private seek(step: number): void {
    this.host.change({ "lab.step": step < (this.run?.trace.result.steps ?? 0) ? String(step) : null }, "keystroke");
  }

  private visit({ step, block, thread, line, column }: Place): void {
    this.host.change({ "lab.step": String(step), "lab.block": block ? String(block) : null, "lab.thread": thread ? String(thread) : null }, "keystroke");
    this.kernel.editor.goTo(line, column);
  }

  private async compute({ link, ir, launch, key }: Request, isCurrent: () => boolean): Promise<void> {
    if (this.run?.key !== key) {
      const trace = await this.simulator.run<Trace>("trace", link, ir, launch);
      [this.run, this.now] = [{ key, trace }, null];
    }
    if (!isCurrent()) return;
    const { trace } = this.run;
    const total = trace.result.steps ?? 0;
    const step = /^\d+$/.test(link.get("lab.step") ?? "") ? Math.min(Number(link.get("lab.step")), total) : total;
    if (!this.now) {
      fill(this.status, outcome(trace.result, (place) => this.visit(place), this.kernel.editor));
      if (ir === this.kernel.editor.text) markSource(this.kernel.editor, trace.result);
    }
    const before = this.now;
    if (before?.step !== step) this.now = { step, snapshot: step === total ? trace.last : await this.simulator.run<Snapshot>("snapshot", link, ir, launch) };
    if (isCurrent()) this.draw(trace, before?.step !== step);
  }

  private readonly update = latest<Request>(async (request, isCurrent) => {
    const say = (text: string, label: string, onclick: () => void): void => fill(this.busy, notice(text, h("button", { onclick }, label)));
    const timer = setTimeout(() => {
      this.slow = request.key;
      say("Running…", "Stop", () => this.simulator.stop());
    }, PATIENCE_MS);
    this.element.setAttribute("aria-busy", "true");
    try {
      if (request.key === this.halted) return;
      await this.compute(request, isCurrent);
      fill(this.busy);
    } catch (message) {
      if (request.key !== this.wanted) return;
      [this.halted, this.run, this.now] = [request.key, null, null];
      this.progress.hidden = true;
      fill(this.status);
      this.drawTab();
      say(String(message), "Run again", () => {
        this.halted = "";
        this.show();
      });
    } finally {
      clearTimeout(timer);
      this.slow = "";
      this.element.setAttribute("aria-busy", String(!isCurrent()));
    }
  });

  private draw(trace: Trace, hasMoved: boolean): void {
    if (!this.now) return;
    const { step, snapshot } = this.now;
    const { editor } = this.kernel;
    const isStepping = this.host.get("lab.step") !== null;
    const happening = isStepping ? trace.events.filter((event) => event.step === step) : [];
    const lines = isStepping && snapshot.line ? [snapshot.line, ...snapshot.calls] : [];
    const own = trace.trail.some(([end]) => end === step);
    const others = own ? [] : happening.filter(({ kind }) => kind !== "phase").map(({ line }) => line);
    editor.light("chosen", lines);
    editor.light("lit", others);
    const shown = others[0] ?? lines[0];
    if (hasMoved && shown && !editor.view.hasFocus) editor.reveal(shown);
    this.progress.hidden = trace.result.steps === undefined;
    this.controls.show(trace, step, snapshot, happening);
    this.timeline.show(trace, step, Number(this.host.get("lab.block")));
    fill(this.barriers, barriers(snapshot, trace.blocks > 1));
    this.drawTab();
  }

  private drawTab(): void {
    const isRefused = this.run?.trace.result.diagnostics.some(({ code }) => code === "launch");
    const usual = isRefused ? "launch" : this.host.get("lab.step") === null ? "buffers" : "threads";
    const open = Object.keys(TABS).find((tab) => tab === this.host.get("lab.tab")) ?? usual;
    fill(this.tabs, Object.entries(TABS).map(([tab, label]) =>
      h("button", { "data-key": label, "aria-pressed": String(tab === open), onclick: () => this.host.change({ "lab.tab": tab }, "keystroke") }, label)));
    const snapshot = this.run?.trace.result.steps === undefined ? undefined : this.now?.snapshot;
    if (open === "launch") {
      this.form.show();
      if (!this.form.element.isConnected) fill(this.tab, this.form.element);
    } else if (!snapshot) fill(this.tab, h("p", { class: "empty" }, "Nothing has run."));
    else if (open === "threads") fill(this.tab, threads(this.host, snapshot, this.kernel.editor));
    else fill(this.tab, this.memory.draw(open === "shared", snapshot, this.kernel.launch, this.host.get("lab.step") !== null));
  }

  show(): void {
    const [ir, launch] = [this.kernel.editor.text, this.kernel.launch];
    const link = new URLSearchParams([...this.host.link].filter(([key]) => key === "lab.step" || RUN_FIELDS.includes(key)));
    const key = JSON.stringify([ir, launch, RUN_FIELDS.map((field) => link.get(field))]);
    if (key === this.halted) return this.drawTab();
    [this.halted, this.wanted] = ["", key];
    this.update({ link, ir, launch, key });
    if (this.slow && this.slow !== key) this.simulator.stop();
  }
}
