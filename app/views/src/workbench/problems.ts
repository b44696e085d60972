// What the checker and the real tools say: as marks in the editor, and as a list with fixes.

import { type Child, fill, h, prose } from "../dom";
import type { Diagnostic as Mark, Editor } from "../editor";
import type { Fields, Host } from "../host";
import { type Diagnostic, type Fix, type Report, type ToolDiagnostic, type Severity, version } from "./answers";
import { type Module, settingsOf } from "./request";

const SEVERITIES: Severity[] = ["error", "warning", "note"];

function applied(text: string, { edits }: Fix): string {
  const [bytes, decoder] = [new TextEncoder().encode(text), new TextDecoder("utf-8", { ignoreBOM: true })];
  let [result, done] = ["", 0];
  for (const edit of edits) {
    result += decoder.decode(bytes.subarray(done, Math.max(done, edit.start))) + edit.text;
    done = Math.max(done, edit.end);
  }
  return result + decoder.decode(bytes.subarray(done));
}

function counts(all: ToolDiagnostic[]): string {
  const counted = SEVERITIES.map((severity) => [severity, all.filter((one) => one.severity === severity).length] as const);
  return counted.filter(([, count]) => count > 0).map(([name, count]) => `${count} ${name}${count > 1 ? "s" : ""}`).join(", ");
}

export class Problems {
  private readonly summary = h("span", { id: "summary", class: "label", role: "status" }, "Loading the releases…");
  private readonly action = h("span", { class: "end" });
  private readonly list = h("ul", { id: "problems", tabindex: 0, "aria-label": "Problems" });
  readonly element = h("section", { class: "panel problems" }, h("div", { class: "bar" }, h("h2", {}, "Problems"), this.summary, this.action), this.list);
  private checked: { module: Module; report: Report } | null = null;
  private real: { module: Module; diagnostics: ToolDiagnostic[] } | null = null;

  constructor(private readonly host: Host, private readonly editor: Editor) {}

  fail(message: string, retry: () => void): void {
    fill(this.summary, h("span", { class: "problem" }, message));
    fill(this.action, h("button", { onclick: retry }, "Retry"));
  }

  showChecked(module: Module, report: Report): void {
    this.checked = { module, report };
    this.render();
  }

  showReal(module: Module, diagnostics: ToolDiagnostic[]): void {
    this.real = { module, diagnostics };
    this.render();
  }

  private async fixAll(module: Module): Promise<void> {
    const { ir } = await this.host.ask<{ ir: string }>("fix", settingsOf(module), module.ir);
    if (this.editor.text === module.ir) this.editor.edit(ir);
  }

  /** Each with its label. */
  private actions(one: ToolDiagnostic | Diagnostic, { module, report }: { module: Module; report: Report }): [string, () => void][] {
    if (!("fix" in one)) return [];
    const [fix, target] = [report.fixes[one.fix ?? -1], one.target];
    const actions: [string, () => void][] = [];
    // A fix is for the text that was checked.
    if (fix) actions.push([`${fix.safe ? "Fix" : "Guess"}: ${fix.title}`, () => this.editor.text === module.ir && this.editor.edit(applied(module.ir, fix))]);
    if (target) {
      const fields: Fields = { sm: target.sm, ptx: version(target.ptx) };
      if (one.code === "target-differs") fields["short-ptr"] = report.hint?.short_ptr ? "1" : null;
      actions.push([`Use ${target.sm}, PTX ${version(target.ptx)}`, () => this.host.change(fields)]);
    }
    return actions;
  }

  private item(one: ToolDiagnostic | Diagnostic, actions: [string, () => void][]): Child {
    const { line, column, severity, code, message, help } = one;
    const place = "fix" in one && [one.function && `in \`${one.function}\``, one.source && `from ${one.source.file}:${one.source.line}`].filter(Boolean).join(", ");
    return h("li", { class: severity },
      h("div", { class: "where" },
        h("b", {}, severity),
        line !== null && h("button", { class: "link", onclick: () => this.editor.goTo(line, column ?? 1) }, `line ${line}`),
        h("code", { class: "term" }, code),
        place && h("span", {}, prose(place)),
      ),
      h("p", { class: "fix" in one ? null : "verbatim" }, "fix" in one ? prose(message) : message),
      help && h("p", { class: "help" }, prose(help)),
      actions.length > 0 && h("div", { class: "actions" }, actions.map(([label, onclick]) => h("button", { onclick }, prose(label)))),
    );
  }

  private mark(one: ToolDiagnostic | Diagnostic, actions: [string, () => void][]): Mark[] {
    if (one.line === null) return [];
    const from = this.editor.offset(one.line, one.column ?? 1);
    const to = "fix" in one ? this.editor.offset(one.end_line ?? one.line, one.end_column ?? 1) : this.editor.view.state.doc.lineAt(from).to;
    return [{
      from,
      to: Math.max(from, to),
      severity: one.severity === "note" ? "info" : one.severity,
      message: one.message,
      renderMessage: () => h("div", {}, prose(one.message), one.help && h("div", {}, prose(one.help))),
      actions: actions.map(([name, apply]) => ({ name: name.replaceAll("`", ""), apply })),
    }];
  }

  private render(): void {
    const checked = this.checked;
    if (!checked || checked.module.ir !== this.editor.text) return;
    const { module, report } = checked;
    const isCurrent = JSON.stringify(this.real?.module) === JSON.stringify(module);
    // Where the checker has found an error, the tools' own words for it are in the PTX pane.
    const isExplained = report.diagnostics.some((one) => one.severity === "error");
    const real = (isCurrent ? (this.real?.diagnostics ?? []) : []).filter((one) => one.severity !== "note" && !(isExplained && one.severity === "error"));
    const all = [...report.diagnostics, ...real].map((one) => [one, this.actions(one, checked)] as const);
    const ranked = all.toSorted(([a], [b]) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    fill(this.summary, `${counts(all.map(([one]) => one)) || "None"} on LLVM ${module.llvm}, ${module.sm}`);
    const fixAll = h("button", { class: "primary", "aria-description": "Applies every fix that keeps the meaning, and no guess.", onclick: () => void this.fixAll(module) }, `Fix all for LLVM ${module.llvm}`);
    fill(this.action, report.fixes.some((fix) => fix.safe) && fixAll);
    fill(this.list, ranked.map(([one, actions]) => this.item(one, actions)));
    this.list.hidden = all.length === 0;
    this.editor.mark(all.flatMap(([one, actions]) => this.mark(one, actions)));
  }
}
