//! Reads `data/features/` into modules.

use crate::{Error, Result, lowering::product};
use serde::Deserialize;

const FILES: &[(&str, &str)] = &[
    ("reading.toml", include_str!("../../data/features/reading.toml")),
    ("lowering.toml", include_str!("../../data/features/lowering.toml")),
    ("effects.toml", include_str!("../../data/features/effects.toml")),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    reads: Vec<Group>,
    lowers: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Rows {
    List(String),
    /// Each row of one list joined with each of the next.
    Product(Vec<String>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Group {
    name: String,
    /// A probe for each row, whose words stand for `$1` to `$4`.
    each: Option<Rows>,
    /// Top-level entities, and the body of a kernel.
    top: String,
    body: String,
    /// Modules of which one must be read.
    any: Vec<String>,
    /// A part of the module, without which it is lowered too.
    word: Option<String>,
    /// Whether ptxas is asked for older sms too.
    by_sm: bool,
}

pub struct Probe {
    pub name: String,
    /// Several only for a probe that is just read.
    pub modules: Vec<String>,
    pub is_lowered: bool,
    pub by_sm: bool,
    pub without: Option<String>,
}

impl Group {
    fn probe(&self, row: &str, is_lowered: bool) -> Probe {
        let spell = |text: &str| {
            let words = row.split_whitespace().chain(std::iter::repeat(""));
            words
                .zip(1..=4)
                .fold(text.to_owned(), |text, (word, at)| text.replace(&format!("${at}"), word))
        };
        let kernel = "define ptx_kernel void @kernel(ptr %p, i32 %n, float %x)";
        let module = spell(&match self.body.as_str() {
            "" => self.top.clone(),
            body => format!("{}\n{kernel} {{\n{body}\nret void\n}}", self.top),
        });
        Probe {
            name: spell(&self.name).trim_end().to_owned(),
            without: self.word.as_ref().map(|word| module.replace(&spell(word), "")),
            modules: match &self.any[..] {
                [] => vec![module],
                any => any.iter().map(|module| spell(module)).collect(),
            },
            is_lowered,
            by_sm: self.by_sm,
        }
    }

    fn rows(&self) -> Vec<String> {
        let list = |text: &String| text.split(',').map(str::to_owned).collect::<Vec<_>>();
        match &self.each {
            None => vec![String::new()],
            Some(Rows::List(rows)) => list(rows),
            Some(Rows::Product(lists)) => {
                product(lists.iter().map(list)).iter().map(|row| row.join(" ")).collect()
            }
        }
    }
}

pub fn all() -> Result<Vec<Probe>> {
    let mut probes = Vec::new();
    for (name, text) in FILES {
        let file: File =
            toml::from_str(text).map_err(|error| Error::Unexpected(format!("{name}: {error}")))?;
        for (groups, is_lowered) in [(file.reads, false), (file.lowers, true)] {
            for group in groups {
                probes.extend(group.rows().iter().map(|row| group.probe(row, is_lowered)));
            }
        }
    }
    Ok(probes)
}
