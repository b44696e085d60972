//! Picks the names of intrinsics and constructs out of a list, or out of any source text.

use super::Timeline;
use crate::names;
use indexmap::IndexSet;
use ptx_explorer_registry::{PREFIX, is_construct};
use std::collections::{HashMap, HashSet};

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

/// No name is near this long, so a longer word is not looked up.
const LONGEST_WORD: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Word<'t> {
    text: &'t str,
    /// A program goes on to finish it: `shfl.sync.$mode`, `"ld.x" + n`.
    is_unfinished: bool,
    /// The word after it, where that matters.
    next: &'t str,
    /// It stands in a list, where any word is meant as a name.
    is_listed: bool,
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._*".contains(c)
}

fn words(line: &str, is_listed: bool) -> Vec<Word<'_>> {
    let (mut words, mut rest) = (Vec::<Word<'_>>::new(), line);
    while let Some(start) = rest.find(is_in_word) {
        let text;
        (text, rest) = rest[start..]
            .split_at(rest[start..].find(|c| !is_in_word(c)).unwrap_or(rest.len() - start));
        if text.len() > LONGEST_WORD || text == "volatile" || !text.contains(char::is_alphabetic) {
            continue;
        }
        if let Some(last) = words
            .last_mut()
            .filter(|last| ["atomicrmw", "load", "store", "fence"].contains(&last.text))
        {
            last.next = text;
        }
        let is_joined = rest.strip_prefix(['"', '\'']).is_some_and(|after| {
            text.ends_with(['.', '_']) || after.trim_start().starts_with(['+', '*'])
        });
        let is_unfinished =
            text.ends_with('*') || rest.starts_with(['$', '{', '%', '#']) || is_joined;
        words.push(Word { text, is_unfinished, next: "", is_listed });
    }
    words
}

/// What a line of IR says with more than a word.
fn construct_in_line(line: &str, has_annotations: bool) -> Option<&'static str> {
    let size = line.split_once("alloca ").and_then(|(_, rest)| rest.split(", ").nth(1));
    if size.is_some_and(|size| size.starts_with('i') && size.contains(" %")) {
        Some("ir.alloca.dynamic")
    } else {
        (has_annotations && line.contains("\"kernel\"")).then_some("kernel.entry")
    }
}

struct Picker<'a, 'b> {
    timeline: &'b Timeline<'a>,
    /// By the name with `_` for `.`, and by the clang builtin.
    underscored: HashMap<String, &'a str>,
}

impl Picker<'_, '_> {
    fn known(&self, text: &str) -> Option<String> {
        self.timeline.resolve(text).map(|subject| subject.text())
    }

    /// Names between commas, brackets, quotes or bullets, of which at least half are known.
    fn is_list(&self, text: &str) -> bool {
        let is_apart = |c: char| c.is_whitespace() || ",\"'`-[]\u{feff}".contains(c);
        let mut items = text.split(is_apart).filter(|item| !item.is_empty() && *item != "*");
        let count = items.clone().count();
        let is_known = |item: &&str| {
            let has_marks = item.contains(PREFIX) || item.ends_with('*') || is_construct(item);
            has_marks || self.underscored.contains_key(&item.replace('.', "_"))
        };
        items.clone().all(|item| item.chars().all(is_in_word))
            && (count == 1 || 2 * items.by_ref().filter(is_known).count() >= count)
    }

    /// For a word that is certainly meant as a name. One that is only the start of some stands for
    /// them all, and one that nobody has is kept, to be reported.
    fn meant(&self, text: &str, is_unfinished: bool) -> Option<String> {
        let stem = Some(text.trim_end_matches(['.', '*'])).filter(|stem| !stem.is_empty())?;
        let pattern = if is_unfinished {
            format!("{}*", text.trim_end_matches('*'))
        } else {
            format!("{stem}.*")
        };
        let start = || (!self.timeline.matching(&pattern).is_empty()).then(|| pattern.clone());
        let found = if is_unfinished {
            start().or_else(|| self.known(stem))
        } else {
            self.known(stem).or_else(start)
        };
        Some(found.unwrap_or_else(|| stem.to_owned()))
    }

