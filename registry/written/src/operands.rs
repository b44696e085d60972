//! Names the operands of one signature of an intrinsic.

use std::sync::LazyLock;

use crate::format::schema::{FRAGMENTS, Glossary};
use crate::{catalog, fragments};

static GLOSSARY: LazyLock<Glossary> = LazyLock::new(|| embedded!("glossary"));

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OperandDoc {
    /// Unique within the call, and usable as an IR value's name and as a PTX register's.
    pub name: String,
    /// May be empty.
    pub help: String,
    /// The names of an enum immediate's values; empty for any other operand.
    pub choices: Vec<(i64, String)>,
}

impl OperandDoc {
    pub fn value_name(&self, value: i64) -> Option<&str> {
        self.choices.iter().find(|(named, _)| *named == value).map(|(_, name)| name.as_str())
    }
}

/// An intrinsic's signature in one release.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a> {
    pub name: &'a str,
    /// As IR spells them; an overloaded slot is `anyptr`, `anyint` or `anyfloat`.
    pub operand_types: &'a [String],
    /// One for each field of a struct result.
    pub result_types: &'a [String],
}

/// Exactly one entry for each operand. Those that nothing is written about are `arg0`, `arg1`, ...
pub fn operands(shape: &Shape) -> Vec<OperandDoc> {
    let list = catalog::operand_list(shape.name);
    let entries: Vec<&str> = list.split_whitespace().collect();
    let count = shape.operand_types.len();
    // A list has at most one entry that stands for a run; it takes what the others leave.
    let run = (count + 1).saturating_sub(entries.len());

    let mut docs = Vec::with_capacity(count);
    for entry in entries {
        if entry == FRAGMENTS {
            let types = shape.operand_types.iter().skip(docs.len()).take(run);
            let types: Vec<&str> = types.map(String::as_str).collect();
            for (key, registers) in fragments::split(shape.name, &types, shape.result_types) {
                docs.extend(numbered(key, registers));
            }
        } else if let Some(key) = entry.strip_suffix('*') {
            docs.extend(numbered(key, run));
        } else {
            docs.push(documented(entry));
        }
    }
    // The list is that of the longest signature: releases have only ever added operands at the end.
    docs.truncate(count);
    docs.extend((docs.len()..count).map(|position| documented(&format!("arg{position}"))));
    docs
}

fn numbered(key: &str, count: usize) -> impl Iterator<Item = OperandDoc> {
    let doc = documented(key);
    (0..count)
        .map(move |number| OperandDoc { name: format!("{}{number}", doc.name), ..doc.clone() })
}

fn documented(key: &str) -> OperandDoc {
    let entry = GLOSSARY.get(key);
    let choices = entry.iter().flat_map(|entry| &entry.choices);
    OperandDoc {
        name: key.split('@').next().unwrap_or(key).to_owned(),
        help: entry.map(|entry| entry.help.clone()).unwrap_or_default(),
        choices: (0..).zip(choices.cloned()).filter(|(_, name)| !name.is_empty()).collect(),
    }
}
