//! Says which surveyed operation an instruction is.

use crate::{
    context::Context,
    finding::Finding,
    flow::Site,
    operations::{Query, is_aggregate},
};
use llvm_ir_parser::{
    Opcode, Type,
    tree::{Definition, Instruction, Operand},
};
use ptx_explorer_catalog::operands::Source;
use ptx_explorer_measured::FeatureName;

/// No access is wider, so more alignment changes nothing.
const WIDEST_ACCESS: u64 = 32;

fn access(cx: &Context<'_, '_>, it: &Instruction<'_>, ty: &Type) -> Query {
    let bytes = |ty: &Type| ty.bits().unwrap_or(64).div_ceil(8).min(WIDEST_ACCESS);
    let is_invariant = it.attachments.iter().any(|one| one.kind == "!invariant.load")
        && it.operands.first().is_some_and(|one| one.ty.ty == Type::Ptr(1));
    let kind = match it.alignment() {
        Some(1) if is_aggregate(cx.module, ty) => "unaligned",
        _ if is_aggregate(cx.module, ty) => "aligned",
        Some(given) if given < bytes(ty.scalar()) => "unaligned",
        Some(given) if given < bytes(ty) => "by-lane",
        _ if is_invariant && it.op == Opcode::Load => "invariant",
        _ => "aligned",
    };
    Query::new(format!("{} {kind}", it.opcode), [ty.clone()])
}

/// A pair that was not tried is judged as a cast to an integer, and one from it.
fn bitcast(cx: &Context<'_, '_>, from: &Type, to: &Type) -> Vec<Query> {
    let pair = Query::new("bitcast", [from.clone(), to.clone()]);
    match from.scalar() {
        Type::Ptr(_) => Vec::new(),
        _ if from == to => Vec::new(),
        _ if pair.is_listed(cx.setup) => vec![pair],
        _ => vec![
            Query::new("bitcast to integer", [from.clone()]),
            Query::new("bitcast from integer", [to.clone()]),
        ],
    }
}

/// Some releases cannot select a constant of one 16-bit float as the other, unless its use absorbs it.
pub fn check_constant_bitcast<'a>(cx: &mut Context<'a, '_>, site: Site<'_, 'a>) -> Option<()> {
    let it = site.it;
    let from = it.operands.first().filter(|_| it.op == Opcode::BitCast)?;
    let lanes = (from.ty.ty.scalar(), it.ty.as_ref()?.ty.scalar());
    let is_between = matches!(lanes, (Type::Half, Type::BFloat) | (Type::BFloat, Type::Half));
    (is_between && Source::of(from).is_constant()).then_some(())?;
    let probe = if *lanes.1 == Type::Half {
        FeatureName::ConstantBitcastToHalf
    } else {
        FeatureName::ConstantBitcastToBfloat
    };
    let what = format!("a `bitcast` of a constant `{}` to `{}`", lanes.0, lanes.1);
    let failure = cx.setup.feature(probe, &what, &mut Default::default())?;
    let finding = failure.doubted("whether it folds this one away was not measured");
    cx.report_at(site, Finding { help: None, ..finding }).map(drop)
}

