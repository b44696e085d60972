// A lesson's text, its key lines, its switches and its exercise.

import { checkbox, type Child, fill, h, prose } from "../dom";
import type { Host, Key } from "../host";
import type { Simulator } from "../simulator/worker";
import { type Course, type Edit, edited, type Lesson, targetOf } from "./course";
import { save } from "./draft";
import type { Kernel } from "./kernel";

const PREFIX = "llvm.nvvm.";
const MARKUP = /(`[^`]+`|\*\*[^*]+\*\*|\{[^}]+\})/;

export class LessonPane {
  readonly element = h("section", { id: "lesson", class: "panel", "aria-label": "Lesson", tabindex: 0 });
  private readonly switches = h("div", { class: "breaks" });
  private readonly meanings = h("ul", { class: "meanings" });
  private readonly grade = h("div", { id: "grade", role: "status" });
  private readonly target = h("div");
  private shown = "";
  private graded = "";

  constructor(
    private readonly host: Host,
    private readonly simulator: Simulator,
    private readonly course: Course,
    private readonly kernel: Kernel,
    private readonly onSolved: () => void,
  ) {}

  private intrinsic(lesson: Lesson, name: string, label = name): Child {
    const target = new URLSearchParams(targetOf(lesson) as Record<string, string>);
    return h("a", { class: "term", href: `#v=1&${target}&name=${name.replace(PREFIX, "")}` }, label);
  }

  private paragraph(lesson: Lesson, text: string): Child {
    const piece = (part: string, at: number): Child => {
      const inner = part.slice(1, -1);
      if (at % 2 === 0) return part;
      if (part.startsWith("*")) return h("b", {}, inner.slice(1, -1));
      if (part.startsWith("`")) return inner.startsWith(PREFIX) ? this.intrinsic(lesson, inner) : prose(part);
      const term = inner.toLowerCase();
      return h("dfn", { tabindex: 0, "aria-description": this.course.glossary[term] ?? this.course.glossary[term.replace(/s$/, "")] }, inner);
    };
    return h("p", {}, text.split(MARKUP).map(piece));
  }

  private keyLine({ find, stands_for: meaning }: Lesson["lines"][number]): Child {
    const { editor } = this.kernel;
    const line = editor.text.split("\n").findIndex((text) => text.includes(find)) + 1;
    const point = (): void => {
      editor.light("lit", [line]);
      if (line) editor.reveal(line);
    };
    const attributes = { class: "term", "data-key": find, onmouseenter: point, onmouseleave: () => editor.light("lit", []), onclick: () => line && editor.goTo(line) };
    return h("li", {}, h("button", attributes, line > 0 && h("span", { class: "label" }, `line ${line} `), meaning));
  }

  private toggle({ label, edits }: Lesson["switches"][number]): Child {
    const { text } = this.kernel.editor;
    const isOn = edits.every(([, broken]) => text.includes(broken));
    const wanted = isOn ? edits.map(([old, broken]): Edit => [broken, old]) : edits;
    const isPossible = wanted.every(([old]) => text.includes(old));
    const flip = (): void => {
      const next = edited(this.kernel.editor.text, wanted);
      this.kernel.edit(next);
      this.kernel.editor.reveal(next.slice(0, next.indexOf(wanted[0]?.[1] ?? "")).split("\n").length);
    };
    const box = checkbox(label, isOn, flip, isPossible ? undefined : "The line that this switch changes has been edited.");
    box.lastChild?.replaceWith(h("span", {}, prose(label)));
    box.querySelector("input")?.toggleAttribute("disabled", !isPossible);
    return box;
  }

  private async check({ id }: Lesson): Promise<void> {
    const ir = (this.graded = this.kernel.editor.text);
    fill(this.grade, h("p", { class: "empty" }, "Running your kernel…"));
    const failed = (message: unknown) => ({ passed: false, message: String(message) });
    const { passed, message } = await this.simulator.run<{ passed: boolean; message: string }>("grade", this.host.link, ir).catch(failed);
    if (ir !== this.graded) return;
    fill(this.grade, h("p", { class: `callout ${passed ? "good" : "warn"}` }, prose(message)));
    if (!passed) return;
    save((kept) => (kept.solved = [...new Set([...kept.solved, id])]));
    this.onSolved();
  }

  private draw(lesson: Lesson): void {
    const next = this.course.lessons[this.course.lessons.indexOf(lesson) + 1];
    const called = [...lesson.kernel.matchAll(/^declare .*@llvm\.nvvm\.([\w.]+)\(/gm)].map(([, name = ""]) => name);
    fill(this.element,
      h("h2", {}, lesson.title),
      this.target,
      lesson.text.trim().split("\n\n").map((text) => this.paragraph(lesson, text)),
      h("h3", {}, "Break it"),
      this.switches,
      h("h3", {}, "Exercise"),
      this.paragraph(lesson, lesson.exercise.task),
      h("div", { class: "row" },
        h("button", { class: "primary", onclick: () => void this.check(lesson) }, "Check my edit"),
        h("button", { class: "quiet", onclick: () => this.kernel.edit(edited(lesson.kernel, lesson.exercise.solution)) }, "Show a solution"),
      ),
      this.grade,
      h("h3", {}, "What the key lines stand for"),
      this.meanings,
      h("details", {}, h("summary", {}, "Its intrinsics in Explore"), h("ul", {}, called.map((name) => h("li", {}, this.intrinsic(lesson, name))))),
      next && h("p", {}, h("button", { class: "link", onclick: () => this.kernel.open(next.id) }, `Next: ${next.title}`)),
    );
    this.element.scrollTop = 0;
  }

  show(): void {
    const { lesson, editor } = this.kernel;
    this.element.hidden = !lesson;
    if (!lesson) return;
    if (this.shown !== lesson.id) this.draw(lesson);
    this.shown = lesson.id;
    if (this.graded !== editor.text) {
      this.graded = "";
      fill(this.grade);
    }
    fill(this.switches, lesson.switches.map((one) => this.toggle(one)));
    fill(this.meanings, lesson.lines.map((line) => this.keyLine(line)));
    const own = targetOf(lesson);
    fill(this.target, Object.entries(own).some(([key, value]) => this.host.get(key as Key) !== value) && h("p", { class: "callout" },
      `Written for LLVM ${own["llvm"]}, ${own["sm"]}, PTX ${own["ptx"]}. `,
      h("button", { onclick: () => this.host.change(own) }, "Use that target"),
    ));
  }
}
