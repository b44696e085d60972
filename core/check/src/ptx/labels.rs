//! Labels, and the lists of targets that only a label can name.

use super::{
    cursor::{Cursor, Read, quoted},
    facts::Fact,
    functions::{callable, signature},
    names::{branch_to, declare, declare_label},
    reader::Reader,
    scopes::Declared,
    symbol::Symbol,
    variables::count,
};
use ptx_explorer_source::Code;
use std::rc::Rc;

pub const LISTS: [&str; 3] = [".branchtargets", ".calltargets", ".callprototype"];
/// Of the labels that `L<n>` stands for, only so many are looked for.
const LABELS_OF_A_RANGE: u64 = 256;
/// And none once a function awaits so many.
const AWAITED_LABELS: usize = 1 << 16;
/// A call is held against only so many of its `.calltargets`.
const CALLEES: usize = 64;

fn branch_targets<'a>(reader: &mut Reader<'a>) -> Read<Symbol<'a>> {
    loop {
        let name = reader.at.name()?;
        match (count(reader)?, reader.scopes.find(name)) {
            (Some(_), _) if reader.awaited.len() > AWAITED_LABELS => {}
            (Some((count, _)), _) => {
                for number in 0..count.min(LABELS_OF_A_RANGE) {
                    branch_to(reader, &format!("{name}{number}"), name);
                }
            }
            (None, None | Some(Symbol::Label | Symbol::Unknown)) => branch_to(reader, name, name),
            (None, Some(_)) => {
                reader.error(Code::Type, name, format!("{} is not a label", quoted(name)))
            }
        }
        if !reader.at.eat(",") {
            return Ok(Symbol::BranchTargets);
        }
    }
}

fn call_targets<'a>(reader: &mut Reader<'a>) -> Read<Symbol<'a>> {
    let names = reader.at.list(Cursor::name)?.into_iter();
    let signature =
        |name| callable(reader, name).and_then(|at| reader.functions[at].signature.clone());
    let all: Vec<_> = names.filter_map(signature).collect();
    Ok(Symbol::Callees(all.into_iter().take(CALLEES).collect()))
}

/// A name and a colon stand here.
pub fn label(reader: &mut Reader<'_>) -> Read<()> {
    let name = reader.at.name();
    reader.at.take();
    let name = match name {
        Ok(name) => name,
        Err(fault) => {
            reader.report(*fault);
            return Ok(());
        }
    };
    if !LISTS.contains(&reader.at.peek()) {
        declare_label(reader, name);
        return Ok(());
    }
    let symbol = match reader.at.take() {
        keyword @ ".branchtargets" => {
            reader.require(Fact::BranchTargets, keyword);
            branch_targets(reader)?
        }
        ".calltargets" => call_targets(reader)?,
        keyword => Symbol::Callees([Rc::new(signature(reader, keyword)?)].into()),
    };
    declare(reader, Declared { name, count: None, symbol });
    reader.semicolon()
}
