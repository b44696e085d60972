//! Instructions of plain IR that this back end cannot lower, or lowers in its own way.

mod atomics;
mod interface;

pub use interface::check_definition;

use super::{
    Code, Edit, Safe,
    calls::{Judgement, Rewrite, Shape, judge_construct},
    context::{Cx, Setup},
    finding::Repair,
    flow::{Origin, Site},
    stack::Memory,
    syntax::hoisted,
};
use llvm_ir_parser::{
    Type,
    tree::{Instruction, Term},
};
use std::collections::HashMap;

/// The spaces that NVPTX gives a meaning. The survey let 10 and 11 stand for all others.
const SPACES: [u32; 8] = [0, 1, 3, 4, 5, 6, 7, 101];
const CLUSTER_SPACE: u32 = 7;

/// By the instruction's shape and its words.
#[derive(Default)]
pub struct Plain(HashMap<(Shape, String, Memory), Judgement>);

fn surveyed_space(space: u32, other: u32) -> u32 {
    if SPACES.contains(&space) { space } else { other }
}

fn pointer_space(it: &Instruction<'_>) -> Option<u32> {
    match it.operands.get(usize::from(it.opcode == "store"))?.ty.ty {
        Type::Ptr(space) => Some(space),
        _ => None,
    }
}

fn alignment(it: &Instruction<'_>) -> Option<u64> {
    it.word("align")?.argument?.parse().ok()
}

fn with_feature(setup: &Setup<'_, '_>, name: &str, what: &str) -> Judgement {
    let mut judgement = Judgement::new(setup);
    let finding = setup.feature(name, what, &mut judgement.found);
    judgement.add(finding);
    judgement
}

fn access(setup: &Setup<'_, '_>, it: &Instruction<'_>, space: u32) -> Judgement {
    let kind = if ["load", "store"].contains(&it.opcode) { it.opcode } else { "atomic" };
    let what = format!("`{}` in address space {space}", it.opcode);
    let mut judgement =
        with_feature(setup, &format!("{kind} {}", surveyed_space(space, 10)), &what);
    // LLVM's reason may name the space that stood in for this one.
    for finding in &mut judgement.found.findings {
        finding.message = finding.message.replace("\"10\"", &format!("\"{space}\""));
    }
    judgement
}

fn cast(setup: &Setup<'_, '_>, from: &Type, to: &Type) -> Option<Judgement> {
    let (&Type::Ptr(source), &Type::Ptr(destination)) = (from.scalar(), to.scalar()) else {
        return None;
    };
    let name = format!("cast {} {}", surveyed_space(source, 10), surveyed_space(destination, 11));
    let mut judgement =
        with_feature(setup, &name, &format!("a cast from address space {source} to {destination}"));
    let mut rewrite =
        Rewrite::new(Safe::ClusterCast, "Convert the address another way", Vec::new());
    let cvta = |opcode: &str| {
        format!("%result = call {to} asm \"{opcode}.u64 $0, $1;\", \"=l,l\"({from} %op0) nounwind")
    };
    match (source, destination) {
        (3, CLUSTER_SPACE) | (CLUSTER_SPACE, 3) => {
            _ = rewrite.convert("%op0", from, to, Some("%result"))
        }
        (0, CLUSTER_SPACE) => rewrite.lines.push(cvta("cvta.to.shared::cluster")),
        (CLUSTER_SPACE, 0) => rewrite.lines.push(cvta("cvta.shared::cluster")),
        _ => return Some(judgement),
    }
    let shape = Shape::new(String::new(), to.clone(), [from.clone()].into_iter());
    let is_due = judgement.found.findings.first().is_some_and(|one| one.code == Code::NoLowering);
    judgement.rewrite = (is_due && rewrite.passes(setup, &shape)).then_some(rewrite);
    Some(judgement)
}

