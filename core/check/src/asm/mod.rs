//! Inline asm: its constraints, its text, its instructions and what it tells the optimizer.

mod constraints;
mod effects;
mod opcodes;
mod operands;
mod scopes;
mod text;

pub use opcodes::ptxas_takes;

use super::{context::Cx, flow::Site};
use constraints::Constraints;
use llvm_ir_parser::{
    tree::{InlineAsm, Module, Term},
    unescape,
};
use ptx_explorer_ptx::{Statement, statements};
use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
    rc::Rc,
};

/// One call of inline asm.
struct Asm<'b, 'a> {
    site: Site<'b, 'a>,
    spelt: &'a InlineAsm<'a>,
    lines: Rc<[Statement]>,
}

/// What calls with the same text share.
#[derive(Default)]
pub struct Judged<'a> {
    lines: HashMap<&'a str, Rc<[Statement]>>,
    opcodes: HashMap<String, Option<super::finding::Finding>>,
    /// Whether any asm in the module declares a register, which another may then use.
    declares_registers: OnceCell<bool>,
    /// The labels and registers that asm has defined in the present function, outside any braces.
    defined: HashSet<String>,
    /// Whether some asm of the present function leaves a brace open.
    opens_braces: Option<bool>,
    shared: OnceCell<scopes::Shared>,
}

impl Judged<'_> {
    pub fn enter_function(&mut self) {
        self.defined.clear();
        self.opens_braces = None;
    }

    fn shared(&self, module: &Module<'_>) -> &scopes::Shared {
        self.shared.get_or_init(|| scopes::Shared::of(module))
    }
}

/// The statements of an asm's text, as it is spelt in IR.
pub fn read(template: &str) -> Vec<Statement> {
    statements(&text::as_ptx(&ptx_explorer_source::utf8::escaped(&unescape(template))))
}

pub fn check<'a>(cx: &mut Cx<'a, '_>, site: Site<'_, 'a>, judged: &mut Judged<'a>) {
    let Some(Term::Asm(spelt)) = site.it.callee.as_ref().map(|callee| &callee.value) else {
        return;
    };
    let lines = judged.lines.entry(spelt.template).or_insert_with(|| read(spelt.template).into());
    let asm = Asm { site, spelt, lines: lines.clone() };
    let Some(constraints) = Constraints::check(cx, &asm) else { return };
    if text::check(cx, &asm, &constraints, judged) {
        opcodes::check(cx, &asm, &constraints, &mut judged.opcodes);
        scopes::check(cx, &asm, judged);
        effects::check(cx, &asm, &constraints);
    }
}
