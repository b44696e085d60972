// Inline asm in Explore: for the open intrinsic, or for an `asm.` entry with its own form.

import { type Child, copyButton, fill, h, latest, prose, select } from "../dom";
import { addStyles, type Bridge, type Guest, Host } from "../host";
import { type Report, version } from "../workbench/answers";

interface Field {
  name: string;
  /** None for free text. */
  options: string[];
  value: string;
}

interface Asked {
  name: string;
  description: string;
  fields: Field[];
  ptx: string | null;
  taken_from: number | string | null;
  ir?: string;
  constraints?: string;
  effects?: { side_effect: boolean; memory: boolean; convergent: boolean };
  problems: string[];
  check: Report | null;
}

const HINTS: Record<string, string> = {
  ptx: "Name each operand as `%name`, and one register of a vector as `%name_0`.",
  operands: "`a: i32` is an input, `=d: float` a result, and `+acc: <4 x float>` is both.",
};

const EFFECTS = [
  ["side_effect", "sideeffect", "LLVM may neither delete the call nor merge two."],
  ["memory", "~{memory}", "Loads and stores stay on their side of the call."],
  ["convergent", "convergent nomerge", "The call stays in the branch where it was written."],
] as const;

function form(host: Host, fields: Field[]): Child {
  const row = ({ name, options, value }: Field): Child => {
    const set = (text: string, kind: "step" | "keystroke"): void => host.change({ [`arg.${name}`]: text }, kind);
    const area = h("textarea", { rows: 2, spellcheck: "false", oninput: () => set(area.value, "keystroke"), onkeydown: (event) => event.stopPropagation() }, value);
    const control = options.length > 0 ? select(name, options.map((one) => [one, one]), value, (one) => set(one, "step")) : area;
    return h("label", { class: options.length > 0 ? null : "free" }, h("span", { class: "term" }, name), control, HINTS[name] && h("span", { class: "label" }, prose(HINTS[name])));
  };
  return fields.length > 0 && h("div", { class: "panel fields" }, fields.map(row));
}

function result(host: Host, { ir, ptx, effects, problems, check, taken_from: holder }: Asked): Child {
  const faults = check?.diagnostics.filter((one) => one.severity !== "note") ?? [];
  const isBorrowed = holder !== null && String(holder) !== host.get("llvm");
  const open = (): void => host.change({ view: "workbench", "w.ir": ir ?? "" });
  return [
    problems.map((problem) => h("p", { class: "callout bad" }, prose(problem))),
    faults.map(({ severity, message, target }) => h("div", { class: `callout ${severity === "error" ? "bad" : "warn"}` },
      h("p", {}, prose(message)),
      target && h("button", { onclick: () => host.change({ sm: target.sm, ptx: version(target.ptx) }) }, `Use ${target.sm}, PTX ${version(target.ptx)}`),
    )),
    ir && h("section", { class: "panel" },
      h("div", { class: "bar" },
        h("h2", {}, "Inline asm"),
        isBorrowed && h("span", { class: "label" }, `the PTX of LLVM ${holder}`),
        EFFECTS.map(([key, label, help]) => effects?.[key] && h("span", { class: "tag written", "aria-description": help }, label)),
        h("button", { class: "quiet", onclick: open }, "Open in Workbench"),
        copyButton("the inline asm", () => ir),
      ),
      ptx && h("div", { class: "code line" }, ptx),
      h("div", { id: "asm-ir", class: "code", tabindex: 0 }, ir),
    ),
  ];
}

export async function mount(element: HTMLElement, bridge: Bridge): Promise<Guest> {
  await addStyles(import.meta.url);
  const host = new Host(bridge);
  const [head, output] = [h("div", { class: "asm" }), h("div", { class: "asm", role: "status" }, h("p", { class: "empty" }, "Loading the releases…"))];
  fill(element, head, output);
  const build = latest<string>(async (fragment, isCurrent) => {
    try {
      const asked = await host.ask<Asked>("asm", fragment);
      if (!isCurrent()) return;
      const isTyping = head.contains(document.activeElement) && document.activeElement instanceof HTMLTextAreaElement;
      if (!isTyping) fill(head, asked.description && h("p", {}, asked.description), form(host, asked.fields));
      fill(output, result(host, asked));
    } catch (message) {
      fill(output, h("p", { class: "callout bad" }, prose(String(message))));
    }
  });
  return {
    show(fragment) {
      host.arrive(fragment);
      build(fragment);
    },
    stop() {},
  };
}
