//! Accesses to a cluster's shared memory, on a release that takes their addresses for generic ones.

use super::{
    SafeFix,
    calls::{CallShape, Rewrite},
    context::Context,
    finding::{Finding, Repair},
    flow::Site,
    operations::Query,
};
use llvm_ir_parser::{
    Opcode, Statement, Type, Typed, Value,
    tree::{Instruction, Operand},
};
use ptx_explorer_source::{Code, Edit, line_break};

const POINTER: Type = Type::Ptr(7);

/// Converts an address to or from a cluster's shared memory in inline asm.
pub fn converted(pointer: Typed, to: &Type) -> Statement {
    let direction = if *to == POINTER { ".to" } else { "" };
    let template = format!("cvta{direction}.shared::cluster.u64 $0, $1;");
    let asm = Value::Asm { template, constraints: "=l,l".into(), has_side_effects: false };
    Statement::call(to, &asm, &[pointer]).attributes(&["nounwind"])
}

fn made_generic(pointer: &str) -> Statement {
    converted(Typed::spelt(&POINTER, pointer), &Type::Ptr(0))
}

fn addresses<'i, 'a>(it: &'i Instruction<'a>) -> impl Iterator<Item = &'i Operand<'a>> {
    let moves_memory =
        it.op == Opcode::Call && it.called().is_some_and(|name| name.0.starts_with("@llvm.mem"));
    let moved = it.operands.iter().take(if moves_memory { 2 } else { 0 });
    it.pointer().into_iter().chain(moved).filter(|one| one.ty.ty == POINTER)
}

#[derive(Default)]
pub struct Accesses {
    /// Whether the target has the instruction that converts the address.
    converts: Option<bool>,
    /// Whether the release does not know the space.
    is_unknown: Option<bool>,
}

impl Accesses {
    fn repair(&mut self, cx: &mut Context<'_, '_>, it: &Instruction<'_>) -> Option<Repair> {
        let converts = *self.converts.get_or_insert_with(|| {
            let shape = CallShape::new(String::new(), Type::Ptr(0), std::iter::once(POINTER));
            let line = made_generic("%op0").named("result").to_string();
            Rewrite { lines: vec![line], ..Rewrite::new(None, "") }.passes(cx.setup, &shape)
        });
        // A call may spell out its function's type, which would then be another.
        let is_spelt_out = it.ty.as_ref().is_some_and(|one| matches!(one.ty, Type::Function(..)));
        (converts && !is_spelt_out).then_some(())?;
        let (start, mut edits) = (cx.span(it.text).start, Vec::new());
        for address in addresses(it) {
            let name = format!("%{}", cx.fresh_stem());
            let line = format!("{name} = {}", made_generic(address.text));
            edits.push(Edit::insert(start, line + &line_break(cx.module.source, start)));
            edits.push(Edit::replace(cx.span(address.ty.text), "ptr"));
            edits.push(Edit::replace(cx.span(address.text), name));
        }
        Some(Repair::safe(SafeFix::ClusterAccess, "Go through a generic address", edits))
    }

    pub fn check<'a>(&mut self, cx: &mut Context<'a, '_>, site: Site<'_, 'a>) {
        if addresses(site.it).next().is_none()
            || !*self.is_unknown.get_or_insert_with(|| {
                Query::new("addrspacecast", [POINTER, Type::Ptr(0)]).never_works(cx.setup)
            })
        {
            return;
        }
        let message = format!(
            "{} does not know address space 7, and takes this address for a generic one",
            cx.setup.llvm()
        );
        let help = "Convert it with `cvta.shared::cluster` in inline asm.".to_owned();
        let finding = Finding::miscompiled(Code::Hazard, message).help(help);
        let repair = self.repair(cx, site.it);
        cx.report_at(site, finding.repair(repair));
    }
}
