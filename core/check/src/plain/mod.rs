//! Instructions of plain IR that this back end cannot lower, or lowers in its own way.

mod atomics;
mod callee;
mod instructions;
mod interface;

use crate::{
    SafeFix,
    calls::{CallShape, Judgement, Rewrite, judge_construct},
    cluster,
    context::Context,
    finding::Repair,
    flow::{Body, Origin, Site},
    operations::{Query, QueryCache},
    setup::Setup,
    stack::Memory,
    syntax::hoisted,
};
use llvm_ir_parser::{
    Opcode, Type, Typed,
    tree::{Instruction, Operand, Term},
};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Code, Edit};
use std::collections::HashMap;

const CONSTANT_SPACE: u32 = 4;
const CLUSTER_SPACE: u32 = 7;

#[derive(Default)]
pub struct PlainChecker {
    /// By the instruction's shape and its words.
    shapes: HashMap<(CallShape, String, Memory), Judgement>,
    operations: QueryCache,
}

fn access(setup: &Setup<'_, '_>, it: &Instruction<'_>, space: u32) -> Judgement {
    let kind = if matches!(it.op, Opcode::Load | Opcode::Store) { it.op.name() } else { "atomic" };
    let what = format!("`{}` in address space {space}", it.opcode);
    Query::new(format!("{kind} in"), [Type::Ptr(space)]).judge(setup, &what)
}

fn cast(setup: &Setup<'_, '_>, from: &Type, to: &Type) -> Option<Judgement> {
    let (&Type::Ptr(source), &Type::Ptr(destination)) = (from.scalar(), to.scalar()) else {
        return None;
    };
    let what = format!("a cast from address space {source} to {destination}");
    let mut judgement = Query::new("addrspacecast", [from.clone(), to.clone()]).judge(setup, &what);
    let mut rewrite = Rewrite::new(SafeFix::ClusterCast, "Convert the address another way");
    match (source, destination) {
        (3, CLUSTER_SPACE) | (CLUSTER_SPACE, 3) => {
            _ = rewrite.convert("%op0", from, to, Some("%result"))
        }
        (0, CLUSTER_SPACE) | (CLUSTER_SPACE, 0) => {
            rewrite.push(cluster::converted(Typed::local(from, "op0"), to), "%result")
        }
        _ => return Some(judgement),
    }
    let shape = CallShape::new(String::new(), to.clone(), [from.clone()].into_iter());
    let is_due = judgement.found.findings.first().is_some_and(|one| one.code == Code::NoLowering);
    judgement.rewrite = (is_due && rewrite.passes(setup, &shape)).then_some(rewrite);
    Some(judgement)
}

fn judge(
    setup: &Setup<'_, '_>,
    it: &Instruction<'_>,
    shape: &CallShape,
    memory: Memory,
) -> Option<Judgement> {
    let (first, result) = (shape.operands.first().map(|one| &one.0), &shape.result);
    Some(match it.op {
        op if op.is_access() && !matches!(it.pointer_space()?, 0 | 1 | 3) => {
            let space = it.pointer_space()?;
            let access = access(setup, it, space);
            let is_atomic = it.atomic().is_some();
            if is_atomic && (space == atomics::LOCAL_SPACE || access.found.findings.is_empty()) {
                atomics::judge(setup, it, shape, memory)
            } else {
                access
            }
        }
        op if op.is_access() || op == Opcode::Fence => atomics::judge(setup, it, shape, memory),
        Opcode::AddrSpaceCast => cast(setup, first?, result)?,
        // The constructs know which instructions it becomes. Whether it lowers is an operation's.
        Opcode::FDiv | Opcode::FRem => {
            let choices = vec![shape.fast_math.0, if shape.fast_math.1 { "on" } else { "off" }];
            let (name, what) =
                (format!("ir.{}", it.opcode), format!("`{}` on `{result}`", it.opcode));
            let pick = (vec![result.clone()], choices);
            let construct = judge_construct(setup, &name, pick, (&what, shape), |at| at);
            let mut judgement = Judgement::new(setup);
            judgement.found.instructions = construct.found.instructions;
            judgement
        }
        op @ (Opcode::IndirectBr | Opcode::Invoke) => {
            Judgement::of_feature(setup, FeatureName::Instruction(op.name()), &format!("`{op}`"))
        }
        _ => return None,
    })
}

