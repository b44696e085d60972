//! Holds the constraints of inline asm against the operands and the result of its call.

use super::call::Asm;
use crate::{
    context::Context,
    finding::{Finding, Repair},
    flow::Origin,
};
use llvm_ir_parser::{Type, tree::Operand};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_ptx::asm::{Reference, references};
use ptx_explorer_source::{Code, Edit};
use std::collections::{HashMap, HashSet};

/// The registers of NVPTX, with their widths.
const REGISTERS: [(&str, u64); 8] =
    [("b", 1), ("c", 16), ("h", 16), ("r", 32), ("f", 32), ("l", 64), ("d", 64), ("q", 128)];
const IMMEDIATES: [&str; 2] = ["n", "i"];

pub struct Constraints<'a> {
    /// For each `$N`: its letter, or that of the output which it is tied to.
    pub letters: Vec<&'a str>,
    /// The number that LLVM writes for each `$N` that is an integer constant.
    pub constants: HashMap<usize, i128>,
    pub clobbers_memory: bool,
}

pub fn width(letter: &str) -> Option<u64> {
    REGISTERS.iter().find(|one| one.0 == letter).map(|one| one.1)
}

fn letter_for(ty: &Type) -> Option<&'static str> {
    match ty {
        Type::Float => Some("f"),
        Type::Double => Some("d"),
        Type::Ptr(_) => Some("l"),
        Type::Int(2..=16) => Some("h"),
        _ => REGISTERS.iter().find(|one| Some(one.1) == ty.bits() && one.0 != "c").map(|one| one.0),
    }
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The type that stands for `ty` in the probes.
fn measured(ty: &Type) -> &Type {
    if matches!(ty, Type::Ptr(_)) { &Type::Ptr(0) } else { ty }
}

/// What the probe says, or that there is none.
fn answer(cx: &mut Context<'_, '_>, probe: FeatureName<'_>, what: &str) -> Option<Finding> {
    if cx.setup.release.feature(probe).is_none() {
        let message = format!("what {} makes of {what} was not measured", cx.setup.llvm());
        return Some(Finding::note(Code::NotMeasured, message));
    }
    let finding = cx.feature(probe, what)?;
    let code = if finding.target.is_some() { finding.code } else { Code::AsmConstraint };
    Some(Finding { code, ..finding })
}

/// For a constraint that is no register. `role` is `output`, `register` or `constant`.
fn other_letter_fault(cx: &mut Context<'_, '_>, letter: &str, role: &str) -> Option<Finding> {
    let surveyed = if letter.starts_with('{') { "{other}" } else { letter };
    let release = cx.setup.release;
    let is_known = |one: &str| {
        width(one).is_some() || release.feature(FeatureName::Letter("output", one)).is_some()
    };
    let mut letters = letter.split_inclusive(|_| true);
    if is_known("n") && !is_known(surveyed) && !letters.any(is_known) {
        let message = format!("`{letter}` is not a constraint of NVPTX");
        let help = "They are `b` for a predicate, `h`, `r`, `l` and `q` for 16 to 128 bits, `f` and `d` for floats, and `n` for a constant.";
        return Some(Finding::late_error(Code::AsmConstraint, message).help(help.to_owned()));
    }
    let side = if role == "output" { "an output" } else { "an input" };
    let what = format!("{side} with the constraint `{letter}`");
    answer(cx, FeatureName::Letter(role, surveyed), &what)
}

fn tie_fault(cx: &mut Context<'_, '_>, output: &Type, input: &Type) -> Option<Finding> {
    (output != input).then_some(())?;
    let what = format!("an input of `{input}` that is tied to an output of `{output}`");
    answer(cx, FeatureName::Tie(&measured(output).to_string(), &measured(input).to_string()), &what)
}

/// An indirect constraint says what its pointer points to, and no other does.
fn pointee_fault(cx: &Context<'_, '_>, spelt: &str, operand: &Operand<'_>) -> Option<Finding> {
    let has_type = operand.attributes.iter().any(|word| word.name == "elementtype");
    let (rule, fault) = match (spelt.contains('*'), has_type) {
        (true, false) => (FeatureName::IndirectConstraintWithoutAType, "needs a pointer with"),
        (false, true) => (FeatureName::DirectConstraintWithAType, "cannot have"),
        _ => return None,
    };
    cx.setup.release.feature(rule)?.refusal.as_ref()?;
    let message = format!("the constraint `{spelt}` {fault} `elementtype`");
    Some(Finding::error(Code::AsmConstraint, message))
}

