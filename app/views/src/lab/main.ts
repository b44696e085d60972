// The Lab view: a lesson, a kernel and its debugger; or the tensor-map designer.

import { type Child, fill, h, select } from "../dom";
import { GpuPanel, onTarget } from "../gpu/panel";
import { sheets } from "../gpu/report";
import { addStyles, type Bridge, type Guest, Host } from "../host";
import { setDefaults } from "../recorded";
import { Simulator } from "../simulator/worker";
import { type Course, OWN, targetOf } from "./course";
import { Debugger } from "./debugger";
import { Designer } from "./designer";
import { load } from "./draft";
import { Kernel } from "./kernel";
import { LessonPane } from "./lesson";

export async function mount(element: HTMLElement, bridge: Bridge): Promise<Guest> {
  const [host, simulator] = [new Host(bridge), new Simulator(bridge)];
  fill(element, h("p", { class: "empty" }, "Loading the simulator…"));
  const [course] = await Promise.all([simulator.ask<Course>("course"), addStyles(import.meta.url)]);
  const kernel = new Kernel(host, course, draw);
  const lesson = new LessonPane(host, simulator, course, kernel, draw);
  const debug = new Debugger(host, simulator, kernel);
  const designer = new Designer(host, simulator, kernel);
  const gpu = new GpuPanel(host, () => "Its run is above.");
  debug.element.append(gpu.element);
  const top = h("div", { class: "row lab-bar" });
  const reset = h("button", { class: "quiet", onclick: () => kernel.reset() }, "Reset");
  const source = h("section", { id: "kernel", class: "panel" }, h("div", { class: "bar" }, h("h2", {}, "LLVM IR"), kernel.tools(), reset), kernel.editor.element);
  const bench = h("div", { class: "lab" }, lesson.element, source, debug.element);
  fill(element, h("h1", { class: "unseen" }, "Lab"), top, kernel.notice, bench, designer.element);

  function picker(): Child {
    const { solved } = load();
    const lessons = course.lessons.map(({ id, title }, at): [string, string] => [id, `${at + 1}. ${title}${solved.includes(id) ? " ✓" : ""}`]);
    return select("Lesson", [...lessons, [OWN, "A kernel of your own"]], kernel.id, (id) => kernel.open(id));
  }

  function draw(): void {
    const isDesigning = host.get("lab.tool") === "designer";
    const tool = (label: string, value: string | null): Child =>
      h("button", { "data-key": label, "aria-pressed": String(isDesigning === (value !== null)), onclick: () => host.change({ "lab.tool": value, "lab.arg": null }) }, label);
    fill(top, h("div", { class: "tabs" }, tool("Kernels", null), tool("Tensor-map designer", "designer")), !isDesigning && picker());
    [bench.hidden, kernel.notice.hidden, designer.element.hidden] = [isDesigning, isDesigning, !isDesigning];
    const { editor: { text: ir }, launch } = kernel;
    setDefaults(isDesigning ? { "lab.map": designer.text } : { "lab.ir": ir, "lab.launch": launch });
    gpu.show(isDesigning ? null : { module: onTarget(host, ir), launch, buffers: sheets(launch) });
    if (isDesigning) return designer.show();
    reset.disabled = !kernel.isEdited;
    lesson.show();
    debug.show();
  }

  /** A link that names no kernel goes on where the user left off. */
  function resume(): void {
    const id = load().last;
    const found = id === OWN ? undefined : (course.lessons.find((one) => one.id === id) ?? course.lessons[0]);
    const target = found && targetOf(found);
    // Another release is a step of its own, and going back from it must not come here again.
    const isNear = target?.["llvm"] === host.get("llvm");
    host.change({ ...kernel.opening(found?.id ?? OWN), ...(isNear && target) }, "keystroke");
    if (target && !isNear) host.change(target);
  }

  const leave = (): void => kernel.leave();
  addEventListener("pagehide", leave);
  return {
    show(fragment) {
      host.arrive(fragment);
      const isBare = host.get("lab.lesson") === null && host.get("lab.ir") === null;
      if (isBare && host.get("lab.tool") !== "designer") return resume();
      if (!isBare) kernel.show();
      draw();
    },
    stop() {
      removeEventListener("pagehide", leave);
      kernel.leave();
      kernel.editor.destroy();
      simulator.stop();
      gpu.stop();
      setDefaults({});
    },
  };
}
