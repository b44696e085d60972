//! Valid modules with a token or two changed.

use super::{Case, compare, random_settings};
use crate::workbench::{check, sample};
use fastrand::Rng;
use llvm_ir_parser::{Span, Token, TokenKind, parse, tokens, tree::Function};
use ptx_explorer_check::Settings;
use serde::Deserialize;
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fs,
    ops::Range,
    path::Path,
};

/// Folders of modules, from the repository's root. Each is drawn as often as it is listed.
const FOLDERS: [&str; 7] = [
    "samples/frontends",
    "samples/frontends",
    "samples/frontends",
    "samples/mutants",
    "samples/mutants",
    "samples/mutants",
    "samples/reports",
];

/// ptxas takes too long over a larger one.
const MOST_INSTRUCTIONS: usize = 120;

/// Finding a valid module costs more than judging a mutant.
const MUTANTS_OF_ONE: u32 = 3;

/// `samples/mutants/words.json`
#[derive(Deserialize)]
struct Words {
    /// A word is replaced by another of its class.
    classes: BTreeMap<String, Vec<String>>,
    /// For a token, the classes of which a word may be put after it.
    after: BTreeMap<String, Vec<String>>,
}

fn modules_in(folder: &Path, all: &mut Vec<String>) {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|one| one.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            modules_in(&path, all);
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            all.push(fs::read_to_string(path).unwrap());
        }
    }
}

/// One function of a module, with all that it names. `None` if that is much.
fn excerpt(source: &str, rng: &mut Rng) -> Option<String> {
    let (module, _) = parse(source);
    let defined: Vec<&Function<'_>> =
        module.functions.iter().filter(|one| !one.blocks.is_empty()).collect();
    let mut texts: HashMap<&str, &str> = HashMap::new();
    texts.extend(module.functions.iter().map(|one| (one.name.0, one.text)));
    texts.extend(module.globals.iter().map(|one| (one.name.0, one.text)));
    texts.extend(module.groups.iter().map(|one| (one.name.0, one.text)));
    texts.extend(module.metadata.iter().map(|one| (one.name.0, one.text)));
    let lists = module.metadata.iter().filter(|one| one.name.number().is_none());
    let mut open: Vec<&str> = lists.map(|one| one.name.0).collect();
    open.push(rng.choice(defined)?.name.0);
    let mut kept = HashSet::new();
    while let Some(name) = open.pop() {
        if let Some(text) = texts.get(name).filter(|_| kept.insert(name)) {
            open.extend(tokens(text).map(|token| token.text));
        }
    }
    let functions = module.functions.iter().filter(|one| kept.contains(one.name.0));
    (functions.flat_map(Function::instructions).count() <= MOST_INSTRUCTIONS).then_some(())?;
    let dropped = texts.iter().filter(|(name, _)| !kept.contains(*name));
    let mut dropped: Vec<_> = dropped.map(|(_, text)| module.span(text)).collect();
    dropped.sort();
    let mut text = source.to_owned();
    dropped.iter().rev().for_each(|span| text.replace_range(span.range(), ""));
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with(';'));
    Some(lines.flat_map(|line| [line, "\n"]).collect())
}

/// A module that `check` passes, with the settings for which it does.
fn valid_case(folders: &[Vec<String>], rng: &mut Rng) -> Case {
    loop {
        let folder = rng.choice(folders).unwrap();
        let Some(ir) = excerpt(rng.choice(folder).unwrap(), rng) else { continue };
        let passes = |settings: &Settings| !check(&ir, *settings).fails();
        if let Some(settings) = (0..3).map(|_| random_settings(rng)).find(passes) {
            return Case { ir, settings };
        }
    }
}

impl Words {
    fn of_class(&self, class: &str, rng: &mut Rng) -> &str {
        rng.choice(&self.classes[class]).unwrap()
    }

