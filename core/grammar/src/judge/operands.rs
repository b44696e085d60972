//! Says what is wrong with operands that no form of their name takes.

use super::{
    answer::{Fault, FaultKind, Guess},
    case::Case,
    fit::{Found, Mismatch, fit},
    seen::Seen,
};
use crate::{
    nearest::neighbours,
    words::{describe, either},
};
use ptx_explorer_measured::grammar::{Entry, Form, OperandRule};
use ptx_explorer_source::Span;

/// Another name that takes the operands as they are.
fn other_name<'a>(case: &Case<'_, '_, 'a>, entry: &Entry, pick: &[u8]) -> Option<Guess<'a>> {
    let own = entry.spell(pick);
    let ranked = neighbours(entry, pick).into_iter().map(|one| {
        let name = entry.spell(&one.pick);
        (case.unfitness(entry, &one.pick), strsim::osa_distance(&name, &own), name)
    });
    let (unfitness, _, name) = ranked.min()?;
    (!unfitness.is_unfit).then(|| Guess::writing(case.name(), name))
}

/// The operand without which the rest fit a form, with the comma before or after it.
fn spare_operand<'a>(case: &Case<'_, '_, 'a>, forms: &[Form<'_>]) -> Option<Guess<'a>> {
    let given = &case.instruction.operands;
    let is_spare = |&spare: &usize| {
        let rest =
            || given.iter().enumerate().filter(move |(at, _)| *at != spare).map(|(_, one)| one);
        let mut shorter = forms.iter().filter(|form| form.operands.len() + 1 == given.len());
        shorter.any(|form| {
            form.operands.iter().zip(rest()).all(|(rule, one)| fit(case.names, rule, one).is_ok())
        })
    };
    let spare = (0..given.len()).rfind(is_spare)?;
    let span = |at: usize| case.texts.get(at).map(|text| Span::of(case.statement, text));
    let own = span(spare)?;
    let range = match (spare.checked_sub(1).and_then(span), span(spare + 1)) {
        (Some(before), _) => before.end..own.end,
        (None, Some(after)) => own.start..after.start,
        (None, None) => own.range(),
    };
    let title = format!("Remove operand {}", spare + 1);
    Some(Guess { title, replace: &case.statement[range], with: String::new() })
}

fn wrong_count<'a>(case: &Case<'_, '_, 'a>, forms: &[Form<'_>]) -> Fault<'a> {
    let (name, given) = (case.name(), case.texts.len());
    let mut counts: Vec<usize> = forms.iter().map(|form| form.operands.len()).collect();
    counts.sort_unstable();
    counts.dedup();
    let plural = if counts == [1] { "" } else { "s" };
    let counts = either(counts.iter().map(usize::to_string));
    let message = format!("`{name}` takes {counts} operand{plural}, not {given}");
    let nearest = forms
        .iter()
        .min_by_key(|form| (form.operands.len().abs_diff(given), !case.is_on_target(form)));
    let numbered =
        |(rule, number): (&&OperandRule, usize)| format!("({number}) {}", describe(rule));
    let all: Vec<_> =
        nearest.iter().flat_map(|form| form.operands.iter().zip(1..).map(numbered)).collect();
    let help = (!all.is_empty()).then(|| format!("It takes {}.", all.join("; ")));
    Fault { help, ..Fault::new(FaultKind::Operand, name, message) }
}

/// The allowed value that is nearest to a constant which is not.
fn other_value<'a>(rule: &OperandRule, found: Found<'_>, text: &'a str) -> Option<Guess<'a>> {
    let (OperandRule::Scalar { values: Some(values), .. }, Found::One(Seen::Integer(own))) =
        (rule, found)
    else {
        return None;
    };
    let nearest = values.iter().min_by_key(|value| value.abs_diff(own))?;
    Some(Guess::writing(text, nearest.to_string()))
}

pub fn invalid_operands<'a>(
    case: &Case<'_, '_, 'a>,
    entry: &Entry,
    pick: &[u8],
    forms: &[Form<'_>],
) -> Fault<'a> {
    let given = &case.instruction.operands;
    let mismatches = |form: &Form<'_>| -> Vec<(usize, Mismatch<'_, 'a>)> {
        let all = form.operands.iter().zip(given).enumerate();
        all.filter_map(|(at, (rule, one))| Some((at, fit(case.names, rule, one).err()?))).collect()
    };
    let as_long = forms.iter().filter(|form| form.operands.len() == given.len());
    let closest = as_long.map(|form| (form, mismatches(form))).min_by_key(|(form, all)| {
        (
            all.iter().filter(|(_, one)| one.found.is_of_shape()).count(),
            all.len(),
            !case.is_on_target(form),
        )
    });
    let Some((form, (at, mismatch))) =
        closest.and_then(|(form, all)| Some((form, all.into_iter().next()?)))
    else {
        let guess = other_name(case, entry, pick).or_else(|| spare_operand(case, forms));
        return Fault { guess, ..wrong_count(case, forms) };
    };
    let (rule, text) = (form.operands[at], case.texts.get(at).copied().unwrap_or(case.name()));
    let (name, number, found) = (case.name(), at + 1, mismatch.found.in_words());
    let message = match (mismatch.word, mismatch.found) {
        (Some(word), Found::One(Seen::Plain(_) | Seen::Special(_))) => {
            format!("operand {number} of `{name}` cannot have `{word}`, which is {found}")
        }
        _ => format!("operand {number} of `{name}` cannot be {found}"),
    };
    Fault {
        help: Some(format!("It may be {}.", describe(rule))),
        guess: other_value(rule, mismatch.found, text).or_else(|| other_name(case, entry, pick)),
        ..Fault::new(mismatch.kind, mismatch.word.unwrap_or(text), message)
    }
}
