//! Finds names that one release lacks and others have.

use crate::site::Names;
use ptx_explorer_registry::PREFIX;
use ptx_explorer_written as written;

/// Shorter fragments are in too many names to be a hint.
const MIN_FRAGMENT_CHARS: usize = 3;

/// The names that `query` may mean and that release `llvm` lacks, with the releases that have them.
///
/// A whole name, alone or in pasted text and with or without overload suffixes, is the only answer.
/// Otherwise, with `fragments`, the answer is what the query stands for as a CUDA name, or else
/// every name that holds all its words.
pub fn elsewhere<'a>(
    names: &'a Names,
    llvm: u32,
    query: &str,
    fragments: bool,
) -> Vec<(&'a str, &'a [u32])> {
    let lacking = |(name, releases): (&'a String, &'a Vec<u32>)| {
        (!releases.contains(&llvm)).then_some((name.as_str(), releases.as_slice()))
    };
    let pasted = query.split_once(PREFIX).and_then(|(_, rest)| {
        rest.split(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c)).next()
    });
    let text = pasted.unwrap_or(query).trim();
    let dotted = text.replace('_', ".");
    let stems = pasted.into_iter().flat_map(|name| name.rmatch_indices('.'));
    let mut wholes = [text, &dotted].into_iter().chain(stems.map(|(at, _)| &text[..at]));
    if let Some(whole) = wholes.find_map(|name| names.get_key_value(name)) {
        return lacking(whole).into_iter().collect();
    }
    if !fragments || text.len() < MIN_FRAGMENT_CHARS {
        return Vec::new();
    }
    if let Some(alias) = written::aliases().iter().find(|alias| alias.name == text) {
        let is_meant = |name: &str| {
            alias.intrinsics.iter().any(|pattern| match pattern.strip_suffix('*') {
                Some(prefix) => name.starts_with(prefix),
                None => name == pattern,
            })
        };
        return names.iter().filter_map(lacking).filter(|(name, _)| is_meant(name)).collect();
    }
    let words = dotted.to_ascii_lowercase();
    let holds_words = |name: &str| {
        let name = name.replace('_', ".").to_ascii_lowercase();
        words.split_whitespace().all(|word| name.contains(word))
    };
    names.iter().filter_map(lacking).filter(|(name, _)| holds_words(name)).collect()
}

/// The one of `releases` that is closest to `llvm`; the newer of two.
pub fn nearest_release(releases: &[u32], llvm: u32) -> Option<u32> {
    releases.iter().rev().copied().min_by_key(|release| release.abs_diff(llvm))
}

/// Ascending releases as `15 to 18, 22, 23`.
pub fn releases_in_words(releases: &[u32]) -> String {
    let runs = releases.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|run| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        few => few.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}
