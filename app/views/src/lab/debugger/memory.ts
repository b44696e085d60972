// A block's shared memory, or a buffer, at one step.

import { type Child, h, select } from "../../dom";
import type { Host } from "../../host";
import type { Snapshot } from "../../simulator/answers";
import { bytesOf, ELEMENTS, grouped } from "../../simulator/elements";
import { type Contents, sheet } from "../../simulator/sheet";
import { type Launch, readLaunch, type TensorMap } from "../launch/file";

/** Of shared memory: one word in each bank. */
const ROW_BYTES = 128;
const MOST_COLUMNS = 256;

const mapsOf = (launch: Launch): TensorMap[] => (launch.args ?? []).flatMap((argument) => (argument["tensor_map"] as TensorMap | undefined) ?? []);

const plainType = (type: string | undefined): string => ELEMENTS.find((one) => one === type) ?? (type ? "f32" : "u32");

function variables({ shared }: Snapshot, launch: Launch): Contents[] {
  const type = plainType(mapsOf(launch)[0]?.type ?? Object.values(launch.buffers ?? {})[0]?.type);
  return shared.filter(({ barriers }) => !barriers).map(({ name, start, bytes, busy }) => ({
    name, type, busy, hex: bytes, columns: 0, describe: (byte) => `byte ${grouped(byte)}, bank ${((start + byte) >> 2) % 32}`,
  }));
}

function buffers(snapshot: Snapshot, launch: Launch): Contents[] {
  return snapshot.buffers.map(([name, hex]) => {
    const [width, ...rest] = mapsOf(launch).find(({ buffer }) => buffer === name)?.dims ?? [];
    return { name, hex, type: plainType(launch.buffers?.[name]?.type), columns: rest.length > 0 ? Number(width) : 16 };
  });
}

export class MemoryPanel {
  /** What each held at the step that was shown before, and what it holds now. */
  private readonly seen = new Map<string, { snapshot: Snapshot; before: string | undefined; now: string }>();

  constructor(private readonly host: Host) {}

  draw(isShared: boolean, snapshot: Snapshot, launchText: string, isStepping: boolean): Child {
    const { host } = this;
    const launch = readLaunch(launchText) ?? {};
    const all = isShared ? variables(snapshot, launch) : buffers(snapshot, launch);
    const asked = all.find(({ name }) => name === host.get("lab.memory"));
    const chosen = asked ?? all.at(isShared ? 0 : -1);
    const printed = !isShared && snapshot.printed && [h("h3", {}, "Printed"), h("div", { class: "code", tabindex: 0 }, snapshot.printed)];
    const nothing = !isShared ? "The launch has no buffer." : snapshot.threads.length > 0 ? "The kernel has no data in shared memory." : "The block that is followed is not on the GPU at this step.";
    if (!chosen) return [h("p", { class: "empty" }, nothing), printed];

    const { name, hex } = chosen;
    const type = ELEMENTS.find((one) => asked && one === host.get("lab.as")) ?? chosen.type;
    const wanted = Math.floor(Number(asked && host.get("lab.columns"))) || chosen.columns || ROW_BYTES / bytesOf(type);
    const columns = Math.max(1, Math.min(wanted, MOST_COLUMNS));
    const old = this.seen.get(name);
    if (old?.snapshot !== snapshot) this.seen.set(name, { snapshot, before: old?.now, now: hex });

    const choose = (next: string, fields: Record<string, string> = {}): void =>
      host.change({ ...(next !== asked?.name && { "lab.as": null, "lab.columns": null }), "lab.memory": next, ...fields }, "keystroke");
    const width = h("input", { type: "number", min: 1, max: MOST_COLUMNS, value: columns, "data-key": "columns", onchange: () => choose(name, { "lab.columns": width.value }) });
    const whole = Number(launch.buffers?.[name]?.count) * bytesOf(chosen.type);
    return [
      h("div", { class: "row" },
        h("div", { class: "picker" }, all.map((one) => h("button", { class: "chip", "data-key": one.name, "aria-pressed": String(one === chosen), onclick: () => choose(one.name) }, one.name))),
        h("label", {}, "as", select("Element type", ELEMENTS.map((one) => [one, one]), type, (one) => choose(name, { "lab.as": one }))),
        h("label", {}, "columns", width),
        !isShared && whole > hex.length / 2 && h("span", { class: "label" }, `its first ${grouped(hex.length / 2)} bytes`),
      ),
      sheet({ ...chosen, type, columns, before: isStepping ? this.seen.get(name)?.before : undefined }),
      printed,
    ];
  }
}
