// The barriers, the threads and the followed thread's values at one step.

import { type Child, h, prose } from "../../dom";
import type { Editor } from "../../editor";
import type { Host } from "../../host";
import type { Barrier, Snapshot } from "../../simulator/answers";
import { grouped } from "../../simulator/elements";

const SHOWN_BARRIERS = 64;
const SHOWN_VALUES = 300;

function table(label: string, headings: string[], rows: Child[][]): Child {
  return rows.length > 0 && h("div", { class: "listing", tabindex: 0, role: "group", "aria-label": label }, h("table", {},
    h("thead", {}, h("tr", {}, headings.map((heading) => h("th", {}, heading)))),
    h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell))))),
  ));
}

export function barriers({ barriers: all, in_flight: flights }: Snapshot, hasBlocks: boolean): Child {
  const row = ({ name, block, phase, count, pending, expected_bytes: expected, arrived_bytes: arrived }: Barrier): Child[] => [
    [h("span", { class: "term" }, name), hasBlocks && ` of block ${block}`],
    `${phase} (parity ${phase % 2})`,
    `${grouped(pending)} of ${grouped(count)}`,
    h(expected === arrived ? "span" : "b", {}, `${grouped(arrived)} of ${grouped(expected)}`),
  ];
  return [
    table("Barriers", ["mbarrier", "in phase", "arrivals pending", "bytes arrived"], all.slice(0, SHOWN_BARRIERS).map(row)),
    flights.length > 0 && h("p", { class: "readout" }, "In flight: ", prose(flights.slice(0, 4).join("; ")), flights.length > 4 && "; …"),
  ];
}

export function threads(host: Host, { threads: companies, values, printed }: Snapshot, editor: Editor): Child {
  const line = (number: number): Child => number > 0 && h("button", { class: "link", "aria-label": `Line ${number}`, onclick: () => editor.goTo(number) }, number);
  const follow = (who: string, first: number): Child => h("button", { class: "link", onclick: () => host.change({ "lab.thread": String(first) }, "keystroke") }, who);
  if (companies.length === 0) return h("p", { class: "empty" }, "The block that is followed is not on the GPU at this step.");
  return [
    table("Threads", ["who", "at line", "state"], companies.map(({ who, first, line: at, doing }) => [follow(who, first), line(at), prose(doing)])),
    table("Values", [`thread ${host.get("lab.thread") ?? 0}`, "from line", "value"], values.slice(0, SHOWN_VALUES).map((one) => [
      h("span", { class: "term" }, one.name), line(one.line), h("span", { class: "term" }, one.value),
    ])),
    printed && [h("h3", {}, "Printed"), h("div", { class: "code", tabindex: 0 }, printed)],
  ];
}
