//! Declares names and looks them up. Only a label may be used before it is declared.

use super::{
    cursor::quoted,
    reader::Reader,
    scopes::{Declared, nearest, numbered},
    symbol::{Linkage, Place, Symbol, Variable},
};
use crate::{
    finding::{Finding, Repair},
    limits::DIAGNOSTICS,
};
use ptx_explorer_ptx::StateSpace;
use ptx_explorer_source::{Code, Edit};

/// A guess compares a name with all others, so only the first errors get one.
const GUESSED_ERRORS: usize = 50;

pub fn redefined(reader: &mut Reader<'_>, name: &str, earlier: &str) {
    let message = format!("{} is declared twice in one scope", quoted(name));
    let help = format!("The first is on line {}.", reader.line_of(earlier));
    reader.report(reader.at.error(Code::Redefined, name, message).help(help));
}

/// A variable of the module may be declared `.extern` before or after it is defined.
fn redeclare<'a>(reader: &mut Reader<'a>, old: Variable<'a>, new: Variable<'a>) {
    let is_extern = |one: Variable<'_>| one.linkage == Some(Linkage::Extern);
    let (name, line) = (quoted(new.name), reader.line_of(old.name));
    let message = if !is_extern(old) && !is_extern(new) {
        return redefined(reader, new.name, old.name);
    } else if (old.ty, old.lanes) != (new.ty, new.lanes) {
        format!(
            "{name} is {} here, and {} on line {line}",
            new.type_in_words(),
            old.type_in_words()
        )
    } else if new.linkage.is_none() {
        format!("{name} is `.extern` on line {line}, so its definition must be `.visible`")
    } else {
        return;
    };
    reader.error(Code::Redefined, new.name, message);
}

pub fn declare<'a>(reader: &mut Reader<'a>, new: Declared<'a>) {
    let missed = || (reader.scopes.depth() == 0).then(|| reader.missed.remove(new.name))?;
    if let Some(at) = reader.undeclared.remove(new.name).or_else(missed) {
        let help =
            format!("It is declared on line {}, which is too late.", reader.line_of(new.name));
        (reader.findings[at].help, reader.findings[at].repair) = (Some(help), None);
    }
    match (reader.scopes.clash(&new).cloned(), &new.symbol) {
        (None | Some(Declared { symbol: Symbol::Unknown, .. }), _) | (_, Symbol::Unknown) => {}
        (Some(Declared { symbol: Symbol::Variable(old), .. }), &Symbol::Variable(variable))
            if old.place == Place::Module =>
        {
            redeclare(reader, old, variable);
        }
        (Some(old), _) => redefined(reader, new.name, old.name),
    }
    reader.scopes.insert(new);
}

/// Settles the branches to it that came before, from its scope or from one within that.
pub fn declare_label<'a>(reader: &mut Reader<'a>, name: &'a str) {
    let start = reader.at.span(reader.scopes.brace()).start;
    if let Some(uses) = reader.awaited.get_mut(name) {
        uses.truncate(uses.partition_point(|used| reader.at.span(used).start < start));
    }
    reader.labels.push(name);
    declare(reader, Declared { name, count: None, symbol: Symbol::Label });
}

fn with_guess(reader: &Reader<'_>, finding: Finding, word: &str, near: Option<&str>) -> Finding {
    finding.repair(near.map(|near| Repair::writing(None, reader.at.span(word), near)))
}

fn undeclared<'a>(reader: &mut Reader<'a>, name: &'a str) {
    let parts = numbered(name);
    // A range that is too short or missing is one fault.
    let key = parts.filter(|_| name.starts_with('%')).map_or(name, |(stem, _)| stem);
    if reader.is_fragment || reader.undeclared.contains_key(key) {
        return;
    }
    let finding =
        reader.at.error(Code::Undefined, name, format!("{} is not declared", quoted(name)));
    let range =
        parts.and_then(|(stem, number)| Some((stem, number, reader.scopes.range(stem)?.count?)));
    let finding = match range {
        Some((stem, number, (count, text))) => {
            let (enough, line) = (number.saturating_add(1), reader.line_of(text));
            let help = match count.checked_sub(1) {
                Some(last) => format!("`{stem}<{count}>` on line {line} ends with `{stem}{last}`."),
                None => format!("`{stem}<0>` on line {line} declares nothing."),
            };
            let edit = Edit::replace(reader.at.span(text), enough.to_string());
            finding
                .help(help)
                .repair(Repair::guess(format!("Declare `{stem}<{enough}>`"), vec![edit]))
        }
        None if reader.errors > GUESSED_ERRORS => finding,
        None => {
            let special = reader.grammar.registers.iter().map(|one| one.name.as_str());
            let near = reader.scopes.near(name, |symbol| !matches!(symbol, Symbol::Label));
            with_guess(reader, finding, name, near.as_deref().or_else(|| nearest(name, special)))
        }
    };
    reader.undeclared.insert(key, reader.findings.len());
    reader.report(finding);
}

/// Looks a name up where it is used, and notes that use. `None` for a special register, and after
/// the error for a name that is not declared.
pub fn resolve<'a>(reader: &mut Reader<'a>, name: &'a str) -> Option<Symbol<'a>> {
    let Some(symbol) = reader.scopes.find(name).cloned() else {
        if reader.grammar.special_register(name).is_none() {
            undeclared(reader, name);
        }
        return None;
    };
    match (&symbol, reader.function) {
        (&Symbol::Function(at), _) => drop(reader.functions[at].first_use.get_or_insert(name)),
        (&Symbol::Variable(variable), Some(user)) if variable.space == StateSpace::Shared => {
            reader.functions[user].shared.push(variable);
        }
        _ => {}
    }
    Some(symbol)
}

/// `place` names the label, perhaps as one of a range. It is awaited if nothing in sight has that name.
pub fn branch_to<'a>(reader: &mut Reader<'a>, label: &str, place: &'a str) {
    if reader.scopes.find(label).is_some() || reader.is_fragment {
        return;
    }
    // Whatever settles an earlier use within this scope settles this one too.
    let start = reader.at.span(reader.scopes.brace()).start;
    let uses = reader.awaited.entry(label.into()).or_default();
    if uses.last().is_none_or(|last| reader.at.span(last).start < start) {
        uses.push(place);
    }
}

/// Reports the labels that the function never defined in sight of a branch.
pub fn leave_function(reader: &mut Reader<'_>) {
    let awaited = std::mem::take(&mut reader.awaited).into_iter();
    let mut missing: Vec<_> =
        awaited.filter_map(|(label, uses)| Some((*uses.first()?, label))).collect();
    missing.sort_by(|a, b| (reader.at.span(a.0), &a.1).cmp(&(reader.at.span(b.0), &b.1)));
    for (place, label) in missing.into_iter().take(DIAGNOSTICS.saturating_sub(reader.errors)) {
        let message = format!("the label {} is not defined", quoted(&label));
        let finding = reader.at.error(Code::Undefined, place, message);
        let finding = match reader.labels.iter().find(|&&other| other == label) {
            Some(hidden) => finding.help(format!(
                "The one on line {} is within other braces, and cannot be seen from here.",
                reader.line_of(hidden)
            )),
            None if reader.errors > GUESSED_ERRORS => finding,
            None => {
                let near =
                    nearest(&label, reader.labels.iter().copied()).filter(|_| place == label);
                with_guess(reader, finding, place, near)
            }
        };
        reader.report(finding);
    }
    reader.missed.extend(reader.undeclared.drain());
    (reader.labels, reader.function) = Default::default();
}
