// What a run gave, and where it ran. `core/protocol/src/gpu.rs` is the other side.

import { type Child, h, prose } from "../dom";
import type { Finding, Outcome, RunResult } from "../simulator/answers";
import { counted, ELEMENTS } from "../simulator/elements";
import { sheet } from "../simulator/sheet";
import { version } from "../workbench/answers";

export interface GpuResult extends RunResult {
  on: "sim" | "gpu";
  printed?: string;
  /** None where nothing reached the driver. */
  gpu?: {
    device: { name: string; sm: string };
    driver: string;
    llvm: string | null;
    sm: string;
    ptx_version: number;
    milliseconds: number | null;
    repeats: number;
    log: string;
  } | null;
  comparison?: { agrees: boolean | null; summary: string } | null;
}

/** Shows the buffers of a run that completed. */
export type Buffers = (result: RunResult) => Child;

const ENDINGS: Record<Outcome, string> = {
  completed: "Completed",
  hang: "It hangs",
  race: "It has a race",
  fault: "It faulted",
  unsupported: "It could not be run",
  limit: "It went over a limit",
};
/** Of a larger buffer, only the start is drawn. */
const SHOWN_BYTES = 64 << 10;

export function tools({ gpu }: GpuResult): string {
  return gpu ? `the ${gpu.device.name}, driver ${gpu.driver}, and LLVM ${gpu.llvm}` : "no GPU";
}

function finding({ severity, line, message, help }: Finding): Child {
  return h("p", {}, severity !== "error" && h("b", {}, `${severity}: `), line !== null && `Line ${line}: `, prose(message), help && [" ", h("span", { class: "label" }, prose(help))]);
}

function verbatim(title: string, text: string | undefined, open: boolean): Child {
  return !!text && h("details", { open }, h("summary", {}, title), h("pre", { tabindex: 0 }, text));
}

/** A difference from the simulator is shown whether or not it was asked for. */
export function report(result: GpuResult, buffers: Buffers, compares: boolean): Child {
  const { outcome, on, gpu, comparison, diagnostics } = result;
  const isUnlaunched = on === "gpu" ? !gpu : diagnostics.some(({ code }) => code === "not-launched");
  const heading = on === "gpu" && !gpu ? "Not launched" : `${isUnlaunched ? "Not launched. " : ""}${ENDINGS[outcome]} ${gpu ? `on the ${gpu.device.name}` : "in the simulator"}`;
  const tone = outcome === "completed" ? "good" : ["limit", "unsupported"].includes(outcome) ? "warn" : "bad";
  const facts = gpu && [
    ["Device", `${gpu.device.name} (${gpu.device.sm})`],
    ["Driver", gpu.driver],
    ["Code", `LLVM ${gpu.llvm}, ${gpu.sm}, PTX ${version(gpu.ptx_version)}`],
    gpu.milliseconds === null ? [] : ["Time", `${gpu.milliseconds} ms, the median of ${gpu.repeats}`],
  ];
  return [
    h("div", { class: `callout ${tone}` }, h("h3", {}, heading), diagnostics.map(finding)),
    comparison && (compares || comparison.agrees === false) &&
      h("p", { id: "gpu-comparison", class: `callout ${comparison.agrees === null ? "warn" : comparison.agrees ? "good" : "bad"}` }, prose(comparison.summary)),
    facts && h("dl", {}, facts.map(([name, text]) => name && [h("dt", {}, name), h("dd", {}, text)])),
    verbatim("The driver's compile log", gpu?.log, outcome === "fault"),
    verbatim("Printed", result.printed, true),
    outcome === "completed" && buffers(result),
  ];
}

/** Each buffer as a table, with the types of this launch file. */
export function sheets(launch: string): Buffers {
  return ({ buffers }) => {
    let declared: Record<string, { type?: string } | undefined> | undefined;
    try {
      declared = JSON.parse(launch.trim()).buffers;
    } catch {
      // A link may have a result, and a launch that was cut off.
    }
    return Object.entries(buffers).map(([name, hex], at, all) => {
      const type = ELEMENTS.find((one) => one === declared?.[name]?.type) ?? "u32";
      const size = `${counted(hex.length / 2, "byte")} of ${type}${hex.length > 2 * SHOWN_BYTES ? `; the first ${SHOWN_BYTES >> 10} KiB` : ""}`;
      return h("details", { open: at === all.length - 1 }, h("summary", {}, h("span", { class: "term" }, name), " ", h("span", { class: "label" }, size)), sheet({ name, hex: hex.slice(0, 2 * SHOWN_BYTES), type, columns: 16 }));
    });
  };
}
