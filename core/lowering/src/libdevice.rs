//! Puts functions of libdevice into a module, each on the line of its declaration. No line moves,
//! so what a run says of the linked module holds for the user's text too.

use llvm_ir_parser::{self as ir, TokenKind, tree::Name};
use ptx_explorer_ptx::{self as ptx, Signature, StatementKind};
use ptx_explorer_source::{Edit, Span, apply_edits, without_mark};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

const PREFIX: &str = "__nv_";
/// Keeps what the functions bring with them apart from the module's own names.
const SUFFIX: &str = "_of_libdevice";

/// `POST /api/libdevice`
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LibdeviceRequest {
    /// LLVM IR, or PTX.
    pub ir: String,
    pub llvm: Option<ptx_explorer_measured::ReleaseId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Linked {
    /// The module with the functions that it calls, and with every line where it was.
    pub ir: String,
}

/// A module, and the functions that it calls and leaves to libdevice.
pub struct Unlinked<'a> {
    text: &'a str,
    /// Each function's name and declaration, in the order of the text.
    declared: Vec<(&'a str, &'a str)>,
}

/// What a library has, each on one line.
#[derive(Default)]
struct Supply<'a> {
    functions: HashMap<&'a str, String>,
    /// All that they need.
    rest: Vec<String>,
}

/// A quick look, for the page: [`Unlinked::new`] reads the whole module.
pub fn declares_libdevice(text: &str) -> bool {
    let declares = |line: &str| ["declare", ".extern"].iter().any(|it| line.starts_with(it));
    text.lines().any(|line| declares(without_mark(line).trim_start()) && line.contains(PREFIX))
}

fn called_in_ir(text: &str) -> Vec<(&str, &str)> {
    let module = ir::parse(text).0;
    let called: HashSet<_> =
        module.instructions().filter_map(|one| Some(one.called()?.0)).collect();
    let declared = module.functions.iter().filter(|one| one.blocks.is_empty());
    let used = declared.filter(|one| called.contains(one.name.0));
    used.map(|one| (one.name.0.trim_matches(['@', '"']), one.text)).collect()
}

fn called_in_ptx(text: &str) -> Vec<(&str, &str)> {
    let module = ptx::Module::parse(text);
    let bodies = module.functions.iter().flat_map(|one| ptx::code_tokens(one.text));
    let used: HashSet<_> = bodies.map(|token| token.text).collect();
    let outside = module.statements.iter().filter(|one| one.text.starts_with(".extern"));
    let declared = outside.filter_map(|one| Some((Signature::parse(one.text)?.name, one.text)));
    declared.filter(|(name, _)| used.contains(name)).collect()
}

/// Without attributes' groups and metadata, whose numbers are the library's own. `renamed` has
/// names as they are spelt.
fn ir_line(text: &str, renamed: &HashSet<&str>) -> String {
    let (mut words, mut tokens) = (Vec::new(), ir::tokens(text));
    while let Some(token) = tokens.next() {
        match token.kind {
            TokenKind::Comment | TokenKind::Hash => {}
            TokenKind::Metadata => {
                words.pop_if(|last| last == ",");
                tokens.next();
            }
            _ if renamed.contains(token.text) => {
                words.push(format!("{}\"{}{SUFFIX}\"", &token.text[..1], Name(token.text).key()));
            }
            // The mark of a string of bytes stays joined to it.
            TokenKind::String if words.pop_if(|last| last == "c").is_some() => {
                words.push(format!("c{}", token.text));
            }
            _ => words.push(token.text.to_owned()),
        }
    }
    words.join(" ")
}

fn ptx_line(text: &str) -> String {
    let shown = |token: ptx::Token<'_>| if token.is_code() { token.text } else { " " }.to_owned();
    ptx::tokens(text).map(shown).collect()
}

