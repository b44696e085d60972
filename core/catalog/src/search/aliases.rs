//! Matches a query against CUDA names and clang builtins.

use super::query::Query;
use super::ranking::{Ranking, Reason, Tier};
use super::spelling::{is_type, joined, one_slip_apart};
use super::typos;
use super::vocabulary::Vocabulary;
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_written as written;
use std::ops::Range;

/// Fewer letters than this start, or are one slip from, too many aliases.
const SHORTEST_GUESS: usize = 4;

#[derive(Debug, Clone)]
pub struct Aliases(Vec<Alias>);

#[derive(Debug, Clone)]
struct Alias {
    name: String,
    lower: String,
    /// Its letters and digits, without the namespace.
    loose: String,
    /// The intrinsics of this release, best first.
    targets: Vec<Range<usize>>,
    /// The names of those that only other releases have, spelt as [`Query::key`] is.
    absent: Vec<String>,
    note: Option<&'static str>,
    operands: &'static [(String, String)],
}

impl Alias {
    fn new(name: &str, targets: Vec<Range<usize>>) -> Self {
        let (lower, loose) = (name.to_ascii_lowercase(), loose(name));
        Self {
            name: name.to_owned(),
            lower,
            loose,
            targets,
            absent: Vec::new(),
            note: None,
            operands: &[],
        }
    }

    fn offer<'a>(&'a self, tier: Tier, cost: usize, ranking: &mut Ranking<'a>) {
        for (place, range) in self.targets.iter().enumerate() {
            for index in range.clone() {
                ranking.offer(
                    index,
                    tier,
                    (cost << 8 | place) as u32,
                    Reason::Alias(&self.name, self.operands),
                );
            }
        }
    }
}

impl Aliases {
    pub fn new(release: &Release) -> Self {
        let mut aliases = Vec::new();
        for written in written::aliases() {
            let mut alias = Alias::new(&written.name, Vec::new());
            (alias.note, alias.operands) = (written.note.as_deref(), &written.operands);
            for pattern in &written.intrinsics {
                match matching(release, pattern) {
                    range if range.is_empty() => alias.absent.push(pattern.to_ascii_lowercase()),
                    range => alias.targets.push(range),
                }
            }
            aliases.push(alias);
        }
        for (index, intrinsic) in release.nvvm().iter().enumerate() {
            if let Some(builtin) = &intrinsic.signature.builtin {
                aliases.push(Alias::new(builtin, std::iter::once(index..index + 1).collect()));
            }
        }
        Self(aliases)
    }

    /// Whether an identifier of a program is one, in whatever namespace.
    pub fn has(&self, identifier: &str) -> bool {
        let name = unqualified(identifier);
        let qualified = name.len() < identifier.len();
        self.0.iter().any(|alias| {
            alias.name == name
                || qualified
                    && alias.name.strip_suffix(name).is_some_and(|rest| rest.ends_with(':'))
        })
    }

    pub fn offer<'a>(&'a self, query: &Query, vocabulary: &Vocabulary, ranking: &mut Ranking<'a>) {
        let (lower, loose) = (query.text.to_ascii_lowercase(), loose(&query.text));
        // `load` is a word and `ballot` a part of names, rather than `load_matrix_sync` or `__ballot`.
        let guess = !vocabulary.has(unqualified(&lower)) && loose.len() >= SHORTEST_GUESS;
        let is_part = vocabulary.is_name_part(&lower);
        let is_prose = lower.contains(' ');
        // `mma bf16` names parts of intrinsics, and only happens to start `__mma_bf16_…`.
        let all_parts = lower.split_whitespace().all(|word| vocabulary.is_name_part(word));
        let literal = guess || lower.starts_with('_') || lower.contains("::");
        for alias in &self.0 {
            let (tier, untyped) = if alias.lower == lower {
                (Tier::Alias, 0)
            } else if alias.loose == loose && !is_part {
                (Tier::LooseAlias, 0)
            } else if literal && alias.lower.starts_with(&lower) {
                (Tier::AliasStart, alias.lower.len() - lower.len())
            } else if guess
                && !all_parts
                && alias.loose.starts_with(&loose)
                && !(is_prose && alias.name.contains(':'))
            {
                (Tier::LooseAlias, alias.loose.len() - loose.len())
            } else {
                continue;
            };
            alias.offer(tier, untyped, ranking);
            if let Some(note) = alias.note {
                ranking.remark(if untyped == 0 { tier } else { Tier::Nearest }, || note.to_owned());
            }
        }
    }

    pub fn offer_misspelt<'a>(&'a self, query: &Query, ranking: &mut Ranking<'a>) {
        let loose = loose(&query.text);
        if loose.len() <= SHORTEST_GUESS {
            return;
        }
        for alias in &self.0 {
            if one_slip_apart(alias.loose.as_bytes(), loose.as_bytes()) {
                alias.offer(Tier::Misspelt, 1, ranking);
                let forgiven = typos::note(&query.text, &alias.name);
                ranking.remark(Tier::Misspelt, || with_note(forgiven, alias));
            }
        }
    }

    /// An alias lists its intrinsics of every release, so it leads from one that this release
    /// lacks to those that do the same job here.
    pub fn offer_successors<'a>(
        &'a self,
        query: &Query,
        llvm: ReleaseId,
        ranking: &mut Ranking<'a>,
    ) {
        let named = |pattern: &String| match pattern.strip_suffix('*') {
            Some(start) => query.key.starts_with(start),
            None => query.key.strip_prefix(pattern).is_some_and(|suffix| {
                let mut types = suffix.split('.');
                types.next() == Some("") && types.all(is_type)
            }),
        };
        let mut helpful = Vec::new();
        for alias in &self.0 {
            if let Some(pattern) = alias.absent.iter().find(|pattern| named(pattern))
                && (alias.note.is_some() || !alias.targets.is_empty())
            {
                let wild = pattern.ends_with('*');
                // The fewer intrinsics an alias lists, the more alike they are.
                let breadth =
                    alias.targets.len() + alias.absent.len() + if wild { 1000 } else { 0 };
                alias.offer(Tier::Successor, breadth, ranking);
                helpful.push((breadth, alias));
            }
        }
        if let Some((_, narrowest)) = helpful.into_iter().min_by_key(|&(breadth, _)| breadth) {
            let absence = format!("LLVM {llvm} has no `{}`.", query.text);
            ranking.remark(Tier::Successor, || with_note(absence, narrowest));
        }
    }
}

fn with_note(sentence: String, alias: &Alias) -> String {
    match alias.note {
        Some(note) => format!("{sentence} {note}"),
        None => sentence,
    }
}

/// The intrinsics that a name, or a prefix with `*`, stands for.
fn matching(release: &Release, pattern: &str) -> Range<usize> {
    let start = pattern.trim_end_matches('*');
    let first = release.nvvm().partition_point(|intrinsic| intrinsic.name() < start);

    first
        ..first
            + release.nvvm()[first..]
                .iter()
                .take_while(|i| written::matches(pattern, i.name()))
                .count()
}

/// A PTX modifier such as `.shared::cta` has no namespace.
fn unqualified(name: &str) -> &str {
    name.rsplit_once("::").filter(|_| !name.contains('.')).map_or(name, |(_, name)| name)
}

fn loose(name: &str) -> String {
    joined(unqualified(name), "")
}
