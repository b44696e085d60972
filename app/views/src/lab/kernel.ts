// The kernel and its launch, and where they come from and go: a lesson, the link, the draft and files.

import { download, fill, h, notice } from "../dom";
import { guestNotice, LINKED_CHARACTERS, PAUSE_MS } from "../drafting";
import { Editor } from "../editor";
import { decode, FILE_BYTES } from "../files";
import type { Fields, Host } from "../host";
import { type Course, type Lesson, OWN, targetOf } from "./course";
import { type Draft, loadDraft, save } from "./draft";

/** What belongs to one kernel, and is dropped on the way to another. */
const OF_A_RUN = ["ir", "launch", "step", "block", "thread", "seed", "memory", "as", "columns", "arg", "tool"];

const isSame = (a: Draft, b: Draft): boolean => a.ir === b.ir && a.launch === b.launch;

export class Kernel {
  readonly editor: Editor;
  readonly notice = h("div", { role: "status" });
  /** A lesson's id, or `OWN`. */
  id = OWN;
  /** The text of the launch file. */
  launch = "";
  /** The text is from a link, so edits leave the draft alone. */
  private isGuest = false;
  /** What the link held when it was last read or written. */
  private linked = "";
  private timer = 0;
  /** Why a file was not opened. It stays until the kernel or its launch changes. */
  private refusal: string | null = null;

  /** `changed` is called after every edit, even one that the link is too short for. */
  constructor(private readonly host: Host, private readonly course: Course, private readonly changed: () => void) {
    const onEdit = (): void => this.typed();
    this.editor = new Editor({ label: "LLVM IR", language: "ir", placeholder: "Paste a module with a kernel.", wraps: true, onEdit, explain: (word) => host.ask("explain", "ir", word) });
  }

  get lesson(): Lesson | undefined {
    return this.course.lessons.find(({ id }) => id === this.id);
  }

  get isEdited(): boolean {
    return !isSame(this.state, this.original(this.id));
  }

  private get state(): Draft {
    return { ir: this.editor.text, launch: this.launch };
  }

  private original(id: string): Draft {
    const { kernel, launch } = this.course.lessons.find((lesson) => lesson.id === id) ?? this.course.lessons[0];
    return { ir: kernel, launch };
  }

  /** A link to a lesson as it stands holds only its name. */
  private fields(id: string, draft: Draft): Fields {
    const isPlain = id !== OWN && isSame(draft, this.original(id));
    const field = (part: keyof Draft): string | null => (isPlain || draft[part].length > LINKED_CHARACTERS ? null : draft[part]);
    return { "lab.lesson": id, "lab.ir": field("ir"), "lab.launch": field("launch") };
  }

  /** The fields that open a lesson as the user left it. */
  opening(id: string): Fields {
    if (this.timer) this.keep();
    return { ...Object.fromEntries(OF_A_RUN.map((key) => [`lab.${key}`, null])), ...this.fields(id, loadDraft(id) ?? this.original(id)) };
  }

  open(id: string): void {
    const lesson = this.course.lessons.find((one) => one.id === id);
    this.host.change({ ...this.opening(id), ...(lesson && targetOf(lesson)) });
  }

  /** A keystroke, in the editor or in the launch. It takes effect after a pause. */
  typed(launch = this.launch): void {
    this.launch = launch;
    this.refusal = null;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), PAUSE_MS);
  }

  /** An edit that undo takes back. */
  edit(ir: string, launch = this.launch): void {
    this.launch = launch;
    this.refusal = null;
    this.editor.edit(ir);
    this.flush();
  }

  reset(): void {
    const { ir, launch } = this.original(this.id);
    this.edit(ir, launch);
  }

  /** Writes what was typed to the draft and the link. */
  private flush(): void {
    this.keep();
    const fields = this.fields(this.id, this.state);
    this.linked = JSON.stringify(Object.values(fields));
    this.host.change({ ...fields, "lab.step": null }, "keystroke");
    this.changed();
  }

  /** Writes the draft alone. */
  private keep(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    const { id, state, isEdited } = this;
    const failure = this.isGuest ? null : save(({ drafts }) => (isEdited ? (drafts[id] = state) : delete drafts[id]));
    const isLong = Math.max(state.ir.length, state.launch.length) > LINKED_CHARACTERS;
    this.tell(failure ?? (isLong ? "This is too long for a link, which now holds only the rest." : null));
  }

  private tell(message: string | null): void {
    const settle = (draft: Draft): void => {
      this.isGuest = false;
      this.edit(draft.ir, draft.launch);
    };
    const own = (): void => {
      this.host.change(this.opening(this.id));
      settle(loadDraft(this.id) ?? this.original(this.id));
    };
    fill(
      this.notice,
      this.refusal && notice(this.refusal),
      message && notice(message),
      this.isGuest && guestNotice("kernel", own, () => settle(this.state)),
    );
  }

  /** Follows the link. */
  show(): void {
    const [asked, ir, launch] = (["lab.lesson", "lab.ir", "lab.launch"] as const).map((key) => this.host.get(key));
    const linked = JSON.stringify([asked, ir, launch]);
    if (linked === this.linked) return;
    if (this.timer) this.keep();
    this.linked = linked;
    this.refusal = null;
    this.id = this.course.lessons.find(({ id }) => id === asked)?.id ?? OWN;
    const [draft, original] = [loadDraft(this.id), this.original(this.id)];
    this.launch = launch ?? original.launch;
    this.editor.show(ir ?? original.ir);
    this.editor.reveal(1);
    this.isGuest = draft !== null && !isSame(draft, this.state);
    this.tell(asked && asked !== this.id ? `There is no lesson \`${asked.slice(0, 60)}\`.` : null);
    save((kept) => (kept.last = this.id));
  }

  private refuse(why: string): void {
    this.refusal = why;
    this.tell(null);
  }

  private async read(files: File[]): Promise<void> {
    const large = files.find(({ size }) => size > FILE_BYTES);
    if (large) return this.refuse(`\`${large.name}\` was not opened: a file is at most ${FILE_BYTES >> 20} MiB.`);
    const texts: { ir?: string; launch?: string } = {};
    for (const file of files) {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const read = decode(file.name, bytes);
      const isBinary = "text" in read ? read.text.includes("\0") : bytes.includes(0);
      if (isBinary) return this.refuse("That file is not text. The Workbench turns bitcode into IR.");
      if ("refusal" in read) return this.refuse(read.refusal);
      texts[file.name.endsWith(".json") ? "launch" : "ir"] ??= read.text;
    }
    this.edit(texts.ir ?? this.editor.text, texts.launch);
  }

  /** The buttons for files. */
  tools(): HTMLElement[] {
    const onchange = (): void => void this.read([...(input.files ?? [])]).then(() => (input.value = ""));
    const input = h("input", { type: "file", multiple: true, hidden: true, "aria-label": "A module, a launch file, or both", onchange });
    return [
      h("button", { class: "quiet", onclick: () => input.click() }, "Open…"),
      h("button", { class: "quiet", onclick: () => download("kernel.ll", this.editor.text) }, "Save"),
      h("button", { class: "quiet", onclick: () => this.host.change({ view: "workbench", "w.ir": this.editor.text, ...this.withoutLab() }) }, "Open in Workbench"),
      input,
    ];
  }

  private withoutLab(): Fields {
    return Object.fromEntries([...this.host.link.keys()].filter((key) => key.startsWith("lab.")).map((key) => [key, null]));
  }

  leave(): void {
    if (this.timer) this.keep();
  }
}
