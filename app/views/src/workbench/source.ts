// The editor, and where its text comes from and goes: the link, the draft and files.

import { type Child, download, fill, h, notice } from "../dom";
import { guestNotice, LINKED_CHARACTERS, PAUSE_MS } from "../drafting";
import { chooseLine, Editor, readLines, readNotes, writeNotes } from "../editor";
import { decode, FILE_BYTES } from "../files";
import type { Fields, Host } from "../host";
import { obstacle } from "../server";
import { type Draft, loadDraft, saveDraft } from "./draft";
import example from "./example.ll";

const BITCODE_MARKS = ["4243c0de", "dec0170b"];

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export interface SourceEvents {
  /** The text, or something in the link, has changed. */
  changed(): void;
  pointed(line: number | null): void;
}

export class Source {
  readonly editor: Editor;
  readonly notice = h("div", { role: "status" });
  /** A module was just pasted or opened, and may name its own target. */
  isNew = false;
  /** The text is from a link, so edits leave the draft alone. */
  private isGuest = false;
  /** What the link held when it was last read or written. */
  private linked: string | null | undefined;
  private timer = 0;
  /** Why a file was not opened. It stays until the text changes. */
  private refusal: Child = null;

  constructor(private readonly host: Host, private readonly events: SourceEvents) {
    this.editor = new Editor({
      label: "LLVM IR",
      language: "ir",
      placeholder: "Paste LLVM IR: a module, a few lines, a diff or a lit test.",
      onEdit: () => {
        this.refusal = null;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.flush(), PAUSE_MS);
      },
      onPoint: (line) => events.pointed(line),
      onChoose: (line, extendsChoice) => host.change({ "w.lines": chooseLine(host.get("w.lines"), line, extendsChoice) }, "keystroke"),
      explain: (word) => host.ask("explain", "ir", word),
    });
    this.editor.element.addEventListener("paste", () => (this.isNew = true));
    // Ahead of the editor, which would insert the file, and of the page, which takes registries.
    this.editor.element.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      void this.open(file);
    }, { capture: true });
  }

  private get state(): Draft {
    return { ir: this.editor.text, notes: writeNotes(this.editor.notes) };
  }

  private key({ ir, notes }: { ir: string | null; notes: string | null }): string {
    return JSON.stringify([ir, notes]);
  }

  /** Writes what was typed to the draft and the link. */
  flush(more: Fields = {}): void {
    this.keep();
    const { ir, notes } = this.state;
    const fields = { ir: ir.length <= LINKED_CHARACTERS ? ir : null, notes };
    this.linked = this.key(fields);
    this.host.change({ "w.ir": fields.ir, "w.notes": notes, ...more }, "keystroke");
  }

  /** The user has edited the launch, or removed it. */
  setLaunch(launch: string | null, kind: "step" | "keystroke" = "keystroke"): void {
    const failure = this.isGuest ? null : saveDraft({ ...this.state, launch });
    if (failure) this.tell(failure);
    this.host.change({ "w.launch": launch }, kind);
  }

  /** Writes the draft alone. */
  keep(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    const { ir } = this.state;
    const failure = this.isGuest || (ir === example && !loadDraft()) ? null : saveDraft(this.state);
    this.tell(failure ?? (ir.length > LINKED_CHARACTERS ? "This module is too long for a link, which now holds only the settings." : null));
  }

  private tell(message: string | null): void {
    const own = (): void => {
      const { ir, notes, launch = null } = loadDraft() ?? { ir: example, notes: null };
      this.host.change({ "w.ir": ir, "w.notes": notes, "w.launch": launch, "w.lines": null });
    };
    const adopt = (): void => {
      this.isGuest = false;
      this.keep();
      this.setLaunch(this.host.get("w.launch"));
    };
    fill(
      this.notice,
      this.refusal,
      message && notice(message),
      this.isGuest && guestNotice("module", own, adopt),
    );
  }

  /** Follows the link. */
  show(): void {
    const fields = { ir: this.host.get("w.ir"), notes: this.host.get("w.notes") };
    const lines = readLines(this.host.get("w.lines"));
    if (this.key(fields) !== this.linked) {
      if (this.timer) this.keep();
      const draft = loadDraft();
      const shown = fields.ir === null ? (draft ?? { ir: example, notes: null }) : { ...fields, ir: fields.ir };
      this.linked = this.key(fields);
      this.isGuest = draft !== null && this.key(shown) !== this.key(draft);
      this.editor.show(shown.ir, readNotes(shown.notes));
      this.refuse(null);
      if (lines[0]) requestAnimationFrame(() => this.editor.reveal(lines[0] ?? 1));
      if (fields.ir === null) return this.flush({ "w.launch": this.host.get("w.launch") ?? draft?.launch ?? null });
    }
    this.editor.light("chosen", lines);
    this.events.changed();
  }

  private refuse(why: Child): void {
    this.refusal = why;
    this.tell(null);
  }

  async open(file: File): Promise<void> {
    this.refuse(null);
    if (file.size > FILE_BYTES) return this.refuse(notice(`\`${file.name}\` was not opened: a module is at most ${FILE_BYTES >> 20} MiB.`));
    const bytes = new Uint8Array(await file.arrayBuffer());
    let read = decode(file.name, bytes);
    if (BITCODE_MARKS.includes(hex(bytes.slice(0, 4)))) {
      const llvm = this.host.get("llvm") ?? "";
      const reply = await this.host.call<{ ir: string }>("api/disassemble", { bitcode: hex(bytes), llvm });
      if (reply.kind !== "answer") return this.refuse(obstacle(this.host, reply, "Opening bitcode", llvm, () => void this.open(file)));
      read = { text: reply.value.ir };
    }
    if ("refusal" in read) return this.refuse(notice(read.refusal));
    this.isNew = true;
    this.editor.edit(read.text);
  }

  /** The buttons for files and notes. */
  tools(): HTMLElement[] {
    const onchange = (): void => {
      const file = input.files?.[0];
      if (file) void this.open(file).then(() => (input.value = ""));
    };
    const input = h("input", { type: "file", hidden: true, "aria-label": "A module, as text or bitcode", onchange });
    return [
      h("button", { class: "quiet", onclick: () => input.click() }, "Open…"),
      h("button", { class: "quiet", onclick: () => download("module.ll", this.editor.text) }, "Save"),
      h("button", { class: "quiet", onclick: () => this.editor.addNote() }, "Add note"),
      input,
    ];
  }

  stop(): void {
    if (this.timer) this.keep();
    this.editor.destroy();
  }
}
