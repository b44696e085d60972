// Labelled controls, for the launch and for a tensor map.

import { h, select } from "../../dom";
import { readList, type Scalar, writeList } from "./file";

export function labelled(label: string, control: HTMLElement): HTMLElement {
  return h("label", { class: "field" }, h("span", { class: "label" }, label), control);
}

/** `set` may give the reason why it does not take the text. */
export function text(name: string, value: string, set: (text: string) => string | void, placeholder?: string): HTMLInputElement {
  const oninput = (): void => input.setCustomValidity(set(input.value.trim()) ?? "");
  const input = h("input", { type: "text", value, placeholder, spellcheck: "false", "aria-label": name, "data-key": name, oninput, onchange: () => input.reportValidity() });
  return input;
}

/** Whole numbers with commas. An empty field gives `undefined`. */
export function numbers(name: string, value: unknown, set: (list: Scalar[] | undefined) => void, placeholder?: string): HTMLElement {
  const read = (typed: string): string | void => {
    const list = readList(typed);
    if (!list.every(Number.isSafeInteger)) return "Give whole numbers, with commas between them.";
    set(list.length > 0 ? list : undefined);
  };
  return text(name, writeList(value), read, placeholder);
}

/** A value that is none of the options is offered too, so that the form shows what the file says. */
export function choice(name: string, options: string[], value: string | undefined, set: (value: string) => void): HTMLElement {
  const all = value === undefined || options.includes(value) ? options : [...options, value];
  return select(name, all.map((one) => [one, one]), value ?? options[0] ?? "", set);
}
