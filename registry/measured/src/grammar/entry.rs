//! One instruction, such as `ld` or `cp.async.bulk`, with all its forms.

use super::{choices::Choices, operand::OperandRule};
use crate::Cells;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// What ptxas calls the instruction. Its modifiers follow that in any order.
    pub name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// Pairs of parts of which the first must stand before the second.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ordered: Vec<(u8, u8)>,
    /// Modifiers that make no difference to ptxas where the parts have no place for them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignores: Vec<String>,
    /// Others that it takes there in some forms. Of a name that has one there, nothing is known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tolerates: Vec<String>,
    pub supports: Vec<Cells>,
    pub rules: Vec<OperandRule>,
    /// What ptxas takes. They do not overlap, and each value is one index into `supports`.
    pub forms: Vec<Pattern>,
    /// The operands of those forms. Each value is a list of indexes into `rules`.
    pub operands: Vec<Pattern>,
}

/// A place for one of several modifiers. Parts with the same words, such as the two types of a
/// conversion, are filled in order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// Written, for people: `rounding`, `type of A`.
    pub name: String,
    /// Without their dots.
    pub words: Vec<String>,
}

/// For each part, 0 if it is left out, or else the number of its word, from 1.
pub type Pick = Vec<u8>;

/// Every pick with one of the `choices` for each part, with each of the `layouts`. A layout is one
/// way to list the operands, such as with a cache policy or without.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern {
    pub choices: Vec<Choices>,
    pub layouts: Choices,
    pub value: Vec<u16>,
}

/// A name with one list of operands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Form<'g> {
    pub layout: u8,
    pub operands: Vec<&'g OperandRule>,
    pub on: &'g Cells,
}

/// A modifier for which an instruction has no place left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Misfit<'a> {
    pub modifier: &'a str,
}

/// What `find` gives for the longest start of `name` that ends at a dot, or for all of it.
pub fn longest_stem<T>(name: &str, find: impl FnMut(&str) -> Option<T>) -> Option<T> {
    /// No instruction's own name is longer, and a text may have any number of dots.
    const LONGEST: usize = 64;
    let ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
    let ends: Vec<usize> = ends.take_while(|&end| end <= LONGEST).collect();
    ends.into_iter().rev().map(|end| &name[..end]).find_map(find)
}

impl Part {
    /// `None` for the choice of none.
    pub fn word(&self, choice: u8) -> Option<&str> {
        self.words.get(usize::from(choice).checked_sub(1)?).map(String::as_str)
    }

    pub fn choice(&self, word: &str) -> Option<u8> {
        u8::try_from(self.words.iter().position(|own| own == word)? + 1).ok()
    }
}

impl Pattern {
    pub fn has(&self, pick: &[u8]) -> bool {
        self.choices.iter().zip(pick).all(|(choices, &choice)| choices.contains(choice))
    }

    /// How many picks it has.
    pub fn count(&self) -> usize {
        self.choices.iter().map(|choices| choices.count()).product()
    }

    pub fn picks(&self) -> Vec<Pick> {
        self.choices.iter().fold(vec![Pick::new()], |picks, choices| {
            let extended =
                |pick: Pick| choices.iter().map(move |choice| [&pick[..], &[choice]].concat());
            picks.into_iter().flat_map(extended).collect()
        })
    }
}

impl Entry {
    /// Of a name that starts with this instruction's.
    pub fn modifiers<'a>(&self, name: &'a str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        name.get(self.name.len()..).unwrap_or_default().split('.').skip(1)
    }

    /// Puts a modifier into the first free part that has it, and gives that part.
    pub fn place(&self, pick: &mut [u8], modifier: &str) -> Option<usize> {
        let mut free = self.parts.iter().enumerate().filter(|&(at, _)| pick[at] == 0);
        let (at, choice) = free.find_map(|(at, part)| Some((at, part.choice(modifier)?)))?;
        pick[at] = choice;
        Some(at)
    }

    /// Reads the modifiers of a name that starts with this instruction's.
    pub fn read<'a>(&self, name: &'a str) -> Result<Pick, Misfit<'a>> {
        let mut pick = vec![0; self.parts.len()];
        for modifier in self.modifiers(name) {
            self.place(&mut pick, modifier).ok_or(Misfit { modifier })?;
        }
        Ok(pick)
    }

    pub fn words<'e>(&'e self, pick: &[u8]) -> impl Iterator<Item = &'e str> {
        self.parts.iter().zip(pick).filter_map(|(part, &choice)| part.word(choice))
    }

    /// With its modifiers in the usual order.
    pub fn spell(&self, pick: &[u8]) -> String {
        self.words(pick).fold(self.name.clone(), |name, word| name + "." + word)
    }

    /// Where ptxas takes one of `self.forms`.
    pub fn support(&self, form: &Pattern) -> &Cells {
        &self.supports[usize::from(form.value[0])]
    }

    /// By layout. There are none if ptxas takes the name on no target.
    pub fn forms_of(&self, pick: &[u8]) -> Vec<Form<'_>> {
        let lists: Vec<_> = self.operands.iter().filter(|list| list.has(pick)).collect();
        let mut forms = Vec::new();
        for pattern in self.forms.iter().filter(|pattern| pattern.has(pick)) {
            for layout in pattern.layouts.iter() {
                let Some(list) = lists.iter().find(|list| list.layouts.contains(layout)) else {
                    continue;
                };
                let operands = list.value.iter().map(|&at| &self.rules[usize::from(at)]).collect();
                forms.push(Form { layout, operands, on: self.support(pattern) });
            }
        }
        forms.sort_by_key(|form| form.layout);
        forms
    }

    /// Every name that ptxas takes somewhere, ascending.
    pub fn picks(&self) -> Vec<Pick> {
        let mut all: Vec<Pick> = self.forms.iter().flat_map(Pattern::picks).collect();
        all.sort();
        all.dedup();
        all
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read = || {
            let [choices, layouts, value] = text.split('|').collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Self {
                choices: choices
                    .split_whitespace()
                    .map(|one| one.parse().ok())
                    .collect::<Option<_>>()?,
                layouts: layouts.parse().ok()?,
                value: value
                    .split_whitespace()
                    .map(|one| one.parse().ok())
                    .collect::<Option<_>>()?,
            })
        };
        read().ok_or_else(|| format!("`{text}` is not a pattern of forms"))
    }
}

impl From<Pattern> for String {
    fn from(Pattern { choices, layouts, value }: Pattern) -> Self {
        fn spaced(all: &[impl fmt::Display]) -> String {
            all.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
        }
        format!("{}|{layouts}|{}", spaced(&choices), spaced(&value))
    }
}
