//! Finds IR for this release that does what a call does in another: an intrinsic, plain IR, or else
//! inline asm.

use super::{
    CallShape, Rewrite,
    rewrite::RESULT,
    shape::pick_of,
    upgrades::{backwards, forwards, measured},
};
use crate::{SafeFix, callees::lookup, flow::Origin, setup::Setup};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::{
    answer::{Pick, Question, Status, denormals_operand},
    asm::Style,
    target::{PtxChoice, Target},
};
use ptx_explorer_measured::{Cell, Intrinsic, OverloadKind, Release, Upgrade};
use ptx_explorer_ptx::InstructionName;

/// A call of this release's intrinsic of the same name, with each value converted to its type.
pub fn adapted(release: &Release, shape: &CallShape) -> Option<Rewrite> {
    let wanted = CallShape::of_intrinsic(&shape.nearest(&lookup(release, &shape.name)?.signature)?);
    (wanted.operands.len() == shape.operands.len()).then_some(())?;
    let mut rewrite = Rewrite::new(SafeFix::Recast, "Convert the values to the intrinsic's types");
    let pairs = shape.operand_types().zip(wanted.operand_types()).enumerate();
    let arguments = pairs.map(|(at, (from, to))| match shape.operands[at].1 {
        Origin::Integer(_) if matches!(to, Type::Int(2..)) && !matches!(from, Type::Int(1)) => {
            Some(format!("%op{at}"))
        }
        _ => rewrite.convert(&format!("%op{at}"), from, to, None),
    });
    let arguments: Vec<String> = arguments.collect::<Option<_>>()?;
    rewrite.call(&wanted, &arguments, if wanted.result == shape.result { RESULT } else { "%new" });
    rewrite.convert("%new", &wanted.result, &shape.result, Some(RESULT))?;
    Some(rewrite)
}

/// The PTX that `holder` makes of a pick. `operands` gives the instruction's operand for each of
/// the intrinsic's.
fn as_inline_asm(
    setup: &Setup<'_, '_>,
    (holder, intrinsic): (&Release, &Intrinsic),
    (pick, shape): (&Pick, &CallShape),
    operand: impl Fn(usize) -> usize,
) -> Option<Rewrite> {
    let cell = setup.cell?;
    let target = Target::nearest(holder, cell.sm, PtxChoice::Version(cell.ptx)).ok()?;
    // An address of 64 bits is right whatever the size of pointers, but one that is loaded is not.
    let is_short = |space| setup.release.targets.short_spaces.contains(space);
    let short_ptr = setup.short_ptr && matches!(&shape.result, Type::Ptr(space) if is_short(space));
    let question =
        Question::new(holder, intrinsic, target, &Pick { short_ptr, ..pick.clone() }).ok()?;
    let is_within =
        |there: Cell| there.sm == cell.sm && there.ptx <= cell.ptx && question.works_on(there);
    (question.answer().problems.is_empty() && target.cell().is_some_and(is_within)).then_some(())?;
    let style = Style { typed_pointers: false, ..Style::new(setup.release.major()) };
    let asm = question.inline_asm(&style, |at| format!("%op{}", operand(at)))?;
    let kind =
        if intrinsic.is_construct() { SafeFix::ConstructAsAsm } else { SafeFix::IntrinsicAsAsm };
    Some(Rewrite { lines: asm.lines(), ..Rewrite::new(kind, "Write inline asm") })
}

/// Of those that pass their trial, the first that is safe, or else the first.
fn best(
    setup: &Setup<'_, '_>,
    shape: &CallShape,
    candidates: impl Iterator<Item = Rewrite>,
) -> Option<Rewrite> {
    let mut guess = None;
    for rewrite in candidates.filter(|rewrite| rewrite.passes(setup, shape)) {
        if rewrite.kind.is_some() {
            return Some(rewrite);
        }
        guess.get_or_insert(rewrite);
    }
    guess
}

