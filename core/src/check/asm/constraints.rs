//! Holds the constraints of inline asm against the operands and the result of its call.

use super::Asm;
use crate::check::{
    Code, Edit,
    context::Cx,
    finding::{Finding, Repair},
    flow::Origin,
};
use llvm_ir_parser::{Type, tree::Operand};

/// The registers of NVPTX, with their widths.
const REGISTERS: [(&str, u64); 8] =
    [("b", 1), ("c", 16), ("h", 16), ("r", 32), ("f", 32), ("l", 64), ("d", 64), ("q", 128)];
const IMMEDIATES: [&str; 2] = ["n", "i"];
/// What LLVM takes on every target, or as another name of a register.
const OTHER_LETTERS: &str = "mXNsEFopV";

pub struct Constraints<'a> {
    /// For each `$N`: its letter, or that of the output which it is tied to.
    pub letters: Vec<&'a str>,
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

fn letter_fault(cx: &mut Cx<'_, '_>, letter: &str, ty: &Type, direction: &str) -> Option<Finding> {
    let Some(width) = width(letter) else {
        let is_unknown =
            letter.len() == 1 && !OTHER_LETTERS.contains(letter) && !IMMEDIATES.contains(&letter);
        let message = format!("`{letter}` is not a constraint of NVPTX");
        let help = "They are `b` for a predicate, `h`, `r`, `l` and `q` for 16 to 128 bits, `f` and `d` for floats, and `n` for a constant.";
        return is_unknown
            .then(|| Finding::late_error(Code::AsmConstraint, message).help(help.to_owned()));
    };
    let measured = if matches!(ty, Type::Ptr(_)) { &Type::Ptr(0) } else { ty };
    let what = format!("`{ty}` with the constraint `{letter}`");
    if let Some(finding) = cx.feature(&format!("{direction} {letter} {measured}"), &what) {
        return Some(if finding.target.is_some() {
            finding
        } else {
            Finding { code: Code::AsmConstraint, ..finding }
        });
    }
    // Shared, constant and local memory have addresses of 32 bits.
    let bits = if matches!(ty, Type::Ptr(0 | 1)) { 64 } else { ty.bits()? };
    let message =
        format!("`{ty}` has {bits} bits, and the constraint `{letter}` is a register of {width}");
    (bits > width).then(|| {
        Finding::warning(Code::AsmConstraint, format!("{message}: the rest is lost in silence"))
    })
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
    pub fn check(cx: &mut Cx<'a, '_>, asm: &Asm<'_, 'a>) -> Option<Self> {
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
        let is_tie = |one: &&&str| one.parse::<usize>().is_ok_and(|output| output >= outputs.len());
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
        } else if !all.iter().filter(|one| !one.starts_with("=*")).is_sorted_by_key(|one| rank(one))
        {
            Some("constraints go in order: outputs, then inputs, then clobbers".into())
        } else if outputs.len() != results.len()
            || outputs.len() == 1 && matches!(result, Type::Struct(_))
        {
            Some(format!(
                "this asm has {}, and its call returns `{result}`",
                plural(outputs.len(), "output constraint")
            ))
        } else if inputs.len() != it.operands.len() {
            let extra = inputs.get(it.operands.len()..).unwrap_or_default().iter();
            let edits: Vec<_> =
                extra.map(|one| Edit::remove_item(cx.module.source, cx.span(one))).collect();
            let is_named = (outputs.len() + it.operands.len()..all.len())
                .any(|at| asm.spelt.template.contains(&format!("${at}")));
            repair = (!edits.is_empty() && !is_named)
                .then(|| Repair::guess("Drop the constraints that have no operand", edits));
            Some(format!(
                "this asm has {} and {}",
                plural(inputs.len(), "input constraint"),
                plural(it.operands.len(), "operand")
            ))
        } else {
            inputs.iter().find(is_tie).map(|one| {
                format!("the constraint `{one}` ties an input to an output that is not there")
            })
        };
        if let Some(message) = fault {
            let place = if text.is_empty() { it.core } else { text };
            cx.report_at(
                asm.site,
                Finding::error(Code::AsmConstraint, message).at(cx.span(place)).repair(repair),
            );
            return None;
        }

        let bare = |one: &'a str| one.trim_start_matches(['=', '&']);
        let mut letters: Vec<&str> = outputs.iter().map(|one| bare(one)).collect();
        let typed_outputs = results.iter().map(|ty| (ty, None));
        let typed =
            typed_outputs.chain(it.operands.iter().map(|operand| (&operand.ty.ty, Some(operand))));
        for (spelt, (ty, operand)) in outputs.iter().chain(&inputs).zip(typed) {
            let (letter, tie) = (bare(spelt), spelt.parse::<usize>().ok());
            letters.extend(operand.map(|_| tie.map_or(letter, |output| letters[output])));
            let finding = match operand {
                _ if tie.is_some() => None,
                Some(operand) if IMMEDIATES.contains(&letter) => {
                    immediate_fault(asm, letter, operand)
                }
                Some(_) => letter_fault(cx, letter, ty, "input"),
                None => letter_fault(cx, letter, ty, "output"),
            };
            let Some(finding) = finding else { continue };
            let better = letter_for(ty)
                .filter(|&better| better != letter && finding.code == Code::AsmConstraint);
            let repair = better.map(|better| {
                Repair::guess(
                    format!("Write `{better}`"),
                    vec![Edit::replace(cx.span(letter), better)],
                )
            });
            cx.report_at(asm.site, finding.at(cx.span(spelt)).repair(repair));
        }
        Some(Self { letters, clobbers_memory: all.contains(&"~{memory}") })
    }
}
