//! A line of a text as a terminal shows it, with marks under a fault.

/// Of a longer line, only so many characters round the fault are shown.
pub const SHOWN_COLUMNS: usize = 160;

/// A terminal would obey a control character.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\t' && c != '\n' { '\u{fffd}' } else { c })
        .collect()
}

/// The line with its number, marks under columns `from` up to `to`, and `label` after them.
pub fn quotation(text: &str, line: u32, (from, to): (u32, u32), label: &str) -> String {
    let (from, to) = ((from as usize).saturating_sub(1), (to as usize).saturating_sub(1));
    let is_long = text.chars().nth(SHOWN_COLUMNS).is_some() || from > SHOWN_COLUMNS;
    let skipped = if is_long && from + 40 > SHOWN_COLUMNS { from - 40 } else { 0 };
    let mut rest = text.chars().skip(skipped);
    let mut shown: Vec<char> = rest.by_ref().take(SHOWN_COLUMNS).collect();
    let indent: String =
        shown.iter().take(from - skipped).map(|&c| if c == '\t' { c } else { ' ' }).collect();
    let marks = "^".repeat(to.min(skipped + shown.len()).saturating_sub(from).max(1));
    if let Some(first) = shown.first_mut().filter(|_| skipped > 0) {
        *first = '…';
    }
    shown.extend(rest.next().map(|_| '…'));
    let (margin, shown) = (" ".repeat(line.to_string().len()), String::from_iter(shown));
    let marks = format!("{indent}{marks} {label}");
    printable(&format!("{margin} |\n{line} | {shown}\n{margin} | {}\n", marks.trim_end()))
}

/// A [`quotation`] under its file, line and column.
pub fn excerpt(path: &str, text: &str, line: u32, (from, to): (u32, u32), label: &str) -> String {
    let (margin, path) = (" ".repeat(line.to_string().len()), printable(path));
    format!("{margin}--> {path}:{line}:{}\n", from.max(1))
        + &quotation(text, line, (from, to), label)
}
