//! The spellings that a search treats as one, and the slips that it forgives.

/// At most so many bytes of `text`.
pub fn start(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

pub fn in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '.' | '_')
}

/// The runs of letters and digits: `.`, `_`, `::` and spaces all separate them alike.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty())
}

/// In lower case, with `separator` between the parts.
pub fn joined(text: &str, separator: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for part in parts(text) {
        if !joined.is_empty() {
            joined.push_str(separator);
        }
        joined.push_str(part);
    }
    joined.make_ascii_lowercase();
    joined
}

/// Whether `part` is a type as an overload suffix spells it: `p3`, `i32`, `v2bf16`, `p3i8`.
pub fn is_type(part: &str) -> bool {
    let digits = ["p", "i", "f", "bf", "v"].iter().find_map(|letter| part.strip_prefix(letter));
    digits.is_some_and(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
}

/// One form for "copy" and "copies", "load" and "loads". It need not be English.
pub fn singular(word: &str) -> &str {
    let stem = match word.strip_suffix("ies") {
        Some(stem) => stem,
        None if word.ends_with("ss") => word,
        None => word.strip_suffix(['s', 'y']).unwrap_or(word),
    };
    if stem.len() < 3 { word } else { stem }
}

/// Whether one letter added, dropped, changed, or swapped with the next makes `a` of `b`.
pub fn one_slip_apart(a: &[u8], b: &[u8]) -> bool {
    if a.len().abs_diff(b.len()) > 1 {
        return false;
    }
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    match (&a[same..], &b[same..]) {
        ([], []) => false,
        ([a0, a1, a @ ..], [b0, b1, b @ ..]) if (a0, a1) == (b1, b0) && a == b => true,
        (a, b) => {
            let (after_a, after_b) = (a.get(1..), b.get(1..));
            after_a == after_b || after_a == Some(b) || after_b == Some(a)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_exactly_one_edit() {
        let slip = |a: &str, b: &str| one_slip_apart(a.as_bytes(), b.as_bytes());
        for typo in ["snyc", "syc", "syncc", "sinc", "ync", "syn", "ysnc", "sycn"] {
            assert!(slip(typo, "sync") && slip("sync", typo), "{typo}");
        }
        for other in ["sync", "sy", "cnys", "sink", "yscn", ""] {
            assert!(!slip(other, "sync") && !slip("sync", other), "{other}");
        }
    }
}
