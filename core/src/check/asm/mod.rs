//! Inline asm: its constraints, its text, its instructions and what it tells the optimizer.

mod constraints;
mod effects;
mod opcodes;
mod operands;
mod text;

use super::{context::Cx, flow::Site};
use constraints::Constraints;
use llvm_ir_parser::{
    tree::{InlineAsm, Term},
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
}

impl Judged<'_> {
    pub fn enter_function(&mut self) {
        self.defined.clear();
    }
}

pub fn check<'a>(cx: &mut Cx<'a, '_>, site: Site<'_, 'a>, judged: &mut Judged<'a>) {
    let Some(Term::Asm(spelt)) = site.it.callee.as_ref().map(|callee| &callee.value) else {
        return;
    };
    let read =
        || statements(&text::as_ptx(&String::from_utf8_lossy(&unescape(spelt.template)))).into();
    let asm =
        Asm { site, spelt, lines: judged.lines.entry(spelt.template).or_insert_with(read).clone() };
    let Some(constraints) = Constraints::check(cx, &asm) else { return };
    let declares = *judged.declares_registers.get_or_init(|| cx.module.source.contains(".reg"));
    if text::check(cx, &asm, &constraints, declares) {
        opcodes::check(cx, &asm, &constraints, &mut judged.opcodes);
        text::definitions(cx, &asm, &mut judged.defined);
        effects::check(cx, &asm, &constraints);
    }
}
