//! Measured auto-upgrades as rewrites: forwards from an old call, and backwards from a new one.

use super::{
    CallShape, Rewrite,
    rewrite::{RESULT, operand_position, with_locals},
};
use crate::{
    SafeFix,
    callees::{lookup, stems},
    flow::Origin,
};
use llvm_ir_parser::{
    Function, Opcode, Span, Token, Type, parse, tokens,
    tree::{Instruction, Name},
};
use ptx_explorer_catalog::names;
use ptx_explorer_measured::{PREFIX, Reading, Release, Snippet, Upgrade};
use ptx_explorer_source::{Edit, apply_edits};

/// Lines in a form that the parser reads.
fn as_function(lines: &[String]) -> String {
    let mut function = Function::new("f", Type::Void);
    function.extend(lines);
    function.to_string()
}

/// An operand that the survey gave as a number keeps it.
fn shape_of(snippet: &Snippet) -> Option<CallShape> {
    let text = as_function(snippet.body.get(..1)?);
    let (module, _) = parse(&text);
    let call = module.functions.first()?.instructions().next()?;
    let mut shape = CallShape::of_call(&module, call)?;
    for ((_, origin), operand) in shape.operands.iter_mut().zip(&call.operands) {
        *origin = operand.integer().map_or(*origin, Origin::Integer);
    }
    Some(shape)
}

/// The title of a rewrite of `shape` that calls `callee`.
fn calling(callee: &str, shape: &CallShape) -> String {
    if callee == shape.name {
        "Use this release's signature".into()
    } else {
        format!("Call `{callee}`")
    }
}

/// Whether `name` is the upgrade's, with any overload suffixes.
fn is_named(upgrade: &Upgrade, name: &str) -> bool {
    let Some(rest) = name.strip_prefix(PREFIX).and_then(|name| name.strip_prefix(&upgrade.name))
    else {
        return false;
    };
    let is_overloaded =
        || upgrade.call.callees().any(|callee| callee.len() > PREFIX.len() + upgrade.name.len());
    rest.is_empty() || rest.starts_with('.') && is_overloaded()
}

/// The upgrades of a call of `name`, whatever its types.
pub fn named<'r>(release: &'r Release, name: &str) -> impl Iterator<Item = &'r Upgrade> {
    let first_word = stems(names::short(name)).last().unwrap_or_default();
    let alike = release.upgrades.mentioning(&format!("{PREFIX}{first_word}"));
    alike.into_iter().filter(move |upgrade| is_named(upgrade, name))
}

/// What `release` was seen to do with a call of this name and these types, or else with the most
/// alike of its overloads.
pub fn measured<'r>(release: &'r Release, shape: &CallShape) -> Option<&'r Upgrade> {
    let distance = |upgrade: &'r Upgrade| {
        let one =
            shape_of(&upgrade.call).filter(|one| one.operands.len() == shape.operands.len())?;
        let is_overloaded = one.name.len() > PREFIX.len() + upgrade.name.len();
        let (mut spaces, mut values) = (0, 0);
        let pairs =
            one.operand_types().zip(shape.operand_types()).chain([(&one.result, &shape.result)]);
        for (at, (was, is)) in pairs.enumerate().filter(|(_, (was, is))| was != is) {
            let is_kin = match (was, is.scalar()) {
                // Only a load is given an alignment, and only that takes a vector of integers.
                (Type::Int(_), Type::Int(_)) => {
                    is == is.scalar() || one.operands.len() > upgrade.call.operands.len()
                }
                _ => was.is_float() && is.scalar().is_float(),
            };
            match (was, is) {
                _ if !is_overloaded => return None,
                (Type::Ptr(_), Type::Ptr(_)) if at < one.operands.len() => spaces += 1,
                _ if is_kin && (was, is) == (&one.result, &shape.result) => values += 1,
                _ => return None,
            }
        }
        Some(((spaces, values), upgrade))
    };
    named(release, &shape.name).filter_map(distance).min_by_key(|one| one.0).map(|one| one.1)
}

/// The line for values of the call's type. The only number that the survey gives an overloaded
/// call is its alignment.
fn retyped(line: &str, old: &CallShape, shape: &CallShape) -> Option<String> {
    let mut pairs = old.operands.iter().zip(&shape.operands);
    let alignment = match pairs.find(|(was, _)| matches!(was.1, Origin::Integer(_))) {
        Some((_, (_, Origin::Integer(given)))) => u64::try_from(*given).ok()?,
        Some(_) => return None,
        None if old.result == shape.result => return Some(line.into()),
        None => shape.result.bits()? / 8,
    };
    let (was, mut previous) = (old.result.to_string(), "");
    let edit = |token: Token<'_>| {
        let new = match (previous == "align", token.text == was && old.result != shape.result) {
            (true, _) => Some(alignment.to_string()),
            (_, is_value) => is_value.then(|| shape.result.to_string()),
        };
        previous = &line[Span::of(line, token.text).range()];
        Some(Edit::replace(Span::of(line, token.text), new?))
    };
    Some(apply_edits(line, &tokens(line).filter_map(edit).collect::<Vec<_>>()))
}