/// `pick` for a function that treats subnormals as the one round `shape` does. `None` where that may
/// matter and was not measured.
pub fn with_denormals(construct: &Intrinsic, pick: &Pick, shape: &CallShape) -> Option<Pick> {
    let mut pick = pick.clone();
    if let Some(at) = denormals_operand(construct) {
        pick.args.push((at.to_string(), if shape.flushes { "flush" } else { "ieee" }.into()));
        return Some(pick);
    }
    let takes_floats = || construct.signature.overloads.contains(&OverloadKind::AnyFloat);
    (!shape.flushes || !takes_floats()).then_some(pick)
}

/// Inline asm with the PTX that another release makes of the construct `name`.
pub fn port_construct(
    setup: &Setup<'_, '_>,
    name: &str,
    pick: &Pick,
    shape: &CallShape,
    operand: fn(usize) -> usize,
) -> Option<Rewrite> {
    let cell = setup.cell?;
    // Older releases drop more of an atomic's ordering and scope.
    let is_atomic = name.contains("atomic") || name.ends_with("cmpxchg");
    let nearest = if is_atomic { u32::MAX } else { setup.release.major() };
    let candidates = setup.releases.around(nearest).filter_map(|holder| {
        let construct = holder.intrinsic(name)?;
        let exact = with_denormals(construct, pick, shape);
        let pick = exact.as_ref().unwrap_or(pick);
        // Another target's instructions may not be this one's.
        let target =
            Target::resolve(holder, Some(cell.sm), Some(PtxChoice::Version(cell.ptx))).ok()?;
        let question = Question::new(holder, construct, target, pick).ok()?;
        (question.answer().status == Status::Lowers).then_some(())?;
        let rewrite = as_inline_asm(setup, (holder, construct), (pick, shape), operand)?;
        let drops_ordering = is_atomic && question.is_idle(0);
        // Before there were clusters, LLVM writes the block's scope for theirs.
        let has_block_scope =
            || question.answer().template.instruction_names().any(|one| one.has("cta"));
        let narrows = pick.args.iter().any(|(_, value)| value == "cluster") && has_block_scope();
        Some(if exact.is_none() || drops_ordering || narrows { rewrite.guess() } else { rewrite })
    });
    best(setup, shape, candidates)
}

/// Whether `upgrade` is an atomic for the whole system, and this release makes a narrower one of
/// `rewrite`.
fn loses_scope(
    setup: &Setup<'_, '_>,
    upgrade: &Upgrade,
    rewrite: &Rewrite,
    shape: &CallShape,
) -> bool {
    let is_wide = |opcode: &str| {
        let name = InstructionName::new(opcode);
        name.opcode == ptx_explorer_ptx::Opcode::Atom && name.has("sys")
    };
    let keeps = || {
        let instructions = rewrite.trial(setup, shape).instructions;
        instructions.values().flatten().any(|opcode| is_wide(opcode))
    };
    // No other device reaches shared memory.
    matches!(shape.operand_types().next(), Some(Type::Ptr(0 | 1)))
        && upgrade.read.ptx().is_some_and(|ptx| ptx.opcodes().any(is_wide))
        && !keeps()
}

pub fn port(setup: &Setup<'_, '_>, shape: &CallShape) -> Option<Rewrite> {
    if setup.is_trial {
        return None;
    }
    let others = || setup.releases.around(setup.release.major());
    let holders = || others().filter_map(|other| Some((other, shape.resolve(other)?)));
    let upgraded = others().filter_map(|other| {
        let upgrade = measured(other, shape)?;
        let rewrite = forwards(upgrade, shape)?;
        Some(if loses_scope(setup, upgrade, &rewrite, shape) { rewrite.guess() } else { rewrite })
    });
    let downgraded = others().flat_map(|other| backwards(other, shape));
    let is_recast = |rewrite: &Rewrite| {
        rewrite.lines.iter().all(|line| line.contains("bitcast") || line.contains("call "))
    };
    let recast = holders().take(1).filter_map(|_| adapted(setup.release, shape).filter(is_recast));
    let asm = holders().filter_map(|(holder, (intrinsic, call))| {
        let pick = pick_of(intrinsic, &call.overloads, shape)?;
        as_inline_asm(setup, (holder, intrinsic), (&pick, shape), |at| at)
    });
    best(setup, shape, upgraded.chain(downgraded).chain(recast).chain(asm))
}
