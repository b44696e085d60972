//! Flags, literals and constant expressions that this release cannot read.

use super::unread::Unreadables;
use crate::{SafeFix, context::Context};
use llvm_ir_parser::{
    Opcode, Type,
    tree::{Instruction, Metadata, Operand, Role, Term},
};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Edit, line_break};

/// Without one of these, an instruction is defined wherever it was, and gives a result that it might.
const PROMISES: [&str; 10] =
    ["nuw", "nsw", "nusw", "exact", "disjoint", "nneg", "samesign", "inbounds", "inrange", "fast"];

/// A `splat` of more lanes is not written out.
const MOST_LANES: u32 = 4096;

/// The instruction that a constant is an operand of.
#[derive(Clone, Copy)]
struct User<'i, 'a> {
    it: &'i Instruction<'a>,
    flushes: bool,
}

fn flags(cx: &Context<'_, '_>, it: &Instruction<'_>, unread: &mut Unreadables) {
    let is_of_struct = || cx.module.result_type(it).is_some_and(|ty| matches!(ty, Type::Struct(_)));
    for flag in &it.flags {
        let name = if flag.role() == Role::FastMath { "fast" } else { flag.name };
        let (feature, on) = match it.op {
            Opcode::Call | Opcode::Phi | Opcode::Select if name == "fast" && is_of_struct() => {
                (FeatureName::FlagCallFastStruct, "a struct".into())
            }
            Opcode::Call => continue,
            op => (FeatureName::Flag(op.name(), name), format!("`{op}`")),
        };
        let span = cx.span(flag.text);
        if cx.setup.is_unread(feature) {
            let edit = PROMISES.contains(&name).then(|| Edit::remove(cx.module.source, span));
            unread.add(feature, &format!("`{}` on {on}", flag.name), span, edit, SafeFix::Flag);
        }
    }
}

fn float(cx: &Context<'_, '_>, operand: &Operand<'_>, unread: &mut Unreadables) -> Option<()> {
    let ((_, is_exact), text) = (operand.float()?, operand.text);
    let (feature, what) = match text.trim_start_matches(['+', '-']) {
        bare if bare.starts_with("f0x") => {
            (FeatureName::SyntaxFloatBits, "a float written as `f0x…`")
        }
        bare if bare.starts_with(char::is_alphabetic) => {
            (FeatureName::SyntaxFloatSpecial, "a float written as `inf` or `nan`")
        }
        bare if bare.starts_with("0x") && bare.contains('.') => {
            (FeatureName::SyntaxFloatHexadecimal, "a float written as `0x1.8p3`")
        }
        _ if !is_exact => {
            (FeatureName::SyntaxFloatInexact, "a number that its type does not hold exactly")
        }
        _ => return None,
    };
    let span = cx.span(text);
    cx.setup.is_unread(feature).then_some(())?;
    let (spelling, is_certain) = operand.portable_float()?;
    let edit = Edit::replace(span, spelling);
    unread.add(feature, what, span, Some(edit), SafeFix::FloatLiteral.only_if(is_certain));
    Some(())
}

/// Whether an instruction can stand for `operand`. LLVM folds one that names no symbol as it reads
/// it, to a number that `user` may need, and with no regard to its function's flushing.
fn is_computable(User { it, flushes }: User<'_, '_>, operand: &Operand<'_>) -> bool {
    let (mut names_symbol, mut has_floats) = (false, false);
    operand.walk(&mut |part| {
        names_symbol |= matches!(part.value, Term::Global(_));
        has_floats |= part.ty.ty.scalar().is_float();
    });
    let takes_numbers = match it.op {
        Opcode::Call => it.called().is_none() || it.calls_intrinsic(),
        Opcode::Switch | Opcode::ShuffleVector | Opcode::GetElementPtr | Opcode::Alloca => true,
        _ => false,
    };
    names_symbol || !(takes_numbers || flushes && has_floats)
}