/// Whether LLVM's reader can take one constraint apart.
fn is_well_formed(spelt: &str) -> bool {
    let rest = spelt.strip_prefix(['=', '~', '!']).unwrap_or(spelt);
    let rest = rest.strip_prefix('*').unwrap_or(rest);
    let (is_output, code) = (spelt.starts_with('='), rest.trim_start_matches(['&', '%']));
    let is_closed = code.rfind('{').is_none_or(|open| code[open..].contains('}'));
    let is_tie = code.starts_with(char::is_numeric);
    !code.is_empty()
        && !code.starts_with(['#', '*'])
        && is_closed
        && rest.matches('&').count() <= usize::from(is_output)
        && !(is_output && is_tie)
}

fn register_fault(
    cx: &mut Context<'_, '_>,
    letter: &str,
    ty: &Type,
    direction: &str,
) -> Option<Finding> {
    let width = width(letter)?;
    let what = format!("`{ty}` with the constraint `{letter}`");
    let family = if direction == "output" { FeatureName::Output } else { FeatureName::Input };
    if let Some(finding) = answer(cx, family(letter, &measured(ty).to_string()), &what) {
        return Some(finding);
    }
    // Shared, constant and local memory have addresses of 32 bits.
    let bits = if matches!(ty, Type::Ptr(0 | 1)) { 64 } else { ty.bits()? };
    let message =
        format!("`{ty}` has {bits} bits, and the constraint `{letter}` is a register of {width}");
    (bits > width).then(|| {
        Finding::warning(Code::AsmConstraint, format!("{message}: the rest is lost in silence"))
    })
}

/// LLVM writes an integer with its sign, but for an `i1`.
fn printed_value(operand: &Operand<'_>) -> Option<i128> {
    let (value, spare) = (operand.integer()?, 128u64.checked_sub(operand.ty.ty.bits()?.max(1))?);
    Some(if spare == 127 { value & 1 } else { value << spare >> spare })
}

fn immediate_fault<'a>(asm: &Asm<'_, 'a>, letter: &str, operand: &Operand<'a>) -> Option<Finding> {
    let message =
        format!("the constraint `{letter}` takes a constant, and `{}` is not one", operand.text);
    match asm.site.body.origin(operand) {
        Origin::Runtime => Some(Finding::late_error(Code::NotConstant, message)),
        Origin::Computed => {
            Some(Finding::warning(Code::NotConstant, format!("{message} unless LLVM folds it")))
        }
        Origin::Constant if operand.ty.ty.is_float() => Some(Finding::late_error(
            Code::AsmConstraint,
            format!("the constraint `{letter}` takes an integer, not `{}`", operand.ty.ty),
        )),
        _ => None,
    }
}