    fn underscored(&self, word: &str) -> Option<String> {
        let spelt = UNDERSCORED.iter().find_map(|start| word.strip_prefix(start));
        let key = spelt.or(word.strip_prefix(BUILTIN));
        let builtin = self.underscored.get(word).filter(|_| word.starts_with("__"));
        builtin.or_else(|| self.underscored.get(key?)).map(|&name| name.to_owned())
    }

    fn name(&self, Word { text, is_unfinished, next, is_listed }: Word<'_>) -> Option<String> {
        if let Some((_, rest)) = text.split_once(PREFIX) {
            return self.meant(rest, is_unfinished);
        }
        let word = text.trim_end_matches(['.', '*']);
        let is_keyword = |(keyword, _): &&(&str, &str)| match keyword.strip_suffix('*') {
            Some(start) => {
                word.strip_prefix(start).is_some_and(|axis| ["x", "y", "z"].contains(&axis))
            }
            None => *keyword == word,
        };
        let keyword = KEYWORDS.iter().find(is_keyword).map(|(_, name)| (*name).to_owned());
        let construct = |text: &str| self.known(text).filter(|name| is_construct(name));
        keyword.or_else(|| self.underscored(word.rsplit('.').next()?)).or_else(|| match word {
            "atomicrmw" if next.is_empty() && is_listed => Some("ir.atomicrmw.*".into()),
            "atomicrmw" => construct(&format!("ir.atomicrmw.{next}")),
            "load" | "store" if next == "atomic" => Some(format!("ir.{word}.atomic")),
            "fence" if AFTER_FENCE.contains(&next) => Some("ir.fence".into()),
            "alloca" if is_listed => Some("ir.alloca.dynamic".into()),
            _ if is_listed => self.meant(names::short(text), is_unfinished),
            _ if word.starts_with("llvm.") || word.starts_with("nvvm.") => {
                construct(word).or_else(|| self.known(word.strip_prefix("nvvm.")?))
            }
            // A word such as `exit` or `barrier` is a name only in a list.
            _ if word.contains('.') && self.underscored.contains_key(&word.replace('.', "_")) => {
                self.known(word)
            }
            _ => None,
        })
    }
}

impl Timeline<'_> {
    /// Each once, in the order of the text, without `llvm.nvvm.`. One may have overload suffixes,
    /// end with `*`, or be in no release.
    pub fn names_in(&self, text: &str) -> Vec<String> {
        let mut underscored = HashMap::new();
        for intrinsic in self.releases.iter().flat_map(|release| &release.intrinsics) {
            underscored.insert(intrinsic.name().replace('.', "_"), intrinsic.name());
            underscored.extend(
                intrinsic.signature.builtin.clone().map(|builtin| (builtin, intrinsic.name())),
            );
        }
        underscored
            .extend(self.upgrades().map(|one| (one.name.replace('.', "_"), one.name.as_str())));
        let picker = Picker { timeline: self, underscored };
        let (is_listed, has_annotations) =
            (picker.is_list(text), text.contains("nvvm.annotations"));
        let (mut asked, mut names) = (HashSet::new(), IndexSet::new());
        for line in text.split(['\n', '\r']) {
            let new = words(line, is_listed).into_iter().filter(|&word| asked.insert(word));
            names.extend(new.filter_map(|word| {
                let is_enumerator = || line.contains(&format!("Intrinsic::{}", word.text));
                let unknown = || {
                    word.text
                        .strip_prefix("nvvm_")
                        .filter(|_| is_enumerator())
                        .map(|rest| rest.replace('_', "."))
                };
                picker.name(word).or_else(unknown)
            }));
            names.extend(construct_in_line(line, has_annotations).map(str::to_owned));
        }
        names.into_iter().collect()
    }
}
