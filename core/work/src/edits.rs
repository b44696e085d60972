//! Edits of a text: as an editor reports them, as two texts imply them, and what they do to lines.

use ptx_explorer_source::Edit;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Past so many changed lines, two texts are not searched for likenesses: that is quadratic.
const MOST_DIFFED_LINES: usize = 20_000;

/// An edit as a browser counts: in UTF-16 units of the text before it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replaced {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

/// `edits` are in the order of the text.
pub fn in_bytes(text: &str, edits: Vec<Replaced>) -> Vec<Edit> {
    let (mut characters, mut units) = (text.chars(), 0);
    let mut offset = |wanted: usize| {
        while units < wanted
            && let Some(character) = characters.next()
        {
            units += character.len_utf16();
        }
        text.len() - characters.as_str().len()
    };
    let edit =
        |one: Replaced| Edit { start: offset(one.from), end: offset(one.to), text: one.insert };
    edits.into_iter().map(edit).collect()
}

/// The one edit that makes `new` of `old`, and leaves their common start and end alone.
pub fn difference(old: &str, new: &str) -> Edit {
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let start = old.floor_char_boundary(start);
    let tails = old[start..].bytes().rev().zip(new[start..].bytes().rev());
    let end = old.ceil_char_boundary(old.len() - tails.take_while(|(a, b)| a == b).count());
    Edit { start, end, text: new[start..new.len() - (old.len() - end)].into() }
}

/// Edits that make `new` of `old`, and spare the lines that are the same or only changed within.
pub(crate) fn by_lines(old: &str, new: &str) -> Vec<Edit> {
    let [old_lines, new_lines] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    if old_lines.len().min(new_lines.len()) > MOST_DIFFED_LINES {
        return vec![difference(old, new)];
    }
    let (mut edits, mut at) = (Vec::new(), 0);
    let mut replace = |old: &str, new: &str| {
        let Edit { start, end, text } = difference(old, new);
        edits.extend((old != new).then(|| Edit { start: at + start, end: at + end, text }));
        at += old.len();
    };
    for operation in capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines) {
        let (tag, old, new) = operation.as_tag_tuple();
        let (old, new) = (&old_lines[old], &new_lines[new]);
        if tag == DiffTag::Equal || old.len() == new.len() {
            old.iter().zip(new).for_each(|(old, new)| replace(old, new));
        } else {
            replace(&old.concat(), &new.concat());
        }
    }
    edits
}

fn line_feeds(text: &str) -> u32 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u32
}

/// Where a line of `text` is after `edits`; `None` if they took it away.
pub(crate) fn follow(text: &str, edits: &[Edit], line: u32) -> Option<u32> {
    let start: usize = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
    let own = text[start..].split('\n').next().unwrap_or_default();
    // The line is where its first word is, so that a break in its indentation takes it along.
    let (word, end) = (start + own.len() - own.trim_start().len(), start + own.len());
    let mut followed = line;
    for edit in edits {
        let covers = edit.start <= start && edit.end >= end && edit.start < edit.end;
        let is_whole_text = (edit.start, edit.end) == (0, text.len());
        if covers && (edit.start < start || edit.end > end || is_whole_text) {
            return None;
        }
        let is_before = edit.end <= word && (!own.trim().is_empty() || edit.start < start);
        if is_before || edit.start < start {
            followed += line_feeds(&edit.text);
            followed -= line_feeds(&text[edit.start..edit.end.min(start).max(edit.start)]);
        }
    }
    Some(followed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_source::apply_edits;

    fn any_text(rng: &mut fastrand::Rng) -> String {
        let piece = |_| rng.choice(["a", "é", "è", "🦀", "🦁", " ", "\n", "\n"]).unwrap();
        (0..12).map(piece).collect()
    }

    #[test]
    fn the_edits_between_two_texts_make_one_of_the_other() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let (old, new) = (any_text(&mut rng), any_text(&mut rng));
            let (one, several) = (difference(&old, &new), by_lines(&old, &new));
            assert_eq!(apply_edits(&old, &several), new);
            assert_eq!(apply_edits(&old, std::slice::from_ref(&one)), new);

            let units = |at: usize| old[..at].encode_utf16().count();
            let told =
                Replaced { from: units(one.start), to: units(one.end), insert: one.text.clone() };
            assert_eq!(in_bytes(&old, vec![told]), [one]);
            for line in 1..=line_feeds(&old) + 1 {
                let followed = follow(&old, &several, line);
                assert!(followed.is_none_or(|line| (1..=line_feeds(&new) + 1).contains(&line)));
            }
        }
    }

    #[test]
    fn a_line_is_followed_until_it_is_taken_away() {
        let text = "one\n  two\nthree";
        let after =
            |start, end, new: &str| follow(text, &[Edit { start, end, text: new.into() }], 2);
        assert_eq!(after(0, 0, "a\nb\n"), Some(4), "typing above");
        assert_eq!(after(6, 6, "\n"), Some(3), "Enter before its first word");
        assert_eq!(after(9, 9, "\n"), Some(2), "Enter at its end");
        assert_eq!(after(4, 9, "x"), Some(2), "typing over it");
        assert_eq!(after(3, 4, ""), Some(1), "joining it to the line above");
        assert_eq!(after(0, 7, ""), Some(1), "cutting up to its middle");
        assert_eq!(after(4, 10, ""), None, "cutting it");
        assert_eq!(after(0, 15, "one\n  two\nfour"), None, "pasting over everything");
    }
}
