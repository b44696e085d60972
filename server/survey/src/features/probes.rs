//! Reads `data/features/` into modules.

use super::{
    nodes::Kind,
    probe::{Column, Probe},
};
use crate::{Error, Result, lowering::product, signatures::split_outside};
use serde::Deserialize;
use std::collections::BTreeMap;

const FILES: &[(&str, &str)] = &[
    ("reading.toml", include_str!("../../data/features/reading.toml")),
    ("verifying.toml", include_str!("../../data/features/verifying.toml")),
    ("attributes.toml", include_str!("../../data/features/attributes.toml")),
    ("debug.toml", include_str!("../../data/features/debug.toml")),
    ("atomics.toml", include_str!("../../data/features/atomics.toml")),
    ("lowering.toml", include_str!("../../data/features/lowering.toml")),
    ("effects.toml", include_str!("../../data/features/effects.toml")),
    ("running.toml", include_str!("../../data/features/running.toml")),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    reads: Vec<Group>,
    lowers: Vec<Group>,
    verifies: Vec<Group>,
    nodes: Vec<Kind>,
    columns: BTreeMap<String, Columns>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Columns {
    /// Each is named by its first word.
    List(String),
    Named(BTreeMap<String, String>),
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
    /// A probe for each row, whose words stand for `$1` to `$5`.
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
    /// The name of the columns, each of which stands for `$0`.
    against: Option<String>,
}

impl File {
    fn columns(&self, name: &str) -> Result<Vec<Column>> {
        let by_first_word =
            |text: &str| Column::new(text.split(' ').next().unwrap_or(text), text.to_owned());
        match self.columns.get(name) {
            Some(Columns::List(all)) => Ok(split_outside(all, ',').map(by_first_word).collect()),
            Some(Columns::Named(all)) => {
                Ok(all.iter().map(|(name, text)| Column::new(name, text.clone())).collect())
            }
            None => Err(Error::Unexpected(format!("there are no columns `{name}`"))),
        }
    }

    fn verified(&self) -> Result<Vec<Probe>> {
        let mut probes = Vec::new();
        for group in &self.verifies {
            let columns = group.against.as_ref().map(|name| self.columns(name)).transpose()?;
            for row in group.rows() {
                let probe = Probe { is_verified: true, ..group.probe(&row, false) };
                probes.push(match &columns {
                    Some(all) => Probe::of_columns(probe.name, group.against_each(&row, all)),
                    None => probe,
                });
            }
        }
        for kind in &self.nodes {
            probes.extend(kind.probes(&self.columns("values")?));
        }
        Ok(probes)
    }
}

impl Group {
    fn probe(&self, row: &str, is_lowered: bool) -> Probe {
        let spell = |text: &str| {
            let words = row.split_whitespace().chain(std::iter::repeat(""));
            words
                .zip(1..=5)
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
            ..Probe::default()
        }
    }

    fn against_each(&self, row: &str, columns: &[Column]) -> Vec<Column> {
        let module = |column: &Column| {
            let [top, body] = [&self.top, &self.body].map(|text| text.replace("$0", &column.text));
            let probe = Self { top, body, ..Self::default() }.probe(row, false);
            Column::new(&column.name, probe.modules.concat())
        };
        columns.iter().map(module).collect()
    }

    fn rows(&self) -> Vec<String> {
        let list = |text: &String| split_outside(text, ',').map(str::to_owned).collect::<Vec<_>>();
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
        probes.extend(file.verified()?);
        for (groups, is_lowered) in [(file.reads, false), (file.lowers, true)] {
            for group in groups {
                probes.extend(group.rows().iter().map(|row| group.probe(row, is_lowered)));
            }
        }
    }
    Ok(probes)
}

#[cfg(test)]
mod tests {
    use ptx_explorer_measured::FeatureName;

    fn fits(pattern: &str, name: &str) -> bool {
        let Some((start, rest)) = pattern.split_once("{}") else { return pattern == name };
        let Some(name) = name.strip_prefix(start) else { return false };
        (0..=name.len()).any(|at| name.get(at..).is_some_and(|name| fits(rest, name)))
    }

    #[test]
    fn every_feature_that_code_names_has_a_probe() {
        let probes = super::all().unwrap();
        // LLVM's own intrinsics come from TableGen.
        for pattern in FeatureName::PATTERNS.iter().filter(|one| !one.starts_with("intrinsic ")) {
            assert!(probes.iter().any(|probe| fits(pattern, &probe.name)), "{pattern}");
        }
    }
}
