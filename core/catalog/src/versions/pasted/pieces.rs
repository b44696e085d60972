//! Follows a name that a program puts together: `fma.$(rnd).f`, `"fma." + rnd + ".f"`, `fma_##rnd`.

pub const QUOTES: [char; 3] = ['"', '\'', '`'];
/// How far the pieces of one name are followed.
const LONGEST_EXPRESSION: usize = 400;
const SEPARATORS: [char; 2] = ['.', '_'];

/// These join strings wherever they follow one. Of two that start alike, the longer is first.
const JOINING: [&str; 8] = ["++", "+", "*", "<<", "<>", "..", "||", "##"];
/// These have other uses, and so does no operator at all. They join only a name that is plainly open.
const MAYBE_JOINING: [&str; 7] = [",", "#", ".", "&", "~", "^", ""];
/// What makes a string of a literal, before a `+`.
const CONVERSIONS: [&str; 3] = [".to_string()", ".to_owned()", ")"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'t> {
    Text(&'t str),
    /// An expression, which has its value only when the program runs.
    Gap(&'t str),
    /// An identifier beside `##`: a parameter of the macro, or else text.
    Pasted(&'t str),
}

pub fn is_in_identifier(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn is_in_name(c: char) -> bool {
    is_in_identifier(c) || c == '.'
}

pub fn split_while(text: &str, is_in: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in(c)).unwrap_or(text.len()))
}

/// Blanks, and the backslash that continues a macro.
fn after_space(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\\')
}

/// For a text that starts with a bracket: what is inside, and what is after.
pub fn bracketed(text: &str) -> Option<(&str, &str)> {
    text.starts_with(['(', '[', '{']).then_some(())?;
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        if depth == 0 {
            return Some((&text[1..at], &text[at + 1..]));
        }
    }
    None
}

/// `$x`, `$(x)`, `${x}`, `#{x}`, `\(x)`, `{x}`, `%s`, `%02d`, `%(x)s` or `@x@`.
fn interpolation(text: &str) -> Option<(&str, &str)> {
    let mark = text.chars().next().filter(char::is_ascii)?;
    let (inner, variable) = (&text[1..], split_while(&text[1..], is_in_identifier));
    match mark {
        '{' => bracketed(text),
        '#' | '\\' => bracketed(inner),
        '$' => bracketed(inner).or(Some(variable).filter(|(name, _)| !name.is_empty())),
        '@' => Some((variable.0, variable.1.strip_prefix('@')?)),
        '%' => {
            let format = bracketed(inner).map_or(inner, |(_, rest)| rest);
            let format =
                format.trim_start_matches(|c: char| c.is_ascii_digit() || ".*$lz".contains(c));
            Some(("", format.strip_prefix(|c: char| c.is_ascii_alphabetic())?))
        }
        _ => None,
    }
}

/// An operand such as `mode`, `#mode`, `ty->name()` or `(ftz ? ".ftz" : "")`.
fn expression(text: &str) -> (&str, &str) {
    let mut rest = text.trim_start_matches(['#', '&', '@']);
    loop {
        let word = split_while(rest, |c| is_in_name(c) || ":$!".contains(c)).1;
        let word = word.strip_prefix("->").unwrap_or(word);
        let after = bracketed(word).map_or(word, |(_, after)| after);
        if after.len() == rest.len() {
            return text.split_at(text.len() - rest.len());
        }
        rest = after;
    }
}

#[derive(Default)]
struct Name<'t>(Vec<Piece<'t>>);

impl<'t> Name<'t> {
    fn text(&mut self, rest: &'t str) -> &'t str {
        let (text, rest) = split_while(rest, is_in_name);
        self.0.extend((!text.is_empty()).then_some(Piece::Text(text)));
        rest
    }

    fn ends_with(&self, marks: &[char]) -> bool {
        matches!(self.0.last(), Some(Piece::Text(text)) if text.ends_with(marks))
    }

    /// From the end of a string, takes expressions up to the next string of the name, and gives
    /// the inside of that.
    fn across_strings(&mut self, rest: &'t str) -> Option<&'t str> {
        let converted = CONVERSIONS.iter().find_map(|call| rest.strip_prefix(call));
        let mut rest = converted.filter(|rest| after_space(rest).starts_with('+')).unwrap_or(rest);
        loop {
            rest = after_space(rest);
            let operator =
                JOINING.iter().chain(&MAYBE_JOINING).find(|one| rest.starts_with(**one))?;
            let (joins, operand) =
                (JOINING.contains(operator), after_space(&rest[operator.len()..]));
            let is_open = self.ends_with(&SEPARATORS);
            if let Some(inside) = operand.strip_prefix(QUOTES) {
                let is_item = *operator == "," && !matches!(self.0.last(), Some(Piece::Gap(_)));
                let goes_on = inside.starts_with(SEPARATORS) || is_open;
                return (joins || goes_on && !is_item).then_some(inside);
            }
            let (value, after) = expression(operand);
            (!value.is_empty() && (joins || is_open)).then_some(())?;
            self.0.push(Piece::Gap(value.trim_start_matches('#')));
            rest = after;
        }
    }

    /// Takes one more piece or several, and gives what follows them.
    fn step(&mut self, rest: &'t str, paste: &str) -> Option<&'t str> {
        if let Some((value, after)) = interpolation(rest) {
            self.0.push(Piece::Gap(value));
            return Some(self.text(after));
        }
        if let Some(after) = rest.strip_prefix(QUOTES) {
            let inside = self.across_strings(after);
            if inside.is_none() && self.ends_with(&SEPARATORS) {
                self.0.push(Piece::Gap(""));
            }
            return Some(self.text(inside?));
        }
        let operand = after_space(after_space(rest).strip_prefix(paste)?);
        if let Some(inside) = operand.strip_prefix('"') {
            return Some(self.text(inside));
        }
        let (word, after) = split_while(operand, is_in_identifier);
        self.0.push(if word.is_empty() { Piece::Gap("") } else { Piece::Pasted(word) });
        Some(after)
    }
}

/// `word` and what the text after it adds to it.
pub fn pieces<'t>(word: &'t str, mut rest: &'t str) -> Vec<Piece<'t>> {
    let is_tablegen = word.starts_with("int_") && !after_space(rest).starts_with("##");
    let mut name = Name(vec![Piece::Text(word)]);
    while let Some(after) = name.step(rest, if is_tablegen { "#" } else { "##" }) {
        rest = after;
    }
    // As in `CONCAT(nvvm_shfl_, mode)`.
    if name.ends_with(&['_']) {
        name.0.push(Piece::Gap(""));
    }
    name.0
}

/// As much of the start of `text` as one name can take.
pub fn nearby(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_EXPRESSION)]
}

/// The lines of a text, with their ends.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' })
}