/// Whether LLVM can see that a generic pointer is into constant memory, and so names that space.
fn is_into_constants<'a>(body: &Body<'a>, pointer: &'a Operand<'a>) -> bool {
    let mut types = body.function.derivation(&body.scope, pointer).map(|(_, base)| &base.ty.ty);
    types.find(|ty| **ty != Type::Ptr(0)) == Some(&Type::Ptr(CONSTANT_SPACE))
}

fn is_of_interest(it: &Instruction<'_>) -> bool {
    match it.op {
        Opcode::Load | Opcode::Store => {
            it.word("atomic").is_some() || !matches!(it.pointer_space(), Some(0 | 1 | 3))
        }
        Opcode::AtomicRmw | Opcode::CmpXchg | Opcode::Fence | Opcode::AddrSpaceCast => true,
        Opcode::IndirectBr | Opcode::Invoke | Opcode::FDiv | Opcode::FRem => true,
        _ => false,
    }
}

/// An `alloca` of a size that is known only at run time.
fn dynamic_alloca<'a>(cx: &mut Context<'a, '_>, site: Site<'_, 'a>) -> Option<()> {
    let it = site.it;
    let origin = it.operands.first().map(|count| site.body.origin(count));
    // One of a fixed size outside the entry block is dynamic too, unless LLVM keeps it in registers.
    let is_certain = matches!(origin, Some(Origin::Runtime | Origin::Computed));
    (is_certain || !site.is_in_entry_block()).then_some(())?;
    let natural = it.ty.as_ref()?.ty.bits().map_or(8, |bits| bits.div_ceil(8).next_power_of_two());
    let bytes = it.alignment().unwrap_or(natural).min(16);
    let what = format!("a dynamic `alloca` with `align {bytes}`");
    let mut aside = Default::default();
    let found = if is_certain { &mut cx.found } else { &mut aside };
    let mut finding =
        cx.setup.feature(FeatureName::DynamicAlloca(&bytes.to_string()), &what, found)?;
    if finding.code == Code::PtxasRejects {
        let edit = match it.word("align") {
            Some(word) => Edit::replace(cx.span(word.text), "align 16"),
            None => match it.word("addrspace") {
                Some(word) => Edit::insert(cx.span(word.text).start, "align 16, "),
                None => Edit::insert(cx.span(it.core).end, ", align 16"),
            },
        };
        // An aggregate may need more by itself.
        let is_more = it.alignment().is_some() || it.ty.as_ref()?.ty.bits().is_some();
        let kind = SafeFix::AllocaAlignment.only_if(is_more && bytes < 16);
        finding = finding.repair(Repair::new(kind, "Write `align 16`", vec![edit]));
    }
    if !is_certain {
        finding.severity = ptx_explorer_source::Severity::Warning;
        finding.help =
            Some("Outside the entry block, every `alloca` that stays in memory is dynamic.".into());
    }
    cx.report_at(site, finding).map(drop)
}

/// An array on the stack of a function that asks for a guard against overruns.
fn protected_array<'a>(cx: &mut Context<'a, '_>, site: Site<'_, 'a>) -> Option<()> {
    let Type::Array(length, element) = cx.module.resolve(&site.it.ty.as_ref()?.ty) else {
        return None;
    };
    let mut words = cx.module.expand(&site.body.function.attributes);
    let word = words.find(|word| ["ssp", "sspstrong"].contains(&word.name))?.name;
    let is_guarded = word == "sspstrong" || **element == Type::Int(8) && *length >= 8;
    (is_guarded && !site.body.stays_in_registers(site)).then_some(())?;
    let what = format!("an array on the stack of a function with `{word}`");
    let finding = cx.feature(FeatureName::ProtectedArray(word), &what)?;
    cx.report_at(site, finding).map(drop)
}

