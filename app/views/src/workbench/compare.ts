// Holds the present module and settings against a pinned pair.

import { type Child, fill, h, latest } from "../dom";
import type { Host } from "../host";
import { checkedNote, offer, recorded, recordedNote } from "../recorded";
import { obstacle } from "../server";
import type { Comparison, Inspection } from "./answers";
import { inWords, type Module, moduleOf, SETTINGS } from "./request";

const MARKS = { same: " ", removed: "-", added: "+" };
/** Of a longer diff, only so many lines are shown. */
const MOST_LINES = 3000;

export class Compare {
  private readonly body = h("div", { role: "status" });
  private readonly sides = h("p", { class: "footer" });
  readonly element: HTMLElement;
  private shown = "";

  constructor(private readonly host: Host) {
    const unpin = h("button", { class: "quiet", onclick: () => host.change({ "w.base": null, "w.base-ir": null }) }, "Unpin");
    this.element = h("section", { id: "compare", class: "panel", hidden: true }, h("div", { class: "bar" }, h("h2", {}, "Against the baseline"), unpin), this.sides, this.body);
  }

  pin(ir: string): void {
    const settings = [...this.host.link].filter(([field]) => SETTINGS.includes(field));
    this.host.change({ "w.base": String(new URLSearchParams(settings)), "w.base-ir": ir });
  }

  show(module: Module): void {
    const settings = this.host.get("w.base");
    this.element.hidden = settings === null;
    if (settings === null) {
      this.shown = "";
      return offer("rec.compare", null);
    }
    const base = moduleOf(new URLSearchParams(settings), this.host.get("w.base-ir") ?? module.ir);
    const key = JSON.stringify([base, module, this.host.get("rec.compare")]);
    if (key !== this.shown) this.compare([base, module]);
    this.shown = key;
  }

  private diff({ summary, same_ptx: isSame, hunks }: Comparison): Child {
    const lines = hunks.flatMap((hunk) => [h("div", { class: "comment" }, `line ${hunk[0]?.line}`), ...hunk.slice(0, MOST_LINES).map(({ mark, text }) => h("div", { class: mark }, MARKS[mark] + text))]);
    return [
      h("p", { class: `callout ${isSame ? "good" : "warn"}` }, summary),
      lines.length > 0 && h("div", { class: "code", tabindex: 0, role: "group", "aria-label": "PTX diff" }, lines.slice(0, MOST_LINES), lines.length > MOST_LINES && h("div", { class: "comment" }, "… the rest is left out")),
    ];
  }

  private readonly compare = latest<[Module, Module]>(async (pair, isCurrent) => {
    const [base, module] = pair;
    offer("rec.compare", null);
    fill(this.sides, h("span", { class: "removed" }, `− ${inWords(base)}`), h("span", { class: "added" }, `+ ${inWords(module)}${base.ir === module.ir ? "" : ", another module"}`));
    if (JSON.stringify(base) === JSON.stringify(module)) {
      return fill(this.body, h("p", { class: "empty" }, "Now change the release, the target, an option or the module."));
    }
    fill(this.body, h("p", { class: "empty" }, "Comparing…"));
    const { record, problem } = await recorded<Inspection[]>(this.host, "rec.compare");
    const tools = `LLVM ${record?.result.map((side) => side.version).join(" and ")}`;
    const fresh: Inspection[] = [];
    let hindrance: Child = null;
    for (const side of pair) {
      let reply = await this.host.call<Inspection>("api/inspect", { module: side, sass: true });
      if (reply.kind === "refusal" && reply.message.startsWith("ptxas")) reply = await this.host.call<Inspection>("api/inspect", { module: side });
      if (!isCurrent()) return;
      if (reply.kind === "answer") fresh.push(reply.value);
      else hindrance ??= obstacle(this.host, reply, "Comparing", side.llvm, () => this.compare(pair));
    }
    const sides = hindrance ? record?.result : fresh;
    const shown = sides && (await this.host.ask<Comparison>("compare", ...sides.map((side) => JSON.stringify(side))).then((comparison) => this.diff(comparison), String));
    if (!isCurrent() || this.element.hidden || !this.element.isConnected) return;
    offer("rec.compare", !hindrance && fresh);
    const isSame = fresh.every((side, at) => side.ptx?.text === record?.result[at]?.ptx?.text);
    fill(this.body, problem, record && (hindrance ? recordedNote(record.by, tools, "a server checks it.") : checkedNote(isSame, "PTX", tools)), shown, hindrance);
  });
}
