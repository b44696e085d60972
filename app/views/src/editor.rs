//! CodeMirror, which `app/editor/src/editor.ts` wraps. It shows a text and reports what the user does;
//! the text's history and its notes are kept here, in Rust.

use js_sys::Promise;
use leptos::{html::Div, prelude::*};
use ptx_explorer_catalog::highlight::{Explained, Language};
use ptx_explorer_kit::{
    loading::{Maker, when_loaded},
    state::Page,
};
use ptx_explorer_present::messages::Explain;
use ptx_explorer_protocol::link::Link;
use ptx_explorer_sim::remarks::Remark;
use ptx_explorer_source::{Diagnostic, Severity};
use ptx_explorer_work::{Note, Replaced};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::HtmlElement;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = import)]
    fn import_module(path: &str) -> Promise;

    #[derive(Clone)]
    type Module;
    #[wasm_bindgen(method)]
    fn create(module: &Module, options: &str, tell: &JsValue, explain: &JsValue) -> Handle;

    #[derive(Clone)]
    type Handle;
    #[wasm_bindgen(method, getter)]
    fn element(editor: &Handle) -> HtmlElement;
    #[wasm_bindgen(method)]
    fn run(editor: &Handle, command: &str) -> Option<u32>;
}

/// `Options` in the TypeScript, as `Happening` and `Command` have their likes there.
#[derive(Serialize)]
pub struct Options {
    pub label: &'static str,
    pub language: Language,
    /// Without it, the text is read-only.
    pub placeholder: Option<&'static str>,
    pub wraps: bool,
}

/// Lines and columns count from 1.
#[derive(Deserialize)]
pub enum Happening {
    Typed(Vec<Replaced>),
    Pasted(Vec<Replaced>),
    Undo,
    Redo,
    /// The line under the mouse or the cursor.
    Pointed(Option<u32>),
    /// A click on a line's number, with Shift or without.
    Chosen(u32, bool),
    NoteTyped(usize, String),
    NoteRemoved(usize),
    /// A mark's action, by the positions of both.
    Acted(usize, usize),
}

/// How a line stands out. Setting a light replaces all its lines, so each has one owner in a view.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Light {
    Lit,
    /// A lesson's key line, while it is pointed at.
    Key,
    Chosen,
    Bad,
}

#[derive(Serialize)]
pub struct Mark {
    pub start: (u32, u32),
    /// Without it, the end of the line.
    pub end: Option<(u32, u32)>,
    pub severity: Severity,
    /// Backticks mark code.
    pub paragraphs: Vec<String>,
    pub actions: Vec<String>,
}

impl<Detail> From<&Diagnostic<Detail>> for Mark {
    fn from(diagnostic: &Diagnostic<Detail>) -> Self {
        let Diagnostic { line, column, severity, message, help, .. } = diagnostic;
        Self {
            start: (line.unwrap_or(1), column.unwrap_or(1)),
            end: None,
            severity: *severity,
            paragraphs: [message].into_iter().chain(help).cloned().collect(),
            actions: Vec::new(),
        }
    }
}