/// Reports the first `addrspacecast` in a constant expression that the release has a word on.
fn constant_cast<'a>(cx: &mut Context<'a, '_>, site: Site<'_, 'a>, operand: &'a Operand<'a>) {
    let mut fault = None;
    operand.walk(&mut |part| {
        if fault.is_none()
            && let Term::Expression(inner) = &part.value
            && let (Opcode::AddrSpaceCast, [from], Some(to)) =
                (inner.op, &inner.operands[..], &inner.ty)
            && !matches!((&from.ty.ty, &to.ty), (Type::Ptr(1 | 3 | 4), Type::Ptr(0)))
        {
            fault =
                cast(cx.setup, &from.ty.ty, &to.ty).filter(|one| !one.found.findings.is_empty());
        }
    });
    let Some(Judgement { mut found, rewrite, .. }) = fault else { return };
    if site.is_reachable() {
        cx.found.absorb(&found);
    }
    let mut finding = found.findings.remove(0).at(cx.span(operand.text));
    if rewrite.is_some()
        && let Some(edits) = hoisted(cx, site.it, operand)
    {
        let title = "Make the cast an instruction";
        finding = finding.repair(Repair::safe(SafeFix::Hoisting, title, edits.into()));
    }
    cx.report_at(site, finding);
}

impl PlainChecker {
    pub fn check_definition(&mut self, cx: &mut Context<'_, '_>, body: &Body<'_>) {
        interface::check_definition(cx, &mut self.operations, body);
    }

    /// By its opcode and its types. Only the first that fails is reported.
    fn check_operation<'a>(&mut self, cx: &mut Context<'a, '_>, site: Site<'_, 'a>) {
        interface::check_passed(cx, &mut self.operations, site);
        for query in instructions::queries(cx, site).into_iter().flatten() {
            if self.operations.report(cx, site, query, instructions::what) {
                return;
            }
        }
        instructions::check_constant_bitcast(cx, site);
    }

    pub fn check<'a>(&mut self, cx: &mut Context<'a, '_>, site: Site<'_, 'a>) {
        let it = site.it;
        if it.op == Opcode::Alloca {
            dynamic_alloca(cx, site);
            protected_array(cx, site);
        }
        callee::check(cx, site);
        if let (Opcode::Store, Some(0), [_, pointer]) =
            (it.op, it.pointer_space(), &it.operands[..])
            && it.word("volatile").is_none()
            && is_into_constants(site.body, pointer)
        {
            access(cx.setup, it, CONSTANT_SPACE).report(cx, site, it.core, true);
        }
        if site.is_reachable() {
            self.check_operation(cx, site);
        }
        for operand in it.operands.iter().filter(|one| matches!(one.value, Term::Expression(_))) {
            constant_cast(cx, site, operand);
        }
        if is_of_interest(it)
            && let Some(shape) = CallShape::of_site(cx, site)
        {
            self.check_shape(cx, site, shape);
        }
    }

    /// Equal instructions are judged once.
    fn check_shape<'a>(&mut self, cx: &mut Context<'a, '_>, site: Site<'_, 'a>, shape: CallShape) {
        let (it, is_atomic) = (site.it, site.it.atomic().is_some());
        let words = it.flags.iter().chain(&it.attributes).chain(&it.clauses);
        let words: String = words.flat_map(|word| [word.text, " "]).collect();
        let pointer = it.pointer().filter(|_| is_atomic);
        let memory = pointer.map_or(Memory::Unknown, |pointer| site.body.memory(pointer));
        let key = (shape, words, memory);
        let is_first = !self.shapes.contains_key(&key);
        let judgement = self.shapes.entry(key).or_insert_with_key(|(shape, ..)| {
            judge(cx.setup, it, shape, memory).unwrap_or_default()
        });
        if let Some(at) = judgement.report(cx, site, it.core, is_first)
            && let Some(rewrite) = &judgement.rewrite
        {
            cx.found.findings[at].repair = Some(rewrite.repair(cx, it).into());
        }
        // The constructs have an atomic only on the usual types.
        let is_open =
            judgement.found.findings.is_empty() && judgement.found.instructions.is_empty();
        if is_open
            && site.is_reachable()
            && is_atomic
            && matches!(it.pointer_space(), Some(0 | 1 | 3))
            && let Some(query) = instructions::atomic(it)
        {
            let what = |query: &Query| format!("`{}` on `{}`", query.name, query.types[0]);
            self.operations.report(cx, site, query, what);
        }
    }
}
