//! Finds names that one release lacks and others have.

use crate::{
    name_index::Names,
    search::{Hit, Index},
};
use ptx_explorer_measured::{PREFIX, Release, ReleaseId};
use ptx_explorer_written as written;

/// Shorter fragments are in too many names to be a hint.
const MIN_FRAGMENT_CHARS: usize = 3;

/// The names that `query` may mean and that release `llvm` lacks. One may be in no release, if it
/// is known to auto-upgrade or was only ever proposed.
///
/// A whole name, alone or in pasted text and with or without overload suffixes, is the only answer.
/// Otherwise, with `fragments`, the answer is what the query stands for as a CUDA name, or else
/// every name that holds all its words.
pub fn elsewhere(names: &Names, llvm: ReleaseId, query: &str, fragments: bool) -> Vec<String> {
    let is_lacking =
        |name: &&String| !names.states(name).any(|(id, state)| id == llvm && state.is_present());
    let pasted = query.split_once(PREFIX).and_then(|(_, rest)| {
        rest.split(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c)).next()
    });
    let text = pasted.unwrap_or(query).trim();
    let dotted = text.replace('_', ".");
    let stems = pasted.into_iter().flat_map(|name| name.rmatch_indices('.'));
    let mut wholes = [text, &dotted].into_iter().chain(stems.map(|(at, _)| &text[..at]));
    if let Some((whole, _)) = wholes.find_map(|name| names.marks.get_key_value(name)) {
        return Some(whole).filter(is_lacking).cloned().into_iter().collect();
    }
    if written::landed(&dotted).is_some() {
        return vec![dotted.clone()];
    }
    if !fragments || text.len() < MIN_FRAGMENT_CHARS {
        return Vec::new();
    }
    if let Some(alias) = written::aliases().iter().find(|alias| alias.name == text) {
        let is_meant =
            |name: &&String| alias.intrinsics.iter().any(|one| written::matches(one, name));
        return names.marks.keys().filter(is_meant).filter(is_lacking).cloned().collect();
    }
    let words = dotted.to_ascii_lowercase();
    let holds_words = |name: &str| {
        let name = name.replace('_', ".").to_ascii_lowercase();
        words.split_whitespace().all(|word| name.contains(word))
    };
    names.marks.keys().filter(is_lacking).filter(|name| holds_words(name)).cloned().collect()
}

/// Whether a later release may answer better. Words also match loosely: `tensor memory` is in the
/// description of every TMA copy.
pub fn may_be_later(query: &str, is_exact: bool) -> bool {
    !is_exact || query.split_whitespace().nth(1).is_some()
}

/// The names that answer a query in a later release and that `here` lacks, unless it answers as well:
/// exactly, and from the family of the later release's best answer.
pub fn only_later(
    (here, own): (&Release, &Index),
    (later, index): (&Release, &Index),
    query: &str,
) -> Vec<String> {
    let (found, results) = (own.search(query), index.search(query));
    let names = results.hits.iter().map(|hit| later.intrinsics[hit.index].name());
    let Some(best) = names.clone().next().filter(|_| results.is_exact) else { return Vec::new() };
    let is_kin =
        |hit: &Hit| written::family(here.intrinsics[hit.index].name()) == written::family(best);
    if found.is_exact && found.hits.iter().any(is_kin) {
        return Vec::new();
    }
    names.take_while(|name| here.intrinsic(name).is_none()).map(Into::into).collect()
}

/// Ascending releases as `15 to 18, 22, 22.1.8, 23`.
pub fn releases_in_words(releases: &[ReleaseId]) -> String {
    let follows = |a: &ReleaseId, b: &ReleaseId| {
        a.shipped().zip(b.shipped()).is_some_and(|(a, b)| b.checked_sub(a) == Some(1))
    };
    let runs = releases.chunk_by(follows).map(|run| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        few => few.iter().map(ReleaseId::as_str).collect::<Vec<_>>().join(", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}