pub fn forwards(upgrade: &Upgrade, shape: &CallShape) -> Option<Rewrite> {
    let (Reading::Becomes(ir), old) = (&upgrade.reading, shape_of(&upgrade.call)?) else {
        return None;
    };
    // The declarations would be those of another overload.
    (old.result == shape.result || ir.declarations.is_empty()).then_some(())?;
    let (last, body) = ir.body.split_last()?;
    let returned = last.rsplit(' ').next().filter(|value| value.starts_with('%'));
    let line = |line: &String| {
        let operands = ir.operands.iter().zip(shape.operand_types()).enumerate();
        let line = operands.fold(line.clone(), |line, (at, (was, is))| {
            line.replace(&format!("{was} %op{at},"), &format!("{is} %op{at},"))
                .replace(&format!("{was} %op{at} "), &format!("{is} %op{at} "))
        });
        Some(with_locals(&retyped(&line, &old, shape)?, |local| match local {
            _ if Some(local) == returned => RESULT.into(),
            RESULT => "%call".into(),
            other => other.into(),
        }))
    };
    let title = match ir.callees().next() {
        Some(callee) => calling(callee, shape),
        None => "Write plain IR".into(),
    };
    Some(Rewrite {
        declarations: ir.declarations.clone(),
        lines: body.iter().map(line).collect::<Option<_>>()?,
        ..Rewrite::new(SafeFix::Upgrade, title)
    })
}

/// The old call that `upgrade` turns into this very call, but for conversions of its values.
fn inverted(upgrade: &Upgrade, ir: &Snippet, shape: &CallShape) -> Option<Rewrite> {
    let text = as_function(&ir.body);
    let (module, _) = parse(&text);
    let all: Vec<&Instruction<'_>> = module.functions.first()?.instructions().collect();
    let is_conversion = |it: &Instruction<'_>| {
        matches!(
            it.op,
            Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::ICmp | Opcode::ZExt | Opcode::Ret
        )
    };
    let mut others = all.iter().filter(|it| !is_conversion(it));
    let new = others.next().filter(|_| others.next().is_none())?;
    CallShape::of_call(&module, new).filter(|one| one.has_types_of(shape))?;

    let old =
        shape_of(&upgrade.call).filter(|old| old.operands.len() == upgrade.call.operands.len())?;
    let mut rewrite = Rewrite::new(SafeFix::Downgrade, calling(&old.name, shape));
    let mut sources: Vec<Option<usize>> = vec![None; old.operands.len()];
    for (at, argument) in new.operands.iter().enumerate() {
        let conversion = all.iter().find(|it| it.result == Some(Name(argument.text)));
        let value = conversion.and_then(|it| it.operands.first()).unwrap_or(argument);
        match operand_position(value.text) {
            // Nothing here shows that two operands are one value.
            Some(position) if sources.get_mut(position)?.replace(at).is_some() => return None,
            Some(_) => {}
            None => (shape.operands[at].1 == Origin::Integer(argument.integer()?)).then_some(())?,
        }
    }
    let mut arguments = Vec::new();
    for (source, to) in sources.into_iter().zip(old.operand_types()) {
        let at = source?;
        arguments.push(rewrite.convert(&format!("%op{at}"), &shape.operands[at].0, to, None)?);
    }
    rewrite.call(&old, &arguments, if old.result == shape.result { RESULT } else { "%old" });
    rewrite.convert("%old", &old.result, &shape.result, Some(RESULT))?;
    Some(rewrite)
}

pub fn backwards(release: &Release, shape: &CallShape) -> impl Iterator<Item = Rewrite> {
    let own = lookup(release, &shape.name).map(|one| one.name());
    let is_callee = move |callee: &str| {
        callee == shape.name
            || own.is_some() && names::find(release, callee).map(|(one, _)| one.name()) == own
    };
    // The one with the fewest operands says it most plainly.
    let mut upgrades = release.upgrades.mentioning(own.unwrap_or(&shape.name));
    upgrades.sort_by_key(|upgrade| upgrade.call.operands.len());
    upgrades.into_iter().filter_map(move |upgrade| match &upgrade.reading {
        Reading::Becomes(ir) if ir.callees().any(is_callee) => inverted(upgrade, ir, shape),
        _ => None,
    })
}