#[derive(Serialize)]
enum Command<'a> {
    /// Another document.
    Open(&'a str),
    /// The same one, changed. If `true`, the cursor goes to the change.
    Change(&'a str, bool),
    Notes(Vec<(u32, &'a str)>),
    Marks(&'a [Mark]),
    Remarks(&'a [Remark]),
    /// With the label that goes with it.
    Language(Language, &'a str),
    Light(Light, &'a [u32]),
    /// Scrolls the editor and never the page: to put a line at its top, or else as far as it takes.
    Reveal(u32, bool),
    GoTo(u32, u32),
    Focus,
    FocusNote(usize),
    CursorLine,
    Destroy,
}

#[derive(Clone, Copy)]
pub struct Editors(Page, StoredValue<Module, LocalStorage>);

#[derive(Clone, Copy, Default)]
struct Failures(StoredValue<usize>);

/// Shows a view that has editors, once their script has come.
pub fn with_editors(page: Page, view: fn(Page, Editors) -> AnyView) -> AnyView {
    let failures = page.lasting(Failures::default).0;
    when_loaded(Box::new(move || {
        Box::pin(async move {
            // A browser may remember that an address failed to load as a module, so a failure changes it.
            let import = async || {
                let path = format!("./web/editor.js{}", "?".repeat(failures.get_value()));
                JsFuture::from(import_module(&path))
                    .await
                    .inspect_err(|_| *failures.write_value() += 1)
                    .ok()
            };
            let module = match import().await {
                Some(module) => module,
                None => import().await?,
            };
            let module: Module = module.unchecked_into();
            Some(Box::new(move || view(page, Editors(page, StoredValue::new_local(module))))
                as Maker)
        })
    }))
}

type Listener = Box<dyn Fn(&Happening)>;

#[derive(Clone, Copy)]
pub struct Editor {
    handle: StoredValue<Handle, LocalStorage>,
    listeners: StoredValue<Vec<Listener>, LocalStorage>,
    language: StoredValue<Language>,
}

impl Editors {
    pub fn create(self, options: &Options) -> Editor {
        let (Self(page, module), language) = (self, StoredValue::new(options.language));
        let listeners = StoredValue::new_local(Vec::<Listener>::new());
        let tell = Closure::<dyn Fn(String)>::new(move |json: String| {
            if let (Ok(happening), Some(all)) =
                (serde_json::from_str(&json), listeners.try_read_value())
            {
                all.iter().for_each(|listen| listen(&happening));
            }
        });
        let explain = Closure::<dyn Fn(String) -> Promise>::new(move |word| {
            let language = language.try_get_value().unwrap_or(Language::Ir);
            future_to_promise(async move {
                let explained = page.library.ask(Explain { language, word }).await;
                let Explained { parts, opcode } = explained.unwrap_or_default();
                let entry = opcode.map(|opcode| Link::to_instruction(&opcode).plain());
                Ok(serde_json::to_string(&(parts, entry)).unwrap_or_default().into())
            })
        });
        let options = serde_json::to_string(options).unwrap_or_default();
        let handle =
            module.read_value().create(&options, &tell.into_js_value(), &explain.into_js_value());
        let editor = Editor { handle: StoredValue::new_local(handle), listeners, language };
        on_cleanup(move || _ = editor.run(&Command::Destroy));
        editor
    }
}

impl Editor {
    fn run(self, command: &Command<'_>) -> Option<u32> {
        self.handle.try_get_value()?.run(&serde_json::to_string(command).ok()?)
    }

    pub fn listen(self, listener: impl Fn(&Happening) + 'static) {
        self.listeners.write_value().push(Box::new(listener));
    }

    pub fn element(self) -> HtmlElement {
        self.handle.read_value().element()
    }

    /// Give it a height.
    pub fn view(self) -> AnyView {
        let place = NodeRef::<Div>::new();
        place.on_load(move |place| _ = place.append_child(&self.element()));
        view! { <div class="editor" node_ref=place></div> }.into_any()
    }

    pub fn open(self, text: &str) {
        self.run(&Command::Open(text));
    }

    pub fn change(self, text: &str, moves_cursor: bool) {
        self.run(&Command::Change(text, moves_cursor));
    }

    pub fn notes(self, notes: &[Note]) {
        self.run(&Command::Notes(notes.iter().map(|note| (note.line, &*note.text)).collect()));
    }

    pub fn mark(self, marks: &[Mark]) {
        self.run(&Command::Marks(marks));
    }

    pub fn remark(self, remarks: &[Remark]) {
        self.run(&Command::Remarks(remarks));
    }

    pub fn set_language(self, language: Language, label: &str) {
        self.language.set_value(language);
        self.run(&Command::Language(language, label));
    }

    pub fn light(self, light: Light, lines: &[u32]) {
        self.run(&Command::Light(light, lines));
    }

    pub fn reveal(self, line: u32) {
        self.run(&Command::Reveal(line, false));
    }

    pub fn scroll_to(self, line: u32) {
        self.run(&Command::Reveal(line, true));
    }

    pub fn go_to(self, line: u32, column: u32) {
        self.run(&Command::GoTo(line, column));
    }

    pub fn focus(self) {
        self.run(&Command::Focus);
    }

    pub fn focus_note(self, at: usize) {
        self.run(&Command::FocusNote(at));
    }

    pub fn cursor_line(self) -> u32 {
        self.run(&Command::CursorLine).unwrap_or(1)
    }
}
