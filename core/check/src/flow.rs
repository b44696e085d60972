//! What `llc` deletes before it selects instructions: blocks that a constant or `__nvvm_reflect`
//! rules out, and results that nothing uses.

use crate::{
    context::Context,
    finding::Finding,
    stack::{Memory, Stack},
};
use llvm_ir_parser::{
    Layout, Opcode, Type, low_bits,
    tree::{Definition, Function, Instruction, Module, Name, Operand, Scope, Term},
    unescape,
};
use ptx_explorer_catalog::names;
use ptx_explorer_source::Severity;
use std::{cell::OnceCell, collections::HashSet};

/// How far a branch's condition is followed.
const DEEPEST_CONDITION: usize = 8;

pub struct Body<'a> {
    pub function: &'a Function<'a>,
    pub scope: Scope<'a>,
    /// The function asks that subnormal floats be flushed.
    pub flushes: bool,
    reachable: Vec<bool>,
    used: OnceCell<HashSet<(usize, usize)>>,
    stack: OnceCell<Stack>,
}

/// One instruction.
#[derive(Clone, Copy)]
pub struct Site<'b, 'a> {
    pub body: &'b Body<'a>,
    pub it: &'a Instruction<'a>,
    place: (usize, usize),
}

/// How an operand's value comes about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    Integer(i128),
    Constant,
    /// LLVM might fold it to a constant.
    Computed,
    Runtime,
}

fn reflected(module: &Module<'_>, call: &Instruction<'_>, architecture: u128) -> Option<u128> {
    let callee = call.called()?.key();
    if !callee.starts_with("__nvvm_reflect") && !callee.starts_with("llvm.nvvm.reflect") {
        return None;
    }
    let text_of = |name: &Name<'_>| match module.global(&name.key())?.value.as_ref()?.value {
        Term::Bytes(text) => Some(unescape(text)),
        _ => None,
    };
    let query = call.operands.first()?.globals().iter().rev().find_map(text_of)?;
    query.starts_with(b"__CUDA_ARCH").then_some(architecture)
}

impl<'a> Body<'a> {
    pub fn new(cx: &Context<'a, '_>, function: &'a Function<'a>) -> Self {
        let reachable = vec![false; function.blocks.len()];
        let scope = function.scope(cx.module);
        let flushes = crate::syntax::flushes(cx.module, function);
        let (used, stack) = Default::default();
        let mut body = Self { function, scope, flushes, reachable, used, stack };
        let is_emitted = function.prefix.iter().all(|word| word.name != "available_externally");
        let mut open: Vec<usize> = match cx.setup.is_fragment {
            true => (0..function.blocks.len()).collect(),
            false => is_emitted.then_some(0).into_iter().collect(),
        };
        while let Some(block) = open.pop() {
            if !std::mem::replace(&mut body.reachable[block], true) {
                open.extend(body.successors(cx, block));
            }
        }
        body
    }

    pub fn is_emitted(&self) -> bool {
        self.reachable[0]
    }

    pub fn sites(&self) -> impl Iterator<Item = Site<'_, 'a>> {
        self.function.blocks.iter().enumerate().flat_map(move |(block, one)| {
            let all = one.instructions.iter().enumerate();
            all.map(move |(at, it)| Site { body: self, it, place: (block, at) })
        })
    }

    fn stack(&self) -> &Stack {
        self.stack.get_or_init(|| Stack::of(self.function, &self.scope))
    }

    /// What LLVM knows of the memory behind a generic pointer.
    pub fn memory(&self, pointer: &Operand<'a>) -> Memory {
        self.scope.definition(pointer).map_or(Memory::Unknown, |one| self.stack().memory(one))
    }

    /// For an `alloca`.
    pub fn stays_in_registers(&self, site: Site<'_, 'a>) -> bool {
        self.stack().memory(Definition::Instruction(site.place.0, site.place.1))
            == Memory::Registers
    }

    pub fn instruction(&self, operand: &Operand<'a>) -> Option<&'a Instruction<'a>> {
        self.function.source(&self.scope, operand)
    }

    pub fn origin(&self, operand: &Operand<'a>) -> Origin {
        let is_opaque = |it: &Instruction<'_>| matches!(it.op, Opcode::Call | Opcode::AtomicRmw);
        match (operand.integer(), &operand.value) {
            (Some(value), _) => Origin::Integer(value),
            (_, Term::Local(_)) if self.instruction(operand).is_none_or(is_opaque) => {
                Origin::Runtime
            }
            (_, Term::Local(_)) => Origin::Computed,
            _ => Origin::Constant,
        }
    }

    /// The bits of an integer that LLVM folds before it selects instructions.
    fn value(&self, cx: &Context<'a, '_>, operand: &Operand<'a>, depth: usize) -> Option<u128> {
        let layout = Layout::plain(cx.module);
        let Some(it) = self.instruction(operand).filter(|_| depth < DEEPEST_CONDITION) else {
            return Some(
                operand.integer()?.cast_unsigned() & low_bits(layout.width(&operand.ty.ty)?),
            );
        };
        match it.op {
            Opcode::Call => reflected(cx.module, it, u128::from(cx.setup.target.sm.number) * 10),
            Opcode::ZExt | Opcode::And | Opcode::Or | Opcode::ICmp => {
                let values = it.operands.iter().map(|operand| self.value(cx, operand, depth + 1));
                layout.fold(it, &values.collect::<Option<Vec<_>>>()?)
            }
            _ => None,
        }
    }

