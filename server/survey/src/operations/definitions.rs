//! Reads `data/operations/` into one definition for each operation.

use super::types::{Lists, Relation};
use crate::{Error, Result, lowering::product};
use llvm_ir_parser::Type;
use serde::{Deserialize, de::DeserializeOwned};

const TYPES: &str = include_str!("../../data/operations/types.toml");
const FILES: [(&str, &str); 5] = [
    ("instructions.toml", include_str!("../../data/operations/instructions.toml")),
    ("intrinsics.toml", include_str!("../../data/operations/intrinsics.toml")),
    ("calls.toml", include_str!("../../data/operations/calls.toml")),
    ("variables.toml", include_str!("../../data/operations/variables.toml")),
    ("debug.toml", include_str!("../../data/operations/debug.toml")),
];

/// LLVM 23 upgrades it.
const FLUSHING: &str = r#" "denormal-fp-math-f32"="preserve-sign""#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    group: Vec<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Group {
    /// Rows, with commas between them; each is joined with each of the next entry.
    each: Vec<String>,
    types: Vec<String>,
    relation: Relation,
    /// The IR that a word of a row stands for, where that is not the word itself.
    words: toml::Table,
    name: String,
    operands: Vec<String>,
    constants: Option<Vec<usize>>,
    result: Option<String>,
    before: String,
    ir: String,
    intrinsic: Option<String>,
    flags: String,
    attributes: String,
    module: Option<String>,
    instead: Option<[String; 2]>,
    alone: bool,
    fragile: bool,
    flushed: bool,
}

/// One row of a group. `docs/maintainers/survey.md` describes the fields.
pub struct Definition {
    pub name: String,
    pub types: Vec<Vec<Type>>,
    pub operands: Vec<String>,
    constants: Option<Vec<usize>>,
    pub result: Option<String>,
    pub before: String,
    pub ir: String,
    pub intrinsic: Option<String>,
    pub flags: String,
    pub attributes: String,
    pub module: Option<String>,
    pub instead: Option<[String; 2]>,
    pub alone: bool,
    pub fragile: bool,
}

/// An operand such as `i1 = false` is fixed. Gives its type, and its value.
pub fn split_operand(operand: &str) -> (&str, Option<&str>) {
    operand.split_once(" = ").map_or((operand, None), |(ty, value)| (ty, Some(value)))
}

impl Definition {
    /// In a function that flushes subnormals. That is tried for `bfloat`, which PTX cannot flush.
    fn flushed(mut self) -> Self {
        let is_tried =
            |ty: &Type| *ty.scalar() == Type::BFloat && matches!(ty.lanes(), None | Some(2));
        self.types.retain(|types| types.iter().any(is_tried));
        self.name += " flushed";
        self.attributes += FLUSHING;
        self
    }

    /// The positions of the operands that are also tried as constants.
    pub fn constants(&self) -> Vec<usize> {
        let is_free = |&at: &usize| split_operand(&self.operands[at]).1.is_none();
        self.constants.clone().unwrap_or_else(|| (0..self.operands.len()).filter(is_free).collect())
    }
}

impl Group {
    fn definition(&self, row: &str, types: Vec<Vec<Type>>) -> Definition {
        let words: Vec<&str> = row.split_whitespace().collect();
        let fill = |text: &String, is_name: bool| {
            let mut text = text.clone();
            for at in 0..4 {
                let word = words.get(at).copied().unwrap_or_default();
                let meaning = self.words.get(word).and_then(toml::Value::as_str);
                let word = meaning.filter(|_| !is_name).unwrap_or(word);
                text = text.replace(&format!("${}", at + 1), word);
            }
            text
        };
        let ir = |text: &String| fill(text, false);
        Definition {
            name: fill(&self.name, true).split_whitespace().collect::<Vec<_>>().join(" "),
            types,
            operands: self.operands.iter().map(ir).collect(),
            constants: self.constants.clone(),
            result: self.result.as_ref().map(ir),
            before: ir(&self.before),
            ir: ir(&self.ir),
            intrinsic: self.intrinsic.as_ref().map(ir),
            flags: ir(&self.flags),
            attributes: ir(&self.attributes),
            module: self.module.as_ref().map(ir),
            instead: self.instead.as_ref().map(|pair| pair.each_ref().map(ir)),
            alone: self.alone,
            fragile: self.fragile,
        }
    }
}

fn read<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| Error::Unexpected(format!("{name}: {error}")))
}

pub fn definitions() -> Result<Vec<Definition>> {
    let (lists, mut all): (Lists, _) = (read("types.toml", TYPES)?, Vec::new());
    for (name, text) in FILES {
        for group in read::<File>(name, text)?.group {
            let types = lists.combinations(&group.types, group.relation)?;
            let rows = product(group.each.iter().map(|rows| rows.split(',').collect()));
            let each = || rows.iter().map(|row| group.definition(&row.join(" "), types.clone()));
            all.extend(each());
            if group.flushed {
                all.extend(each().map(Definition::flushed));
            }
        }
    }
    Ok(all)
}
