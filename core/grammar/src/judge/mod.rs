//! Holds one instruction against the grammar: its punctuation, its name, and then its operands.

mod answer;
mod case;
mod fit;
mod name;
mod operands;
mod seen;
mod syntax;

pub use answer::{Binding, Fault, FaultKind, Guess, Judgement, Requirement};

use crate::grammar::Grammar;
use case::Case;
use ptx_explorer_measured::{Cell, grammar::Kind};
use ptx_explorer_ptx::{Instruction, Operand, Statement, statements};
use seen::{Names, Seen};

fn guard_fault<'a>(names: Names<'_, '_>, instruction: &Instruction<'a>) -> Option<Fault<'a>> {
    let word = instruction.guard?.predicate;
    let seen = names.see(&Operand::Symbol(word));
    let message = || format!("a guard must be a predicate, and `{word}` is {}", seen.in_words());
    seen.kind()
        .filter(|&kind| kind != Kind::Pred)
        .map(|_| Fault::new(FaultKind::Register, word, message()))
}

fn judge_case<'g, 'a>(case: &Case<'g, '_, 'a>) -> Result<Judgement<'g, 'a>, Box<Fault<'a>>> {
    let (names, name, instruction) = (case.names, case.name(), case.instruction);
    let entry = names.grammar.entry_of(name).ok_or_else(|| name::unknown_instruction(case))?;
    let (pick, misfits) = name::placed(entry, entry.modifiers(name));
    let is_among = |list: &[String], word: &str| list.iter().any(|own| own == word);
    let heeded: Vec<&str> =
        misfits.iter().copied().filter(|word| !is_among(&entry.ignores, word)).collect();
    if !heeded.is_empty() && heeded.iter().all(|word| is_among(&entry.tolerates, word)) {
        return Ok(Judgement { untried: Some(heeded[0]), ..Judgement::default() });
    }
    let forms = entry.forms_of(&pick);
    if forms.is_empty() || !heeded.is_empty() {
        return Err(name::invalid_name(
            case,
            entry,
            &pick,
            heeded.first().or(misfits.first()).copied(),
        )
        .into());
    }
    if let Some(fault) = name::out_of_order(case, entry).or_else(|| guard_fault(names, instruction))
    {
        return Err(fault.into());
    }
    let form =
        forms.iter().filter(|form| case.fits(form)).min_by_key(|form| !case.is_on_target(form));
    let form = form.ok_or_else(|| operands::invalid_operands(case, entry, &pick, &forms))?;

    let words = instruction
        .operands
        .iter()
        .flat_map(Operand::words)
        .chain(instruction.guard.map(|one| one.predicate));
    let special = words.filter_map(|word| match names.see(&Operand::Symbol(word)) {
        Seen::Special(register) => Some(Requirement { of: word, on: &register.on }),
        _ => None,
    });
    let mut placed = form.operands.iter().zip(&instruction.operands);
    Ok(Judgement {
        requires: [Requirement { of: name, on: form.on }].into_iter().chain(special).collect(),
        ignored: misfits.first().copied(),
        narrow: placed.find_map(|(rule, operand)| fit::narrow_address(names, rule, operand)),
        ..Judgement::default()
    })
}

/// For a statement that was judged as another text: all of it is the place of what was found.
fn placed_on<'g, 'a>(text: &'a str, name: &'a str, other: Judgement<'g, '_>) -> Judgement<'g, 'a> {
    let fault =
        |Fault { kind, message, help, .. }| Fault { kind, place: text, message, help, guess: None };
    Judgement {
        fault: other.fault.map(fault),
        requires: other
            .requires
            .into_iter()
            .map(|one| Requirement { of: name, on: one.on })
            .collect(),
        narrow: other.narrow.map(|_| text),
        ignored: other.ignored.map(|_| text),
        untried: other.untried.map(|_| text),
    }
}

fn judge_as_written<'g, 'a>(
    names: Names<'g, '_>,
    statement: &Statement<'a>,
    cell: Option<Cell>,
) -> Judgement<'g, 'a> {
    let Some(instruction) = statement.instruction() else { return Judgement::default() };
    let judged = syntax::operand_texts(statement, instruction).and_then(|texts| {
        judge_case(&Case { names, instruction, texts, statement: statement.text, cell })
    });
    judged.unwrap_or_else(|fault| Judgement { fault: Some(*fault), ..Judgement::default() })
}

/// Judges a statement if it is an instruction. `binding` says what each name stands for, and is
/// asked about `v` for `v.x`. `cell` only decides which form or guess is preferred: it is for the
/// caller to hold [`Judgement::requires`] against a target.
pub fn judge<'g, 'a>(
    grammar: &'g Grammar,
    statement: &Statement<'a>,
    binding: &dyn Fn(&str) -> Binding,
    cell: Option<Cell>,
) -> Judgement<'g, 'a> {
    let names = Names { grammar, binding };
    let (Some(joined), Some(instruction)) = (statement.joined(), statement.instruction()) else {
        return judge_as_written(names, statement, cell);
    };
    let judged = statements(&joined).first().map(|joined| judge_as_written(names, joined, cell));
    placed_on(statement.text, instruction.name.text, judged.unwrap_or_default())
}
