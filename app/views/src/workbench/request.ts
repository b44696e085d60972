// The link's fields, as the worker and the server take them.

import type { Key } from "../host";

export interface Module {
  ir: string;
  llvm: string;
  sm: string;
  ptx: string;
  short_ptr: boolean;
  in_memory: boolean;
  options: Record<string, boolean | number | null>;
}

/** Each is a field of the link, an option of a request, a label, and what it does. */
export const SWITCHES: [Key, string, string, string][] = [
  ["w.optimise", "optimise", "opt first", "Run `opt` at this level before `llc`."],
  ["w.ftz", "ftz", "flush to zero", "Subnormal `float`s become zero, in this release's spelling of the attribute."],
  ["w.fast-math", "fast_math", "fast-math", "Put `fast` on every floating-point operation."],
  ["w.strip-debug", "strip_debug", "strip debug info", "Drop the module's debug information. With it, ptxas does not optimise."],
  ["w.libdevice", "libdevice", "link libdevice", "Link the `__nv_` functions that the module calls."],
];

/** The fields that decide what a module is lowered to. */
export const SETTINGS = ["llvm", "sm", "ptx", "short-ptr", "w.in-memory", "w.opt", "w.fma", ...SWITCHES.map(([field]) => field)];

export function moduleOf(link: URLSearchParams, ir: string): Module {
  const isOn = (field: Key): boolean => link.get(field) === "1";
  const switches = Object.fromEntries(SWITCHES.map(([field, option]) => [option, isOn(field)]));
  const level = ["0", "1", "2", "3"].indexOf(link.get("w.opt") ?? "2");
  return {
    ir,
    llvm: link.get("llvm") ?? "",
    sm: link.get("sm") ?? "",
    ptx: link.get("ptx") ?? "",
    short_ptr: isOn("short-ptr"),
    in_memory: isOn("w.in-memory"),
    options: { ...switches, opt_level: level < 0 ? 2 : level, fma: link.has("w.fma") ? isOn("w.fma") : null },
  };
}

/** For the checker, which takes no options. */
export function settingsOf({ llvm, sm, ptx, short_ptr, in_memory }: Module): string {
  return JSON.stringify({ llvm, sm, ptx, short_ptr, in_memory });
}

export function inWords({ llvm, sm, ptx, short_ptr, in_memory, options }: Module): string {
  const words = [`LLVM ${llvm}`, sm, `PTX ${ptx}`, `-O${options["opt_level"]}`];
  const others = [short_ptr && "short pointers", in_memory && "in memory", options["fma"] !== null && `FMA ${options["fma"] ? "always" : "never"}`];
  return [...words, ...others, ...SWITCHES.map(([, option, label]) => options[option] && label)].filter(Boolean).join(", ");
}