fn judge(
    setup: &Setup<'_, '_>,
    it: &Instruction<'_>,
    shape: &Shape,
    memory: Memory,
) -> Option<Judgement> {
    let (first, result) = (shape.operands.first().map(|one| &one.0), &shape.result);
    let wide = |ty: &Type| match ty.scalar() {
        Type::Int(65..=128) => Some("i128"),
        Type::Int(129..) => Some("i256"),
        _ => None,
    };
    let what = |ty: &Type| format!("`{}` on `{ty}`", it.opcode);
    let is_variable = || {
        shape.operands.last().is_some_and(|one| matches!(one.1, Origin::Computed | Origin::Runtime))
    };
    Some(match it.opcode {
        "load" | "store" | "atomicrmw" | "cmpxchg" if !matches!(pointer_space(it)?, 0 | 1 | 3) => {
            let space = pointer_space(it)?;
            let access = access(setup, it, space);
            let is_atomic = !it.attributes.is_empty();
            if is_atomic && (space == atomics::LOCAL_SPACE || access.found.findings.is_empty()) {
                atomics::judge(setup, it, shape, memory)
            } else {
                access
            }
        }
        "load" | "store" | "atomicrmw" | "cmpxchg" | "fence" => {
            atomics::judge(setup, it, shape, memory)
        }
        "addrspacecast" => cast(setup, first?, result)?,
        "udiv" | "sdiv" | "urem" | "srem" if is_variable() => {
            with_feature(setup, &format!("divide {}", wide(result)?), &what(result))
        }
        _ if is_unusual(it)
            && it.operands.iter().any(|one| matches!(one.value, Term::Local(_))) =>
        {
            let other = [first?, result].into_iter().find(|ty| matches!(ty, Type::Other(_)));
            let (name, what) = match (other, it.opcode, first?.scalar(), result.scalar()) {
                (Some(ty), ..) => (format!("arithmetic {ty}"), what(ty)),
                (_, opcode, from, to) if it.ty.is_some() => {
                    let opcode = opcode.replace("ui", "si");
                    (
                        format!("{opcode} {from} {to}"),
                        format!("`{}` from `{from}` to `{to}`", it.opcode),
                    )
                }
                _ if result == result.scalar() => ("arithmetic bfloat".into(), what(result)),
                _ => ("arithmetic <2 x bfloat>".into(), what(result)),
            };
            with_feature(setup, &name, &what)
        }
        "fptosi" | "fptoui" if is_variable() => {
            with_feature(setup, &format!("convert {}", wide(result)?), &what(result))
        }
        "sitofp" | "uitofp" if is_variable() => {
            with_feature(setup, &format!("convert {}", wide(first?)?), &what(first?))
        }
        "fdiv" | "frem" => {
            let choices = vec![shape.fast_math.0, if shape.fast_math.1 { "on" } else { "off" }];
            judge_construct(
                setup,
                &format!("ir.{}", it.opcode),
                (vec![result.clone()], choices),
                (&what(result), shape),
                |at| at,
            )
        }
        "indirectbr" | "invoke" => {
            with_feature(setup, &format!("instruction {}", it.opcode), &format!("`{}`", it.opcode))
        }
        _ => return None,
    })
}

/// Arithmetic on a floating-point type that not every release has instructions for.
fn is_unusual(it: &Instruction<'_>) -> bool {
    let is_float_operation = match it.opcode {
        "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "fpext" | "fptrunc" => true,
        "fptosi" | "fptoui" | "sitofp" | "uitofp" | "shufflevector" => true,
        "fcmp" => it.operands.first().is_some_and(|one| matches!(one.ty.ty, Type::Other(_))),
        _ => false,
    };
    let mut types = it.operands.first().map(|one| &one.ty).into_iter().chain(&it.ty);
    is_float_operation && types.any(|one| matches!(one.ty.scalar(), Type::BFloat | Type::Other(_)))
}

fn is_of_interest(it: &Instruction<'_>) -> bool {
    match it.opcode {
        "load" | "store" => {
            it.word("atomic").is_some() || !matches!(pointer_space(it), Some(0 | 1 | 3))
        }
        "atomicrmw" | "cmpxchg" | "fence" | "addrspacecast" | "indirectbr" | "invoke" => true,
        "udiv" | "sdiv" | "urem" | "srem" | "fdiv" | "frem" => true,
        "fptosi" | "fptoui" | "sitofp" | "uitofp" => true,
        _ => is_unusual(it),
    }
}

