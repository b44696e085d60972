// The fields of a tensor map.

import { h } from "../../dom";
import { choice, labelled, numbers } from "./fields";
import type { Scalar, TensorMap } from "./file";

const TYPES = ["u32", "i32", "u8", "u16", "u64", "i64", "f16", "bf16", "f32", "f64", "f32_ftz", "tf32", "tf32_ftz"];

function setMode(map: TensorMap, mode: string): void {
  const { box, channels, dims = [] } = map;
  for (const field of ["box", "lower", "upper", "channels", "pixels"] as const) delete map[field];
  map.mode = mode;
  if (mode === "tile") return void (map.box = dims.map((size, at) => (at === 0 ? (channels ?? 16) : Math.min(Number(size), 4))));
  if (dims.length < 3) Object.assign(map, { dims: [dims[0] ?? 16, 8, 8, 1], strides: undefined, element_strides: undefined });
  const padding = (): Scalar[] => (map.dims ?? []).slice(2).map(() => -1);
  Object.assign(map, { lower: padding(), upper: padding(), channels: box?.[0] ?? 16, pixels: 16 });
}

/** Edits `map` in place. `changed` is told whether the form now needs other fields. */
export function mapForm(map: TensorMap, changed: (isReshaped: boolean) => void): HTMLElement {
  const field = (key: keyof TensorMap, control: HTMLElement): HTMLElement => {
    const label = labelled(key, control);
    label.dataset["field"] = key;
    return label;
  };
  const set = (key: keyof TensorMap, value: unknown): void => {
    Object.assign(map, { [key]: value });
    changed(false);
  };
  const list = (key: keyof TensorMap, placeholder?: string): HTMLElement => field(key, numbers(key, map[key], (value) => set(key, value), placeholder));
  const single = (key: keyof TensorMap): HTMLElement => field(key, numbers(key, map[key], (value) => set(key, value?.[0]), "0"));
  const pick = (key: "type" | "swizzle" | "interleave" | "oob_fill", options: string[]): HTMLElement => field(key, choice(key, options, map[key], (value) => set(key, value)));
  const mode = choice("mode", ["tile", "im2col"], map.mode, (value) => {
    setMode(map, value);
    changed(true);
  });
  return h("div", { class: "fields" },
    pick("type", TYPES),
    field("mode", mode),
    list("dims", "innermost first"),
    list("strides", "no padding"),
    map.mode === "im2col" ? [list("lower"), list("upper"), single("channels"), single("pixels")] : list("box"),
    list("element_strides", "all 1"),
    pick("swizzle", ["none", "32B", "64B", "128B"]),
    pick("interleave", ["none", "16B", "32B"]),
    pick("oob_fill", ["zero", "nan"]),
    single("offset"),
  );
}
