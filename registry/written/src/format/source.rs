//! Reads one file of `data/intrinsics/`, whose shorthands the embedded data no longer has.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::schema::{Catalog, Family, Glossary, Operand, Texts, Vocabulary};
use super::template::TEXT;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupFile {
    group: Family,
    #[serde(default)]
    words: BTreeMap<String, Words>,
    #[serde(default)]
    operands: BTreeMap<String, TextOr<Operand>>,
    family: Vec<Family>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Words {
    /// Words that are their own text.
    List(Vec<String>),
    Table(BTreeMap<String, TextOr<Texts>>),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum TextOr<T> {
    Text(String),
    Full(T),
}

pub fn add_group(
    source: &str,
    catalog: &mut Catalog,
    glossary: &mut Glossary,
) -> Result<(), String> {
    let file: GroupFile = toml::from_str(source).map_err(|error| error.to_string())?;
    for (name, words) in file.words {
        if catalog.words.insert(name.clone(), vocabulary(words)).is_some() {
            return Err(format!("the words `{name}` are defined twice"));
        }
    }
    for (name, operand) in file.operands {
        let operand = match operand {
            TextOr::Text(help) => Operand { help, choices: Vec::new() },
            TextOr::Full(operand) => operand,
        };
        if glossary.insert(name.clone(), operand).is_some() {
            return Err(format!("the operand `{name}` is defined twice"));
        }
    }
    let parent = file.group.id.clone();
    catalog.families.push(file.group);
    let leaves = file.family.into_iter();
    catalog.families.extend(leaves.map(|leaf| Family { parent: Some(parent.clone()), ..leaf }));
    Ok(())
}

fn vocabulary(words: Words) -> Vocabulary {
    let only_text = |text| Texts::from([(TEXT.to_owned(), text)]);
    match words {
        Words::List(keys) => keys.into_iter().map(|key| (key.clone(), only_text(key))).collect(),
        Words::Table(table) => table
            .into_iter()
            .map(|(key, word)| match word {
                TextOr::Text(text) => (key, only_text(text)),
                TextOr::Full(fields) => (key, fields),
            })
            .collect(),
    }
}