/// Calls, atomics and `addrspacecast` are judged elsewhere. Gives `None` for an
/// instruction that is malformed.
pub fn queries<'a>(cx: &Context<'a, '_>, site: Site<'_, 'a>) -> Option<Vec<Query>> {
    let (it, opcode) = (site.it, site.it.op);
    let operand = |at: usize| Some(it.operands.get(at)?.ty.ty.clone());
    let own = || Some(it.ty.as_ref()?.ty.clone());
    let mut queries = vec![match opcode {
        Opcode::Unreadable | Opcode::Call | Opcode::Invoke | Opcode::LandingPad => return None,
        Opcode::Resume | Opcode::IndirectBr | Opcode::Br | Opcode::Ret => return None,
        Opcode::AddrSpaceCast | Opcode::AtomicRmw | Opcode::CmpXchg | Opcode::Fence => return None,
        _ if opcode.is_debug_record() || it.word("atomic").is_some() => return None,
        Opcode::Load => access(cx, it, &own()?),
        Opcode::Store => access(cx, it, &operand(0)?),
        Opcode::ICmp | Opcode::FCmp => {
            Query::new(format!("{opcode} {}", it.flags.last()?.name), [operand(0)?])
        }
        Opcode::Select if operand(0)? == Type::Int(1) => Query::new(opcode.name(), [operand(1)?]),
        Opcode::Select => Query::new("select lanes", [operand(1)?]),
        Opcode::ExtractElement | Opcode::InsertElement => {
            let is_fixed = Source::of(it.operands.last()?).is_constant();
            let index = match site.body.scope.definition(it.operands.first()?) {
                _ if is_fixed => "constant",
                Some(Definition::Parameter(_)) if opcode == Opcode::ExtractElement => "parameter",
                _ => "variable",
            };
            let query = Query::new(format!("{opcode} {index}"), [operand(0)?]);
            Query { is_exact: index == "parameter", ..query }
        }
        Opcode::ExtractValue => Query::new(opcode.name(), [cx.module.result_type(it)?]),
        Opcode::InsertValue => Query::new(opcode.name(), [operand(1)?]),
        Opcode::Alloca if site.body.stays_in_registers(site) => return None,
        Opcode::Alloca => {
            let placed = Query::new("alloca in", [cx.module.result_type(it)?]);
            return Some(vec![placed, Query::new(opcode.name(), [own()?])]);
        }
        Opcode::VaArg => Query::new(opcode.name(), [own()?]),
        Opcode::Phi => {
            let mut sources = it.operands.iter().step_by(2).map(Source::of);
            let constant = sources.find(|&one| one.is_constant() && one != Source::Undefined);
            return Some(vec![Query::new(opcode.name(), [own()?]).with(Vec::from_iter(constant))]);
        }
        Opcode::GetElementPtr => {
            let indices = it.operands.iter().skip(1).filter(|one| one.integer().is_none());
            let query = |index: &Operand<'_>| {
                Query::new(opcode.name(), [index.ty.ty.clone()]).with(vec![Source::of(index)])
            };
            return Some(indices.map(query).collect());
        }
        _ => Query::new(opcode.name(), operand(0).into_iter().chain(own()).collect::<Vec<_>>()),
    }];
    match opcode {
        Opcode::BitCast => queries = bitcast(cx, &operand(0)?, &own()?),
        Opcode::ShuffleVector => {
            let result = cx.module.result_type(it).filter(|ty| Some(ty) != operand(0).as_ref());
            queries.extend(result.map(|ty| Query::new(opcode.name(), [ty])));
        }
        _ => {}
    }
    let sources = Source::of_each(&it.operands[..it.operands.len().min(3)]);
    for query in &mut queries {
        (query.sources, query.flushes) = (sources.clone(), site.body.flushes);
    }
    Some(queries)
}

/// Its name in a sentence.
pub fn what(query: &Query) -> String {
    let words = if query.name.contains("cmp ") { 2 } else { 1 };
    let opcode = query.name.split(' ').take(words).collect::<Vec<_>>().join(" ");
    match &query.types[..] {
        [from, to] => format!("`{opcode}` from `{from}` to `{to}`"),
        [Type::Ptr(space)] if query.name == "alloca in" => {
            format!("`alloca` in address space {space}")
        }
        [ty] => format!("`{opcode}` on `{ty}`"),
        _ => format!("`{opcode}`"),
    }
}

/// The type of an atomic, whatever its ordering and its scope.
pub fn atomic(it: &Instruction<'_>) -> Option<Query> {
    let name = match it.op {
        Opcode::AtomicRmw => format!("atomicrmw {}", it.atomic()?.operation_name),
        Opcode::Load | Opcode::Store => format!("{} atomic", it.op),
        op => op.to_string(),
    };
    Some(Query::new(name, [it.accessed_type()?.ty.clone()]))
}
