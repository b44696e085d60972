//! Makes modules of the templates in `samples/fixes`, whose README has their format.

use super::{Case, Expected, launch};
use crate::workbench::{root, settings};
use fastrand::Rng;
use serde_json::{Value, json};
use std::{collections::HashMap, fs};

pub struct Template {
    head: String,
    text: String,
}

pub fn all() -> Vec<Template> {
    let folder = fs::read_dir(root().join("samples/fixes")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut all = Vec::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|one| one == "ll")) {
        for template in fs::read_to_string(file).unwrap().split(";;; ").skip(1) {
            let (head, text) = template.split_once('\n').unwrap();
            all.push(Template { head: head.into(), text: text.into() });
        }
    }
    all
}

/// Replaces what stands between each `open` and `close`, from the innermost out.
fn replaced(text: &str, [open, close]: [&str; 2], mut by: impl FnMut(&str) -> String) -> String {
    let mut text = text.to_owned();
    while let Some(end) = text.find(close) {
        let start = text[..end].rfind(open).unwrap();
        let new = by(&text[start + open.len()..end]);
        text.replace_range(start..end + close.len(), &new);
    }
    text
}

fn chosen(text: &str, rng: &mut Rng) -> String {
    let mut linked = HashMap::new();
    replaced(text, ["«", "»"], |choice| {
        let (label, options) = choice.split_once('§').unwrap_or(("", choice));
        let options: Vec<_> = options.split('¦').collect();
        let drawn = rng.usize(..options.len());
        let at =
            if label.is_empty() { drawn } else { *linked.entry(label.to_owned()).or_insert(drawn) };
        options[at].into()
    })
}

/// One of `15-22`, or `23` itself.
fn one_of(releases: &str, rng: &mut Rng) -> u32 {
    let (first, last) = releases.split_once('-').unwrap_or((releases, releases));
    rng.u32(first.parse::<u32>().unwrap()..=last.parse().unwrap())
}

impl Template {
    pub fn case(&self, rng: &mut Rng) -> Case {
        let whole = chosen(&format!("{}\n{}", self.head, self.text), rng);
        let (head, text) = whole.split_once('\n').unwrap();
        let (words, changes) = head.split_at(head.find('{').unwrap_or(head.len()));
        let words: Vec<_> = words.split_whitespace().collect();
        let to = one_of(words[2], rng);
        let from = if words[0] == "same" { to } else { one_of(words[0], rng) };
        let sm = words.iter().find(|word| word.starts_with("sm_")).unwrap_or(&"sm_80");
        let has = |word| words.contains(&word);
        let side = |at: usize| {
            replaced(text, ["⟦", "⟧"], |both| both.split('⇒').nth(at).unwrap().into())
        };
        Case {
            ir: side(0),
            meant: side(1),
            from: settings(json!({ "llvm": from, "sm": sm })),
            to: settings(json!({ "llvm": to, "sm": sm, "in_memory": has("in-memory") })),
            launch: Some(launch(rng, &changes.parse().unwrap_or(Value::Null))),
            expected: if has("kept") { Expected::Kept } else { Expected::Mended },
        }
    }
}