    pub fn successors(&self, cx: &Context<'a, '_>, block: usize) -> Vec<usize> {
        let Some(last) = self.function.blocks[block].instructions.last() else { return Vec::new() };
        if !last.is_terminator() {
            // It could not be read, and might have led anywhere.
            return (block + 1..self.function.blocks.len()).collect();
        }
        let taken = match (last.op, &last.operands[..]) {
            (Opcode::Br, [condition, yes, no]) => {
                self.value(cx, condition, 0).map(|value| if value != 0 { yes } else { no })
            }
            (Opcode::Switch, [condition, default, cases @ ..]) => {
                self.value(cx, condition, 0).map(|value| {
                    let case = cases
                        .chunks_exact(2)
                        .find(|case| self.value(cx, &case[0], 0) == Some(value));
                    case.map_or(default, |case| &case[1])
                })
            }
            _ => None,
        };
        let labels = taken.map_or(&last.operands[..], std::slice::from_ref).iter();
        let block = |label| match self.scope.definition(label)? {
            Definition::Block(block) => Some(block),
            _ => None,
        };
        labels.filter_map(block).collect()
    }

    fn used(&self, cx: &Context<'a, '_>) -> HashSet<(usize, usize)> {
        let roots = self.sites().filter(|site| site.is_reachable() && has_effect(cx, site.it));
        let (mut open, mut used): (Vec<_>, _) =
            (roots.map(|site| site.place).collect(), HashSet::new());
        while let Some((block, at)) = open.pop() {
            if used.insert((block, at)) {
                self.function.blocks[block].instructions[at].walk(&mut |operand| {
                    if let Some(Definition::Instruction(block, at)) = self.scope.definition(operand)
                    {
                        open.push((block, at));
                    }
                });
            }
        }
        used
    }
}

fn has_effect<'a>(cx: &Context<'a, '_>, it: &'a Instruction<'a>) -> bool {
    let is_pure = |word: &str| ["readnone", "memory(none)"].contains(&word);
    if let Some(asm) = it.asm() {
        return asm.flags.contains(&"sideeffect")
            || ["~{memory}", "*"].iter().any(|part| asm.constraints.contains(part))
            || cx.module.result_type(it) == Some(Type::Void);
    }
    match (it.op, it.called()) {
        (Opcode::Call, Some(callee)) if cx.module.result_type(it) != Some(Type::Void) => {
            let (callee, release) = (callee.key(), cx.setup.release);
            if let Some((intrinsic, _)) = names::find(release, &callee) {
                let attributes = &intrinsic.signature.attributes;
                return !intrinsic.is_construct() && !attributes.iter().any(|word| is_pure(word));
            }
            // The survey tries constants in those of LLVM's own that only compute.
            let surveyed = crate::setup::surveyed(cx.setup);
            let operation =
                crate::callees::stems(&callee).find_map(|stem| surveyed.operation(stem));
            !callee.starts_with("llvm.") || operation.is_none_or(|one| one.operands.is_empty())
        }
        (Opcode::Load, _) => it.word("volatile").or(it.word("atomic")).is_some(),
        (Opcode::Call | Opcode::Fence | Opcode::VaArg | Opcode::Unreadable, _) => true,
        (op, _) => op.is_access() || op.is_terminator(),
    }
}

impl<'a> Site<'_, 'a> {
    /// The position of its block, and its own in that.
    pub fn place(self) -> (usize, usize) {
        self.place
    }

    pub fn is_reachable(self) -> bool {
        self.body.reachable[self.place.0]
    }

    pub fn is_unused(self, cx: &Context<'a, '_>) -> bool {
        !self.body.used.get_or_init(|| self.body.used(cx)).contains(&self.place)
    }

    /// The instruction after it in its block.
    pub fn next(self) -> Option<&'a Instruction<'a>> {
        self.body.function.blocks[self.place.0].instructions.get(self.place.1 + 1)
    }

    pub fn is_in_entry_block(self) -> bool {
        self.place.0 == 0
    }
}

impl<'a> Context<'a, '_> {
    /// Adds the function and the front end's place, and spares code that LLVM deletes. Gives the
    /// finding's position, if it stands.
    pub fn report_at(&mut self, site: Site<'_, 'a>, mut finding: Finding) -> Option<usize> {
        if finding.is_late && !site.is_reachable() {
            return None;
        }
        if finding.is_late && finding.is_error() && !self.setup.is_fragment && site.is_unused(self)
        {
            finding.severity = Severity::Warning;
            finding.message += ". For now its result is unused, so LLVM deletes it";
        }
        finding.span.get_or_insert(self.span(site.it.core));
        self.report_from(site.body.function, &site.it.attachments, finding);
        Some(self.found.findings.len() - 1)
    }
}