/// An `alloca` of a size that is known only at run time.
fn dynamic_alloca<'a>(cx: &mut Cx<'a, '_>, site: Site<'_, 'a>) -> Option<()> {
    let it = site.it;
    let origin = it.operands.first().map(|count| site.body.origin(count));
    // One of a fixed size outside the entry block is dynamic too, unless LLVM keeps it in registers.
    let is_certain = matches!(origin, Some(Origin::Runtime | Origin::Computed));
    (is_certain || !site.is_in_entry_block()).then_some(())?;
    let natural = it.ty.as_ref()?.ty.bits().map_or(8, |bits| bits.div_ceil(8).next_power_of_two());
    let bytes = alignment(it).unwrap_or(natural).min(16);
    let what = format!("a dynamic `alloca` with `align {bytes}`");
    let (name, mut aside) = (format!("dynamic alloca {bytes}"), Default::default());
    let found = if is_certain { &mut cx.found } else { &mut aside };
    let mut finding = cx.setup.feature(&name, &what, found)?;
    if finding.code == Code::PtxasRejects {
        let edit = match it.word("align") {
            Some(word) => Edit::replace(cx.span(word.text), "align 16"),
            None => match it.word("addrspace") {
                Some(word) => Edit::insert(cx.span(word.text).start, "align 16, "),
                None => Edit::insert(cx.span(it.core).end, ", align 16"),
            },
        };
        // An aggregate may need more by itself.
        let is_more = alignment(it).is_some() || it.ty.as_ref()?.ty.bits().is_some();
        let kind = Safe::AllocaAlignment.only_if(is_more && bytes < 16);
        finding = finding.repair(Repair::new(kind, "Write `align 16`", vec![edit]));
    }
    if !is_certain {
        finding.severity = crate::api::Severity::Warning;
        finding.help =
            Some("Outside the entry block, every `alloca` that stays in memory is dynamic.".into());
    }
    cx.report_at(site, finding).map(drop)
}

impl Plain {
    pub fn check<'a>(&mut self, cx: &mut Cx<'a, '_>, site: Site<'_, 'a>) {
        let it = site.it;
        if it.opcode == "alloca" {
            dynamic_alloca(cx, site);
        }
        interface::check_call(cx, site);
        for operand in it.operands.iter().filter(|one| matches!(one.value, Term::Expression(_))) {
            let mut fault = None;
            operand.walk(&mut |part| {
                if let Term::Expression(inner) = &part.value
                    && let ("addrspacecast", [from], Some(to)) =
                        (inner.opcode, &inner.operands[..], &inner.ty)
                    && !(matches!(from.ty.ty, Type::Ptr(1 | 3 | 4)) && to.ty == Type::Ptr(0))
                {
                    fault = fault
                        .take()
                        .or(cast(cx.setup, &from.ty.ty, &to.ty).filter(|one| one.found.fails()));
                }
            });
            if let Some(Judgement { mut found, rewrite, .. }) = fault {
                let edits = rewrite.and_then(|_| hoisted(cx, it, operand));
                let repair = edits.map(|edits| {
                    Repair::safe(Safe::Hoisting, "Make the cast an instruction", edits.into())
                });
                cx.report_at(
                    site,
                    found.findings.remove(0).at(cx.span(operand.text)).repair(repair),
                );
            }
        }
        let Some(shape) = is_of_interest(it).then(|| Shape::of_site(cx, site)).flatten() else {
            return;
        };
        let words: String = it
            .flags
            .iter()
            .chain(&it.attributes)
            .chain(&it.clauses)
            .flat_map(|word| [word.text, " "])
            .collect();
        let pointer = it.operands.get(usize::from(it.opcode == "store"));
        let pointer = pointer.filter(|_| !it.attributes.is_empty());
        let memory = pointer.map_or(Memory::Unknown, |pointer| site.body.memory(pointer));
        let key = (shape, words, memory);
        let is_first = !self.0.contains_key(&key);
        let judgement = self.0.entry(key).or_insert_with_key(|(shape, ..)| {
            judge(cx.setup, it, shape, memory).unwrap_or_default()
        });
        if let Some((at, rewrite)) =
            judgement.report(cx, site, it.core, is_first).zip(judgement.rewrite.as_ref())
        {
            cx.found.findings[at].repair = Some(rewrite.repair(cx, it).into());
        }
    }
}
