// A CodeMirror view of IR, PTX, SASS or CUDA C++ that does as the page says.

import { defaultKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { commanded, editing, pointing } from "./events";
import { colours } from "./languages";
import { diagnostics, explanations, light, lighting } from "./marks";
import type { Command, Explain, Language, Options, Place, Tell } from "./messages";
import { noteField, notes, setNotes } from "./notes";
import { remarks, setRemarks } from "./remarks";
import { difference, element, offset } from "./text";
import { theme, wrapping } from "./theme";

/** All that depends on the language. */
const speaking = (language: Language, label: string): Extension => [
  colours(language),
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
];

class Editor {
  readonly element = element("div", "");
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private readonly language = new Compartment();
  /** The next scroll is the page's wish. */
  private isRevealing = false;

  constructor(
    options: Options,
    private readonly tell: Tell,
    explain: Explain,
  ) {
    const isEditable = options.placeholder !== null;
    this.extensions = [
      pointing(tell),
      isEditable ? [editing(tell), notes(tell), lintGutter(), placeholder(options.placeholder ?? "")] : [],
      EditorState.readOnly.of(!isEditable),
      keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.scrollHandler.of((_, range, { y }) => this.scrollItself(range.head, y === "start")),
      explanations(explain),
      options.wraps ? wrapping : [],
      lighting,
      remarks,
      theme,
    ];
    // There CodeMirror's styles need no exception from the page's content security policy.
    const root = this.element.attachShadow({ mode: "open" });
    const language = this.language.of(speaking(options.language, options.label));
    this.view = new EditorView({ parent: root, root, extensions: [this.extensions, language] });
  }

  /** CodeMirror would scroll the page too. */
  private scrollItself(at: number, toTop: boolean): boolean {
    if (!this.isRevealing) return false;
    this.isRevealing = false;
    const [{ top, bottom }, scroller] = [this.view.lineBlockAt(at), this.view.scrollDOM];
    const isInSight = top >= scroller.scrollTop && bottom <= scroller.scrollTop + scroller.clientHeight;
    if (toTop || !isInSight) scroller.scrollTop = top - (toTop ? 0 : scroller.clientHeight / 3);
    return true;
  }

  private reveal(line: number, toTop: boolean): void {
    this.isRevealing = true;
    const at = offset(this.view.state.doc, [line, 1]);
    this.view.dispatch({ effects: EditorView.scrollIntoView(at, { y: toTop ? "start" : "nearest" }) });
  }

  private open(doc: string): void {
    const language = this.language.of(this.language.get(this.view.state) ?? []);
    this.view.setState(EditorState.create({ doc, extensions: [this.extensions, language] }));
    this.reveal(1, true);
  }

  private change(text: string, movesCursor: boolean): void {
    const old = this.view.state.doc.toString();
    if (old === text) return;
    const changes = difference(old, text);
    const anchor = changes.from + (changes.insert.includes("\n") ? 0 : changes.insert.length);
    this.view.dispatch({ changes, selection: movesCursor ? { anchor } : undefined, annotations: commanded.of(true) });
    if (movesCursor) this.reveal(this.view.state.doc.lineAt(anchor).number, false);
  }

  private goTo(place: Place): void {
    const anchor = offset(this.view.state.doc, place);
    this.isRevealing = false;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  private focusNote(note: number): void {
    this.view.dispatch({ scrollIntoView: true });
    requestAnimationFrame(() => noteField(this.view, note)?.focus());
  }

  run(json: string): number | undefined {
    const [command, view] = [JSON.parse(json) as Command, this.view];
    if (command === "CursorLine") return view.state.doc.lineAt(view.state.selection.main.head).number;
    if (command === "Focus") view.focus();
    else if (command === "Destroy") view.destroy();
    else if ("Open" in command) this.open(command.Open);
    else if ("Change" in command) this.change(...command.Change);
    else if ("Notes" in command) view.dispatch({ effects: setNotes.of(command.Notes) });
    else if ("Marks" in command)
      view.dispatch(setDiagnostics(view.state, diagnostics(view.state.doc, command.Marks, this.tell)));
    else if ("Remarks" in command) view.dispatch({ effects: setRemarks.of(command.Remarks) });
    else if ("Language" in command)
      view.dispatch({ effects: this.language.reconfigure(speaking(...command.Language)) });
    else if ("Light" in command) view.dispatch({ effects: light.of(command.Light) });
    else if ("Reveal" in command) this.reveal(...command.Reveal);
    else if ("GoTo" in command) this.goTo(command.GoTo);
    else this.focusNote(command.FocusNote);
    return undefined;
  }
}

export function create(options: string, tell: (json: string) => void, explain: Explain): Editor {
  return new Editor(JSON.parse(options) as Options, (happening) => tell(JSON.stringify(happening)), explain);
}
