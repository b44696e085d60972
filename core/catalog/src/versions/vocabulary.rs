//! The names of all releases, and what other languages call them.

use super::{attributes, pattern};
use ptx_explorer_measured::{OverloadKind, Release, UNKNOWN_NAME, Upgrade, full_name};
use ptx_explorer_written as written;
use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::OnceLock,
};

struct Known<'a> {
    name: &'a str,
    overloads: &'a [OverloadKind],
}

struct Spellings<'a> {
    /// By the name with `_` for `.`, as C++ and TableGen spell it.
    names: BTreeMap<String, Vec<Known<'a>>>,
    /// From a clang builtin or a CUDA name to the names and patterns that it stands for.
    foreign: BTreeMap<&'a str, Vec<&'a str>>,
}

pub struct Vocabulary<'a> {
    releases: Vec<&'a Release>,
    /// The names that some release upgrades.
    old: HashSet<&'a str>,
    pub attributes: BTreeSet<&'a str>,
    /// They take every signature of every release, so they are gathered only when needed.
    spellings: OnceLock<Spellings<'a>>,
}

fn underscored(name: &str) -> String {
    name.replace('.', "_")
}

/// With one namespace at most: `ptx::elect_sync`.
fn innermost(name: &str) -> &str {
    name.rmatch_indices("::").nth(1).map_or(name, |(at, _)| &name[at + 2..])
}

/// A name that only auto-upgrade knows has no signature. Its one overload is a pointer.
fn overloads_of(upgrade: &Upgrade) -> &'static [OverloadKind] {
    let is_plain = upgrade.call.callees().eq([full_name(&upgrade.name).as_str()]);
    if is_plain { &[] } else { &[OverloadKind::AnyPtr] }
}

impl<'a> Spellings<'a> {
    fn new(releases: &[&'a Release]) -> Self {
        let mut overloads = BTreeMap::new();
        let mut foreign: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut link = |from: &'a str, to: &'a str| {
            let all = foreign.entry(from).or_default();
            all.extend((!all.contains(&to)).then_some(to));
        };
        for intrinsic in releases.iter().flat_map(|release| &release.intrinsics) {
            overloads.insert(intrinsic.name(), &intrinsic.signature.overloads[..]);
            if let Some(builtin) = &intrinsic.signature.builtin {
                link(builtin, intrinsic.name());
            }
        }
        for upgrade in releases.iter().flat_map(|release| &release.upgrades) {
            if upgrade.name != UNKNOWN_NAME {
                overloads.entry(upgrade.name.as_str()).or_insert_with(|| overloads_of(upgrade));
            }
        }
        for alias in written::aliases() {
            let meant = if alias.plain.is_empty() { &alias.intrinsics } else { &alias.plain };
            meant.iter().for_each(|name| link(innermost(&alias.name), name));
        }
        for meant in foreign.values_mut() {
            meant.retain(|name| name.contains('*') || overloads.contains_key(name));
        }
        let mut names: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (name, overloads) in overloads {
            names.entry(underscored(name)).or_default().push(Known { name, overloads });
        }
        Self { names, foreign }
    }
}

impl<'a> Vocabulary<'a> {
    pub fn new(releases: &[&'a Release]) -> Self {
        let upgraded = releases.iter().flat_map(|one| &one.upgrades).map(|one| one.name.as_str());
        Self {
            releases: releases.to_vec(),
            old: upgraded.filter(|&name| name != UNKNOWN_NAME).collect(),
            attributes: releases.iter().flat_map(|one| attributes::measured(one)).collect(),
            spellings: OnceLock::new(),
        }
    }

    fn spellings(&self) -> &Spellings<'a> {
        self.spellings.get_or_init(|| Spellings::new(&self.releases))
    }

    pub fn is_old(&self, name: &str) -> bool {
        self.old.contains(name)
    }

    /// The name that `text` is, whichever of its dots are underscores.
    pub fn name(&self, text: &str) -> Option<&'a str> {
        Some(self.spellings().names.get(&underscored(text))?.last()?.name)
    }

    /// The names that are `text`, with or without their overload suffixes. `.` and `_` are alike.
    pub fn matching(&self, text: &str) -> BTreeSet<&'a str> {
        let whole = underscored(text);
        let start = pattern::start(&whole);
        let longer = self.spellings().names.range(start.to_owned()..);
        let longer = longer.take_while(|(key, _)| key.starts_with(start));
        // The start may reach into the suffixes.
        let shorter = start
            .match_indices('_')
            .filter_map(|(at, _)| self.spellings().names.get_key_value(&start[..at]));
        let mut found = BTreeSet::new();
        for (key, all) in longer.chain(shorter) {
            for Known { name, overloads } in all {
                let is_stem = |stem: &str| pattern::matches(&underscored(stem), key);
                if pattern::matches(&whole, key)
                    || pattern::without_suffixes(text, overloads).into_iter().any(is_stem)
                {
                    found.insert(*name);
                }
            }
        }
        found
    }

    /// What the builtins and CUDA names that match `text` stand for. `None` if there is no such
    /// name, and empty for one that becomes plain IR that was not surveyed.
    pub fn foreign(&self, text: &str) -> Option<Vec<&'a str>> {
        if !text.contains('*') {
            return self.spellings().foreign.get(text).cloned();
        }
        let start = pattern::start(text);
        let alike =
            self.spellings().foreign.range(start..).take_while(|(name, _)| name.starts_with(start));
        let found: Vec<_> = alike.filter(|(name, _)| pattern::matches(text, name)).collect();
        (!found.is_empty()).then(|| found.into_iter().flat_map(|(_, all)| all).copied().collect())
    }
}
