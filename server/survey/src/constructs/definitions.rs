//! Reads `data/constructs.toml`: each construct's signature, and which of its variants to measure.

use crate::{Error, Result, lowering::product, prober::Prober};
use llvm_ir_parser::Type;
use ptx_explorer_measured::{Choice, Immediate, OverloadKind, Pattern, Signature, VariantKey};
use ptx_explorer_toolchain::Job;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The choice that has the module built through LLVM's API.
const BUILT: &str = "built";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    choices: BTreeMap<String, Options>,
    group: Vec<Group>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    names: Vec<String>,
    /// The names themselves, if there are none.
    words: Vec<String>,
    newer: Option<Respelling>,
}

/// Other words, for a release that reads a module.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Respelling {
    words: Vec<String>,
    if_read: String,
}

/// Constructs that differ by a word, and are likely to change on the same targets.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Group {
    name: String,
    /// A construct for each row, whose words stand for `$1`, `$2`… in `name`, `ir` and `spelling`.
    each: Vec<String>,
    result: Vec<String>,
    operands: Vec<String>,
    /// For each overload slot, the types that are tried with every combination of choices.
    types: Vec<String>,
    /// More types for the first slot, tried with one choice at a time.
    rare: String,
    choices: Vec<String>,
    /// A choice of this group's own.
    spelling: Options,
    ir: String,
    uses_stack: bool,
}

pub struct Definition {
    pub signature: Signature,
    pub group: usize,
    types: Vec<Vec<String>>,
    rare: Vec<String>,
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

fn kind(suffixes: &[String]) -> OverloadKind {
    match suffixes.first().and_then(|first| Type::from_mangled(first)) {
        Some(Type::Ptr(_)) => OverloadKind::AnyPtr,
        Some(Type::Int(_)) => OverloadKind::AnyInt,
        _ => OverloadKind::AnyFloat,
    }
}

impl Group {
    fn definition(&self, file: &File, group: usize, row: &str) -> Definition {
        let spell = |text: &String| {
            let row = row.split_whitespace().enumerate();
            row.fold(text.clone(), |text, (at, word)| text.replace(&format!("${}", at + 1), word))
        };
        let types: Vec<_> = self.types.iter().map(|slot| words(slot)).collect();
        let mut pattern =
            Pattern { ir: spell(&self.ir), uses_stack: self.uses_stack, ..Pattern::default() };
        let mut signature = Signature {
            name: spell(&self.name),
            results: self.result.clone(),
            operands: self.operands.clone(),
            overloads: types.iter().map(|slot| kind(slot)).collect(),
            ..Signature::default()
        };
        for choice in &self.choices {
            let Options { names, words, .. } = file.choices.get(choice).unwrap_or(&self.spelling);
            let position = signature.operands.len();
            signature.operands.push("i32".into());
            let immediate = Immediate {
                range: Some((0, names.len() as i64 - 1)),
                value_names: (0..).zip(names.iter().cloned()).collect(),
                ..Immediate::default()
            };
            signature.immediates.insert(position, immediate);
            if choice == BUILT {
                pattern.in_memory = Some(position);
            } else {
                let words = if words.is_empty() { names } else { words };
                pattern.words.insert(position, words.iter().map(spell).collect());
            }
        }
        signature.pattern = Some(pattern);
        Definition { signature, group, types, rare: words(&self.rare) }
    }
}

/// In the order of the file.
pub fn definitions(prober: &Prober) -> Result<Vec<Definition>> {
    let mut file: File = toml::from_str(include_str!("../../data/constructs.toml"))
        .map_err(|error| Error::Unexpected(format!("constructs.toml: {error}")))?;
    for options in file.choices.values_mut() {
        if let Some(Respelling { words, if_read }) = options.newer.take()
            && prober.run(&Job::Print { ir: if_read }, false)?.first_error().is_none()
        {
            options.words = words;
        }
    }
    let of_group = |(at, group): (usize, &Group)| {
        let rows = if group.each.is_empty() { &[String::new()][..] } else { &group.each };
        rows.iter().map(|row| group.definition(&file, at, row)).collect::<Vec<_>>()
    };
    Ok(file.group.iter().enumerate().flat_map(of_group).collect())
}

impl Definition {
    pub fn choices(&self, can_build: bool) -> Vec<Choice> {
        let in_memory = self.signature.pattern.as_ref().and_then(|pattern| pattern.in_memory);
        let choice = |(&operand, immediate): (&usize, &Immediate)| {
            let values = immediate.value_names.iter().map(|&(value, _)| value);
            let values =
                values.filter(|&value| can_build || in_memory != Some(operand) || value == 0);
            Choice { operand, values: values.collect(), refused: Default::default() }
        };
        self.signature.immediates.iter().map(choice).collect()
    }

    /// Each with whether it is a *scout*, one of the few that are to show where the PTX changes.
    pub fn keys(&self, choices: &[Choice]) -> Vec<(VariantKey, bool)> {
        let usual: Vec<String> = self.types.iter().skip(1).map(|slot| slot[0].clone()).collect();
        let rare = self.rare.iter().map(|ty| ([std::slice::from_ref(ty), &usual].concat(), true));
        let types = product(self.types.iter().cloned()).into_iter().map(|types| (types, false));
        let mut keys = Vec::new();
        for (types, is_rare) in types.chain(rare) {
            for values in product(choices.iter().map(|choice| choice.values.clone())) {
                let is_single = values.iter().filter(|&&value| value != 0).count() <= 1;
                let is_last = choices.iter().zip(&values).all(|(c, v)| c.values.last() == Some(v));
                let is_scout = is_last || is_single && types.ends_with(&usual);
                if is_single || !is_rare {
                    keys.push((
                        VariantKey { values, types: types.clone(), short: false },
                        is_scout,
                    ));
                }
            }
        }
        keys
    }
}