/// Edits that compute a constant expression, which is an operand of `user`, in an instruction.
pub fn hoisted(
    cx: &mut Context<'_, '_>,
    user: &Instruction<'_>,
    operand: &Operand<'_>,
) -> Option<[Edit; 2]> {
    let Term::Expression(it) = &operand.value else { return None };
    (user.op != Opcode::Phi && !user.op.is_debug_record()).then_some(())?;
    let typed = |one: &Operand<'_>| format!("{} {}", one.ty.text, one.text);
    let is_pair = !matches!(it.op, Opcode::GetElementPtr | Opcode::ExtractElement);
    let operands = match (&it.operands[..], &it.ty) {
        (all, Some(element)) if it.op == Opcode::GetElementPtr => {
            format!("{}, {}", element.text, all.iter().map(typed).collect::<Vec<_>>().join(", "))
        }
        ([one], Some(to)) => format!("{} to {}", typed(one), to.text),
        ([first, second], _) if is_pair => format!("{}, {}", typed(first), second.text),
        (all, _) => all.iter().map(typed).collect::<Vec<_>>().join(", "),
    };
    let flags = it.flags.iter().filter(|flag| flag.name != "inrange");
    let flags: String = flags.flat_map(|flag| [flag.text, " "]).collect();
    let (name, at) = (format!("%{}", cx.fresh_stem()), cx.span(user.text).start);
    let line =
        format!("{name} = {} {flags}{operands}{}", it.opcode, line_break(cx.module.source, at));
    Some([Edit::insert(at, line), Edit::replace(cx.span(operand.text), name)])
}

fn operand(
    cx: &mut Context<'_, '_>,
    user: Option<User<'_, '_>>,
    whole: &Operand<'_>,
    unread: &mut Unreadables,
) {
    let mut is_hoisted = false;
    whole.walk(&mut |part| match (&part.value, &part.ty.ty) {
        (Term::Float, _) => _ = float(cx, part, unread),
        (Term::Splat(lane), Type::Vector(lanes, _))
            if cx.setup.is_unread(FeatureName::SyntaxSplat) =>
        {
            let (span, lane) = (cx.span(part.text), format!("{} {}", lane.ty.text, lane.text));
            let spelt = (*lanes <= MOST_LANES)
                .then(|| format!("<{}>", vec![lane; *lanes as usize].join(", ")));
            let edit = spelt.map(|text| Edit::replace(span, text));
            unread.add(FeatureName::SyntaxSplat, "`splat`", span, edit, SafeFix::Splat);
        }
        (Term::Expression(it), _) => {
            flags(cx, it, unread);
            let feature = FeatureName::Constant(it.op.name());
            if cx.setup.is_unread(feature) {
                let user = user.filter(|_| !std::mem::replace(&mut is_hoisted, true));
                let (line, name) =
                    user.and_then(|user| hoisted(cx, user.it, whole)).map(<(_, _)>::from).unzip();
                let what = format!("`{}` as a constant expression", it.opcode);
                let kind =
                    SafeFix::Hoisting.only_if(user.is_some_and(|user| is_computable(user, whole)));
                let repair = unread.add(feature, &what, cx.span(it.opcode), line, kind);
                repair.into_iter().for_each(|repair| repair.edits.extend(name.clone()));
            }
        }
        _ => {}
    });
}

pub fn check(cx: &mut Context<'_, '_>, unread: &mut Unreadables) {
    let module = cx.module;
    for value in module.globals.iter().flat_map(|global| &global.value) {
        operand(cx, None, value, unread);
    }
    for field in module.metadata.iter().flat_map(|definition| &definition.node.fields) {
        if let Metadata::Value(value) = &field.value {
            operand(cx, None, value, unread);
        }
    }
    let users = module.functions.iter().flat_map(|function| {
        let flushes = super::flushes(module, function);
        function.instructions().map(move |it| User { it, flushes })
    });
    for user in users {
        let it = user.it;
        flags(cx, it, unread);
        it.operands.iter().for_each(|one| operand(cx, Some(user), one, unread));
        if it.op == Opcode::PtrToAddr && cx.setup.is_unread(FeatureName::InstructionPtrtoaddr) {
            let (feature, span) = (FeatureName::InstructionPtrtoaddr, cx.span(it.opcode));
            let edit = Some(Edit::replace(span, "ptrtoint"));
            unread.add(feature, "`ptrtoaddr`", span, edit, SafeFix::PtrToAddr);
        }
    }
}
