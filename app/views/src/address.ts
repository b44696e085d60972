// A form for a setting that is a web address.

import { h } from "./dom";
import { baseUrl, set, setting } from "./settings";

/** An empty field takes the setting back. */
export function addressForm(name: "publicUrl" | "server", label: string, example: string, changed: () => void): HTMLElement {
  const input = h("input", { type: "text", value: setting(name), placeholder: example, spellcheck: "false", autocomplete: "off" });
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    const address = baseUrl(input.value);
    if (!address && input.value.trim()) problem.textContent = `Write it as ${example}`;
    else if (!set(name, address)) problem.textContent = "This browser keeps no settings for this page.";
    else {
      [input.value, problem.textContent] = [address ?? "", ""];
      changed();
    }
  };
  return h("form", { class: "setting", onsubmit }, h("label", {}, label, input), h("button", {}, "Set"), problem);
}
