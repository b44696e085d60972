// What the driver makes of a map, what a kernel must know of it, and its bank conflicts.

import { type Child, h, prose } from "../../dom";
import { counted } from "../../simulator/elements";
import type { Design, Layout, Problem } from "./design";

export function verdict({ valid, problems, warnings, layout }: Design): Child {
  const rule = ({ field, message }: Problem): Child => h("li", {}, h("b", { class: "term" }, field), ": ", prose(message));
  const remarks = [...warnings.map(rule), ...(layout?.corner_problems ?? []).map((text) => h("li", {}, text))];
  return [
    h("div", { class: `callout ${valid ? "good" : "bad"}` }, h("h2", {}, valid ? "The driver takes it" : "The driver refuses it"), h("ul", {}, problems.map(rule))),
    remarks.length > 0 && h("ul", { class: "callout warn" }, remarks),
  ];
}

export function facts({ expected_bytes: expected, shared_bytes: taken, alignment, row_pitch: pitch }: Layout): Child {
  const all = { "Expect on the barrier": expected, "Shared memory taken": taken, "From row to row": pitch, "Align the tile to": alignment };
  return h("dl", { id: "bytes" }, Object.entries(all).map(([name, bytes]) => [h("dt", {}, name), h("dd", {}, counted(bytes, "byte"))]));
}

export function conflicts({ conflicts: all }: Layout, chosen: string, choose: (swizzle: string) => void): Child {
  const heading = (text: string, help: string): Child => h("th", { "aria-description": help }, text);
  const ways = (count: number): Child => h("td", { class: count > 1 ? "problem" : null }, count > 1 ? `${count}-way` : "none");
  return h("div", { id: "conflicts", class: "listing" }, h("table", {},
    h("caption", {}, "Bank conflicts"),
    h("thead", {}, h("tr", {},
      h("th", {}, "swizzle"),
      heading("row", "32 lanes read neighbouring elements of one row."),
      heading("column", "32 lanes read one element of each row."),
      heading("ldmatrix", "8 lanes read 16 bytes of each row."),
    )),
    h("tbody", {}, all.map(({ swizzle, allowed, row, column, matrix }) => h("tr", {},
      h("td", {}, h("button", { class: "chip", "data-key": `swizzle ${swizzle}`, "aria-pressed": String(swizzle === chosen), onclick: () => choose(swizzle) }, swizzle)),
      allowed ? [row, column, matrix].map(ways) : h("td", { colspan: 3, class: "label" }, "refused with this box"),
    ))),
  ));
}