impl<'a> Unlinked<'a> {
    /// `None` for a module, of IR or of PTX, that leaves nothing to libdevice.
    pub fn new(text: &'a str) -> Option<Self> {
        let called = if ptx::is_ptx(text) { called_in_ptx } else { called_in_ir };
        let mut declared = text.contains(PREFIX).then(|| called(text))?;
        let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        declared.retain(|(name, _)| name.starts_with(PREFIX) && is_plain(name));
        (!declared.is_empty()).then_some(Self { text, declared })
    }

    /// A module of IR that only declares the same functions, for LLVM to link with libdevice.
    pub fn wish_list(&self) -> String {
        self.declared.iter().map(|(name, _)| format!("declare void @{name}()\n")).collect()
    }

    fn wanted(&self, name: &str) -> Option<&'a str> {
        self.declared.iter().map(|&(own, _)| own).find(|&own| own == name)
    }

    /// Of the linked [`Self::wish_list`]. It leaves out the declarations that `module` has.
    fn supply_of_ir(&self, library: &str, module: &str) -> Supply<'a> {
        let (library, module) = (ir::parse(library).0, ir::parse(module).0);
        let (declared, defined): (Vec<_>, Vec<_>) =
            library.functions.iter().partition(|one| one.blocks.is_empty());
        let helpers = defined.iter().map(|one| one.name);
        let renamed = helpers.filter(|name| self.wanted(&name.key()).is_none());
        let renamed = renamed.chain(library.globals.iter().map(|one| one.name));
        let renamed = renamed.chain(library.types.iter().map(|one| one.name));
        let renamed = &renamed.map(|name| name.0).collect();

        let mut supply = Supply::default();
        for one in &library.types {
            let body = one.body.as_ref().map_or("opaque", |body| body.text);
            supply.rest.push(ir_line(&format!("{} = type {body}", one.name.0), renamed));
        }
        supply.rest.extend(library.globals.iter().map(|one| ir_line(one.text, renamed)));
        let lacking = declared.iter().filter(|one| module.function(&one.name.key()).is_none());
        supply.rest.extend(lacking.map(|one| ir_line(one.text, renamed)));
        for one in defined {
            supply.add(self.wanted(&one.name.key()), ir_line(one.text, renamed));
        }
        supply
    }

    /// The linked [`Self::wish_list`] as LLVM is to lower it, for a module of PTX.
    pub fn to_lower(&self, library: &str) -> String {
        let Supply { mut functions, mut rest } = self.supply_of_ir(library, "");
        rest.extend(self.declared.iter().filter_map(|(name, _)| functions.remove(name)));
        format!("target triple = \"nvptx64-nvidia-cuda\"\n{}\n", rest.join("\n"))
    }

    fn supply_of_ptx(&self, library: &str) -> Supply<'a> {
        let (library, mut supply) = (ptx::Module::parse(library), Supply::default());
        let variables =
            library.statements.iter().filter(|it| matches!(it.kind, StatementKind::Declaration(_)));
        supply.rest.extend(variables.map(|one| ptx_line(one.text)));
        for one in &library.functions {
            supply.add(self.wanted(one.name), ptx_line(one.text));
        }
        supply
    }

    /// `library` is the linked [`Self::wish_list`], or for PTX what LLVM made of
    /// [`Self::to_lower`]. A function that it lacks stays declared.
    pub fn linked(&self, library: &str) -> String {
        let Supply { mut functions, mut rest } = match ptx::is_ptx(self.text) {
            true => self.supply_of_ptx(library),
            false => self.supply_of_ir(library, self.text),
        };
        let replace = |&(name, declaration): &(&str, &str)| {
            rest.push(functions.remove(name)?);
            let lines = std::mem::take(&mut rest);
            let breaks = "\n".repeat(declaration.matches('\n').count());
            Some(Edit::replace(Span::of(self.text, declaration), lines.join(" ") + &breaks))
        };
        apply_edits(self.text, &Vec::from_iter(self.declared.iter().filter_map(replace)))
    }
}

impl<'a> Supply<'a> {
    fn add(&mut self, wanted: Option<&'a str>, line: String) {
        match wanted {
            Some(name) => drop(self.functions.insert(name, line)),
            None => self.rest.push(line),
        }
    }
}
