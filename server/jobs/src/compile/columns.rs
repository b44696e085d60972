//! The compiler counts columns in a preprocessed line, which has its macros expanded, no comments
//! and single spaces. This finds them again in the line that the author wrote.

use crate::limits::ALIGNED_TOKENS;
use similar::{Algorithm, DiffTag, capture_diff_slices};

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length in bytes of the word, the string or the one sign that `text` starts with.
pub fn token_length(text: &str) -> usize {
    let word = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
    let string = text.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |end| end + 2);
    word.max(string).max(text.chars().next().map_or(0, char::len_utf8))
}

/// The columns, from 1, and the texts of a line's tokens.
fn tokens(line: &str) -> (Vec<u32>, Vec<&str>) {
    let (mut columns, mut texts, mut rest, mut column) = (Vec::new(), Vec::new(), line, 1);
    while !rest.is_empty() && !rest.starts_with("//") {
        let comment =
            rest.strip_prefix("/*").map(|open| open.find("*/").map_or(rest.len(), |end| end + 4));
        let (text, after) = rest.split_at(comment.unwrap_or_else(|| token_length(rest)));
        if comment.is_none() && !text.starts_with(char::is_whitespace) {
            columns.push(column);
            texts.push(text);
        }
        (rest, column) = (after, column + text.chars().count() as u32);
    }
    (columns, texts)
}

/// For each column of `expanded`, that of the same token in `written`, or of the macro that made it.
pub fn aligned(written: &str, expanded: &str) -> Vec<u32> {
    let ((old_columns, old), (new_columns, new)) = (tokens(written), tokens(expanded));
    if old.is_empty() || old.len().max(new.len()) > ALIGNED_TOKENS {
        return Vec::new();
    }
    let (mut columns, mut last_macro) = (Vec::new(), None);
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, from, to) = change.as_tag_tuple();
        if matches!(tag, DiffTag::Delete | DiffTag::Replace) {
            let is_name = |&at: &usize| old[at].starts_with(is_in_word);
            last_macro = from.clone().find(is_name).or(last_macro);
        }
        for (offset, at) in to.enumerate() {
            let origin = match tag {
                DiffTag::Equal => from.start + offset,
                _ => last_macro.unwrap_or(from.start.min(old.len() - 1)),
            };
            let end = new_columns[at] as usize - 1 + new[at].chars().count();
            columns.resize(end, old_columns[origin]);
        }
    }
    columns
}
