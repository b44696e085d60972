// The Workbench view: a module, what is wrong with it, and what it really becomes.

import { fill, h, latest } from "../dom";
import { addStyles, type Bridge, type Guest, Host } from "../host";
import { offered } from "../recorded";
import { type Report, version } from "./answers";
import { Lowering } from "./lowering";
import { MatrixPanel } from "./matrix";
import { toggle } from "./options";
import { Problems } from "./problems";
import { type Module, moduleOf, settingsOf } from "./request";
import { Run } from "./run";
import { Source } from "./source";

export async function mount(element: HTMLElement, bridge: Bridge): Promise<Guest> {
  await addStyles(import.meta.url);
  const host = new Host(bridge);
  const source = new Source(host, { changed, pointed: (line) => lowering.panes.point("source", line) });
  const problems = new Problems(host, source.editor);
  const matrix = new MatrixPanel(host);
  const lowering: Lowering = new Lowering(host, source.editor, (module, said) => problems.showReal(module, said));
  const run = new Run(host, bridge, source);
  const switches = h("span", { class: "switches" });

  const check = latest<Module>(async (module, isCurrent) => {
    try {
      const report = await host.ask<Report>("check", settingsOf(module), module.ir);
      if (!isCurrent() || !element.isConnected) return;
      const hint = source.isNew && module.ir === source.editor.text && report.hint?.is_run_line ? report.hint : null;
      source.isNew &&= module.ir !== source.editor.text;
      problems.showChecked(module, report);
      matrix.show(module);
      if (hint) host.change({ sm: hint.sm, ptx: version(hint.ptx ?? "default"), "short-ptr": hint.short_ptr ? "1" : null }, "keystroke");
    } catch (message) {
      problems.fail(String(message), changed);
    }
  });

  function changed(): void {
    const module = moduleOf(host.link, source.editor.text);
    fill(switches,
      toggle(host, "short-ptr", "short pointers", "Pointers into shared, constant and local memory have 32 bits: `--nvptx-short-ptr`."),
      toggle(host, "w.in-memory", "built in memory", "Judge the module as if it were made through LLVM's API, where nothing is auto-upgraded."),
    );
    check(module);
    lowering.show(module);
    run.show(module);
  }

  const leave = (): void => source.keep();
  addEventListener("pagehide", leave);
  fill(element,
    h("h1", { class: "unseen" }, "Workbench"),
    source.notice,
    h("div", { class: "workbench" },
      h("div", { class: "writing" },
        h("section", { id: "source", class: "panel" }, h("div", { class: "bar" }, h("h2", {}, "LLVM IR"), switches, source.tools()), source.editor.element),
        problems.element,
      ),
      h("div", { class: "stack results" }, matrix.element, run.element, lowering.element),
    ),
  );
  return {
    show(fragment) {
      host.arrive(fragment);
      source.show();
    },
    stop() {
      removeEventListener("pagehide", leave);
      offered.clear();
      run.stop();
      source.stop();
      lowering.panes.stop();
    },
  };
}