    /// The classes that have the token, each with how much of `rest`, which it starts, is the word.
    fn classes_of(&self, token: Token<'_>, rest: &str) -> Vec<(&str, usize)> {
        let by_kind = match token.kind {
            TokenKind::Integer => Some("integer"),
            TokenKind::Float => Some("value"),
            _ => None,
        };
        let mut all = Vec::from_iter(by_kind.map(|class| (class, token.text.len())));
        for (class, words) in &self.classes {
            let is_it = |word: &&String| word.split(['(', ' ']).next() == Some(token.text);
            if let Some(word) = words.iter().find(is_it) {
                let has_argument = rest[token.text.len()..].starts_with('(');
                let length = match rest.find(')') {
                    _ if rest.starts_with(word) && !has_argument => word.len(),
                    Some(close) if has_argument => close + 1,
                    _ => token.text.len(),
                };
                all.push((class, length));
            }
        }
        all
    }

    /// A stretch of `ir`, and what takes its place. `None` where the token that was drawn has no
    /// change of the kind that was drawn.
    fn change(&self, ir: &str, all: &[Token<'_>], rng: &mut Rng) -> Option<(Range<usize>, String)> {
        let at = rng.usize(..all.len());
        let (token, other) = (all[at], *rng.choice(all)?);
        let own = Span::of(ir, token.text).range();
        let ends_line = all.get(at + 1).is_none_or(|next| next.starts_line);
        Some(match rng.u32(..64) {
            0 | 1 => (own, String::new()),
            2 => (own.end..own.end, format!(" {}", other.text)),
            3 => (own, other.text.into()),
            4 => {
                let next = all.get(at + 1)?.text;
                (own.start..Span::of(ir, next).end, format!("{next} {}", token.text))
            }
            5 => {
                let class = rng.choice(self.classes.keys())?;
                (own.end..own.end, format!(" {}", self.of_class(class, rng)))
            }
            6..10 if token.starts_line => {
                let end = own.start + ir[own.start..].find('\n')?;
                let copies = if rng.bool() { 0 } else { 2 };
                (own.start..end + 1, ir[own.start..=end].repeat(copies))
            }
            10..20 if token.kind == other.kind && token.text != other.text => {
                (own, other.text.into())
            }
            20..38 => {
                let (class, length) = rng.choice(self.classes_of(token, &ir[own.start..]))?;
                (own.start..own.start + length, self.of_class(class, rng).into())
            }
            38..58 => {
                let key = if token.kind == TokenKind::Hash { "#" } else { token.text };
                let class = rng.choice(self.after.get(key)?)?;
                (own.end..own.end, format!(" {}", self.of_class(class, rng)))
            }
            58.. if ends_line => (own.end..own.end, format!(", {}", self.of_class("clause", rng))),
            _ => return None,
        })
    }

    fn mutate(&self, ir: &mut String, rng: &mut Rng) {
        let all: Vec<_> = tokens(ir).filter(|token| token.kind != TokenKind::Comment).collect();
        let (range, text) =
            std::iter::repeat_with(|| self.change(ir, &all, rng)).flatten().next().unwrap();
        ir.replace_range(range, &text);
    }

    /// Most changes break the grammar or a type, which shows little, so few of those are kept.
    fn mutant(&self, valid: &str, rng: &mut Rng) -> String {
        loop {
            let mut ir = valid.to_owned();
            for _ in 0..if rng.u32(..5) == 0 { 2 } else { 1 } {
                self.mutate(&mut ir, rng);
            }
            let (module, errors) = parse(&ir);
            let is_plainly_wrong = !errors.is_empty() || !module.verify().is_empty();
            if ir != valid && (!is_plainly_wrong || rng.u32(..12) == 0) {
                return ir;
            }
        }
    }
}

#[test]
fn mutated_modules() {
    let words: Words = serde_json::from_str(&sample("mutants/words.json")).unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = FOLDERS.map(|folder| {
        let mut all = Vec::new();
        modules_in(&root.join(folder), &mut all);
        all
    });
    let mut made = 0;
    let mut valid = Case { ir: String::new(), settings: Settings::default() };
    compare("mutants", |rng| {
        if made % MUTANTS_OF_ONE == 0 {
            valid = valid_case(&folders, rng);
        }
        made += 1;
        Case { ir: words.mutant(&valid.ir, rng), settings: valid.settings }
    });
}
