//! What one word of a pasted text stands for.

use crate::{
    names,
    versions::{Timeline, attributes::ATTRIBUTE},
};
use ptx_explorer_measured::{PREFIX, is_construct};
use ptx_explorer_written as written;

/// How C++ and TableGen spell `llvm.nvvm.`.
const UNDERSCORED: [&str; 2] = ["int_nvvm_", "nvvm_"];
const BUILTIN: &str = "__nvvm_";

/// Words that stand for a construct wherever they are. A trailing `*` takes an `x`, a `y` or a `z`.
const KEYWORDS: [(&str, &str); 11] = [
    ("cmpxchg", "ir.cmpxchg"),
    ("frem", "ir.frem"),
    ("ptx_kernel", "kernel.entry"),
    ("PTX_Kernel", "kernel.entry"),
    ("grid_constant", "kernel.grid_constant"),
    ("maxntid*", "kernel.maxntid"),
    ("reqntid*", "kernel.reqntid"),
    ("cluster_dim_*", "kernel.cluster_dim"),
    ("minctasm", "kernel.minctasm"),
    ("maxnreg", "kernel.maxnreg"),
    ("maxclusterrank", "kernel.maxclusterrank"),
];

const AFTER_FENCE: [&str; 5] = ["syncscope", "acquire", "release", "acq_rel", "seq_cst"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Word<'t> {
    /// With `*` for what a program fills in.
    pub text: String,
    /// The namespace before it: `Intrinsic`.
    pub scope: &'t str,
    /// The word after it, where that matters.
    pub next: &'t str,
    /// It stands in a list, where any word is meant as a name.
    pub is_listed: bool,
    /// It is a whole string, or a whole line.
    pub is_alone: bool,
}

pub enum Meaning {
    /// Without `llvm.nvvm.`.
    Names(Vec<String>),
    /// It is or makes a name, and which one cannot be told.
    Unread,
}

fn one(name: impl Into<String>) -> Meaning {
    Meaning::Names(vec![name.into()])
}

fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn keyword(word: &str) -> Option<Meaning> {
    let is_keyword = |(keyword, _): &&(&str, &str)| match keyword.strip_suffix('*') {
        Some(start) => word.strip_prefix(start).is_some_and(|axis| ["x", "y", "z"].contains(&axis)),
        None => *keyword == word,
    };
    KEYWORDS.iter().find(is_keyword).map(|&(_, name)| one(name))
}

