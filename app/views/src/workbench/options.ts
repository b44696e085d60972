// The switches of a real lowering.

import { type Child, checkbox, select } from "../dom";
import type { Host, Key } from "../host";
import { SWITCHES } from "./request";

export function toggle(host: Host, field: Key, label: string, help: string): HTMLElement {
  return checkbox(label, host.isOn(field), (isOn) => host.change({ [field]: isOn ? "1" : null }), help);
}

export function options(host: Host): Child {
  const levels = ["0", "1", "2", "3"].map((level): [string, string] => [level, `-O${level}`]);
  const fusing: [string, string][] = [["", "FMA by flags"], ["1", "FMA always"], ["0", "FMA never"]];
  return [
    select("Optimisation level", levels, host.get("w.opt") ?? "2", (level) => host.change({ "w.opt": level })),
    select("FMA contraction", fusing, host.get("w.fma") ?? "", (value) => host.change({ "w.fma": value || null })),
    SWITCHES.map(([field, , label, help]) => toggle(host, field, label, help)),
  ];
}