impl<'a> Constraints<'a> {
    /// `None` where they are too wrong to tell which operand is which.
    pub fn check(cx: &mut Context<'a, '_>, asm: &Asm<'_, 'a>) -> Option<Self> {
        let (it, text) = (asm.site.it, asm.spelt.constraints);
        let all: Vec<&str> = text.split(',').filter(|_| !text.is_empty()).collect();
        let rank = |one: &str| match one.chars().next() {
            Some('=') if !one.starts_with("=*") => 0,
            Some('~' | '!') => 2,
            _ => 1,
        };
        let of_rank =
            |wanted| all.iter().copied().filter(|one| rank(one) == wanted).collect::<Vec<_>>();
        let (outputs, inputs) = (of_rank(0), of_rank(1));
        let result = cx.module.result_type(it)?;
        let results = match cx.module.resolve(&result) {
            Type::Void => &[][..],
            Type::Struct(fields) => fields,
            other => std::slice::from_ref(other),
        };
        let mut tied = HashSet::new();
        let is_tie = |one: &&&str| {
            one.parse::<usize>().is_ok_and(|output| output >= outputs.len() || !tied.insert(output))
        };
        let mut repair = None;
        let fault = if let Some(one) = all.iter().find(|one| one.starts_with('+')) {
            Some(format!(
                "IR has no constraint `{one}`: write the output as `={}`, and add its number as an input",
                &one[1..]
            ))
        } else if all.iter().any(|one| one.is_empty() || *one == "=") {
            Some("a constraint is empty".into())
        } else if let Some(one) =
            all.iter().find(|one| one.starts_with('~') && !one.starts_with("~{"))
        {
            Some(format!("the clobber `{one}` needs braces, as in `~{{memory}}`"))
        } else if let Some(one) = all.iter().find(|one| !is_well_formed(one)) {
            Some(format!("the constraint `{one}` is malformed"))
        } else if !all.iter().filter(|one| !one.starts_with("=*")).is_sorted_by_key(|one| rank(one))
        {
            Some("constraints go in order: outputs, then inputs, then clobbers".into())
        } else if outputs.len() != results.len()
            || outputs.len() == 1 && matches!(result, Type::Struct(_))
        {
            let outputs = plural(outputs.len(), "output constraint");
            Some(format!("this asm has {outputs}, and its call returns `{result}`"))
        } else if inputs.len() != it.operands.len() {
            let extra = inputs.get(it.operands.len()..).unwrap_or_default().iter();
            let edits: Vec<_> =
                extra.map(|one| Edit::remove_item(cx.module.source, cx.span(one))).collect();
            let dropped = outputs.len() + it.operands.len()..all.len();
            let is_named = references(asm.spelt.template)
                .any(|(_, one)| matches!(one, Reference::Operand(at) if dropped.contains(&at)));
            repair = (!edits.is_empty() && !is_named)
                .then(|| Repair::guess("Drop the constraints that have no operand", edits));
            let inputs = plural(inputs.len(), "input constraint");
            Some(format!("this asm has {inputs} and {}", plural(it.operands.len(), "operand")))
        } else {
            inputs.iter().find(is_tie).map(|one| {
                format!("the constraint `{one}` ties an input to an output that is not there, or is taken")
            })
        };
        if let Some(message) = fault {
            let place = if text.is_empty() { it.core } else { text };
            let finding = Finding::error(Code::AsmConstraint, message).at(cx.span(place));
            cx.report_at(asm.site, finding.repair(repair));
            return None;
        }

        let bare = |one: &'a str| one.trim_start_matches(['=', '&', '%']);
        let mut letters: Vec<&str> = outputs.iter().map(|one| bare(one)).collect();
        let typed_outputs = results.iter().map(|ty| (ty, None));
        let typed =
            typed_outputs.chain(it.operands.iter().map(|operand| (&operand.ty.ty, Some(operand))));
        for (spelt, (ty, operand)) in outputs.iter().chain(&inputs).zip(typed) {
            let (letter, tie) = (bare(spelt), spelt.parse::<usize>().ok());
            letters.extend(operand.map(|_| tie.map_or(letter, |output| letters[output])));
            let pointee = operand.and_then(|operand| pointee_fault(cx, spelt, operand));
            let finding = match operand {
                _ if pointee.is_some() || spelt.contains('*') => pointee,
                _ if tie.is_some() => tie.and_then(|output| tie_fault(cx, &results[output], ty)),
                Some(operand) if IMMEDIATES.contains(&letter) => {
                    immediate_fault(asm, letter, operand)
                }
                Some(_) if width(letter).is_some() => register_fault(cx, letter, ty, "input"),
                None if width(letter).is_some() => register_fault(cx, letter, ty, "output"),
                Some(operand) if operand.integer().is_some() => {
                    other_letter_fault(cx, letter, "constant")
                }
                Some(_) => other_letter_fault(cx, letter, "register"),
                None => other_letter_fault(cx, letter, "output"),
            };
            let Some(finding) = finding else { continue };
            let better = letter_for(ty).filter(|&better| {
                better != letter && tie.is_none() && finding.code == Code::AsmConstraint
            });
            let repair = better.map(|better| Repair::writing(None, cx.span(letter), better));
            cx.report_at(asm.site, finding.at(cx.span(spelt)).repair(repair));
        }
        let inputs = it
            .operands
            .iter()
            .zip(outputs.len()..)
            .filter(|(_, at)| IMMEDIATES.contains(&letters[*at]));
        let constants =
            inputs.filter_map(|(operand, at)| Some((at, printed_value(operand)?))).collect();
        Some(Self { letters, constants, clobbers_memory: all.contains(&"~{memory}") })
    }
}
