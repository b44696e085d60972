// What one call gave, lane by lane.

import { type Child, h, prose } from "../dom";
import type { RunResult } from "../simulator/answers";
import { bytesOf, decode, show } from "../simulator/elements";
import { sheet } from "../simulator/sheet";

/** `core/lab/src/probe` is the other side. */
export interface Probed {
  ir: string;
  launch: { buffers: Record<string, { type: string }> };
  lanes: number;
  inputs: { name: string; kind: string; value: string }[];
  columns: string[];
  memories: string[];
  result: RunResult;
}

const EXPONENT_BITS: Record<string, number> = { f16: 5, bf16: 8, f32: 8, f64: 11 };

/** A float as sign, exponent and fraction; an integer as bytes. */
function inFields(bits: string, type: string): string {
  const exponent = EXPONENT_BITS[type];
  return exponent ? `${bits[0]} ${bits.slice(1, 1 + exponent)} ${bits.slice(1 + exponent)}` : bits.replace(/.{8}(?!$)/g, "$& ");
}

function lanesTable({ launch, lanes, inputs, columns, result }: Probed): Child {
  const isResult = (name: string): boolean => !inputs.some((input) => input.name === name);
  const column = (name: string): ((lane: number) => Child) => {
    const [type, hex] = [launch.buffers[name]?.type ?? "u32", result.buffers[name] ?? ""];
    const digits = hex.length / lanes;
    return (lane) => {
      const own = hex.slice(lane * digits, (lane + 1) * digits);
      const raw = decode(own, `u${8 * bytesOf(type)}`);
      const hexadecimal = raw.map((value) => `0x${value.toString(16)}`).join(", ");
      const bits = raw.map((value) => inFields(value.toString(2).padStart(8 * bytesOf(type), "0"), type)).join(", ");
      const text = decode(own, type).map((value) => show(value, type)).join(", ");
      return isResult(name) ? h("td", { class: "given" }, h("b", {}, text), " ", h("span", { class: "label" }, hexadecimal), " ", h("span", { class: "label bits" }, bits)) : h("td", {}, text);
    };
  };
  // The results come first, since an instruction may have a dozen operands.
  const names = [...columns.filter(isResult), ...columns.filter((name) => !isResult(name))];
  const cells = names.map(column);
  return names.length > 0 && h("div", { class: "lanes", tabindex: 0, role: "group", "aria-label": "Results" }, h("table", {},
    h("thead", {}, h("tr", {}, h("th", {}, "lane"), names.map((name) => h("th", {}, name)))),
    h("tbody", {}, Array.from({ length: lanes }, (_, lane) => h("tr", {}, h("th", {}, lane), cells.map((cell) => cell(lane))))),
  ));
}

export function results(probed: Probed): Child {
  const { memories, columns, result: { outcome, diagnostics, buffers } } = probed;
  const said = diagnostics.map(({ severity, message, help }) =>
    h("p", { class: `callout ${severity === "error" ? "bad" : ""}` }, prose(message), help && [". ", h("span", { class: "label" }, prose(help))]));
  const memory = (name: string): Child => [h("h3", {}, `${name}, afterwards`), sheet({ name, hex: buffers[name] ?? "", type: "u32", columns: 16 })];
  const isIdle = columns.length + memories.length === 0;
  return [said, outcome === "completed" && [lanesTable(probed), memories.map(memory), isIdle && h("p", { class: "empty" }, "It completed. It has no result.")]];
}