impl Timeline<'_> {
    fn known(&self, text: &str) -> Option<String> {
        self.resolve(text).map(|subject| subject.text())
    }

    fn has_matches(&self, pattern: &str) -> bool {
        !self.matching(pattern).is_empty()
    }

    /// For a word that is certainly meant as a name. One that is only the start of some stands for
    /// them all, and one that nobody has is kept, to be reported.
    fn meant(&self, text: &str) -> Meaning {
        if !has_letters(text) {
            return Meaning::Unread;
        }
        let stem = text.trim_end_matches(['.', '*']);
        if text.contains('*') {
            let whole = self.known(stem).filter(|_| !self.has_matches(text));
            return one(whole.unwrap_or_else(|| text.into()));
        }
        let start = || Some(format!("{stem}.*")).filter(|pattern| self.has_matches(pattern));
        one(self.known(stem).or_else(start).unwrap_or_else(|| stem.into()))
    }

    /// For what follows `nvvm_`.
    fn underscored(&self, rest: &str) -> Option<Meaning> {
        let dotted = rest.replace('_', ".");
        match self.vocabulary().name(rest) {
            Some(name) => Some(one(name)),
            None if !rest.contains('*') => None,
            None if !has_letters(rest) => Some(Meaning::Unread),
            None => self.has_matches(&dotted).then(|| one(dotted)),
        }
    }

    /// `Intrinsic::nvvm_barrier0`, `int_nvvm_barrier0`
    fn enumerator(&self, word: &str, scope: &str) -> Option<Meaning> {
        let rest = UNDERSCORED.iter().find_map(|start| word.strip_prefix(start))?;
        let is_certain = scope == "Intrinsic" || word.starts_with("int_");
        self.underscored(rest).or_else(|| is_certain.then(|| self.meant(&rest.replace('_', "."))))
    }

    /// A clang builtin or a name of CUDA's.
    fn foreign(&self, word: &str, scope: &str) -> Option<Meaning> {
        let (vocabulary, builtin) = (self.vocabulary(), word.strip_prefix(BUILTIN));
        if !has_letters(builtin.unwrap_or(word)) {
            return builtin.map(|_| Meaning::Unread);
        }
        let linked = vocabulary.foreign(&format!("{scope}::{word}")).or(vocabulary.foreign(word));
        let is_known = linked.is_some() || builtin.is_some();
        let mut all: Vec<String> = linked.into_iter().flatten().map(str::to_owned).collect();
        if let Some(Meaning::Names(alike)) = builtin.and_then(|rest| self.underscored(rest)) {
            all.extend(alike);
        }
        if all.is_empty() { is_known.then_some(Meaning::Unread) } else { Some(Meaning::Names(all)) }
    }

    fn attribute(&self, word: &str) -> Option<Meaning> {
        match self.attribute_named(word) {
            Some(name) => Some(one(format!("{ATTRIBUTE}{name}"))),
            None => word.contains('-').then_some(Meaning::Unread),
        }
    }

    /// `llvm.fma.f32`, `nvvm.maxntid`, `nvvm.barrier0`
    fn dotted(&self, word: &str) -> Option<Meaning> {
        let (start, rest) = word.split_once('.')?;
        if !word.contains('*') {
            let construct = self.known(word).filter(|name| is_construct(name));
            return construct.or_else(|| self.known(rest).filter(|_| start == "nvvm")).map(one);
        }
        if !has_letters(rest) {
            return Some(Meaning::Unread);
        }
        let pattern = if start == "nvvm" { rest.into() } else { format!("ir.{word}") };
        self.has_matches(&pattern).then(|| one(pattern))
    }

    pub(super) fn meaning(&self, word: &Word<'_>) -> Option<Meaning> {
        let &Word { ref text, scope, next, is_listed, is_alone } = word;
        if let Some((_, rest)) = text.split_once(PREFIX) {
            return (!rest.is_empty()).then(|| self.meant(rest));
        }
        let word = text.trim_end_matches('.');
        let member = word.rsplit('.').next().unwrap_or_default();
        // A word such as `exit`, `barrier` or `clock` is a name only in a list.
        let is_english = |word: &str| !is_listed && word.chars().all(|c| c.is_ascii_lowercase());
        let foreign =
            |word| self.foreign(word, scope).filter(|_| !is_english(word) || !scope.is_empty());
        let special = keyword(word)
            .or_else(|| self.attribute(word))
            .or_else(|| self.enumerator(member, scope))
            .or_else(|| foreign(word))
            .or_else(|| foreign(member).filter(|_| member != word && !is_listed));
        let construct = |text: &str| self.known(text).filter(|name| is_construct(name)).map(one);
        special.or_else(|| match word {
            "atomicrmw" if next.is_empty() && is_listed => Some(one("ir.atomicrmw.*")),
            "atomicrmw" => construct(&format!("ir.atomicrmw.{next}")),
            "load" | "store" if next == "atomic" => Some(one(format!("ir.{word}.atomic"))),
            "fence" if AFTER_FENCE.contains(&next) => Some(one("ir.fence")),
            "alloca" if is_listed => Some(one("ir.alloca.dynamic")),
            _ if scope == "Intrinsic" => construct(&format!("ir.llvm.{word}")),
            // MLIR's operations choose their intrinsics by their operands.
            _ if scope == "NVVM" && word.ends_with("Op") => Some(Meaning::Unread),
            _ if is_listed => Some(self.meant(names::short(text))),
            _ if word.starts_with("llvm.") && written::renamed(word).is_some() => {
                written::renamed(word).map(|name| self.meant(names::short(&name)))
            }
            _ if word.starts_with("llvm.") || word.starts_with("nvvm.") => self.dotted(word),
            _ if word.contains('.') || is_alone && !is_english(word) => {
                self.vocabulary().name(word).and_then(|_| self.known(word)).map(one)
            }
            _ => None,
        })
    }
}
