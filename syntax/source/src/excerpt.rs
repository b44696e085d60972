//! A line of a text as a terminal shows it, with marks under a fault.

/// Of a longer line, only so many characters round the fault are shown.
const SHOWN_COLUMNS: usize = 160;

/// A terminal would obey a control character.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\t' && c != '\n' { '\u{fffd}' } else { c })
        .collect()
}

/// The line with marks under columns `from` up to `to`, and `label` after them.
pub fn excerpt(path: &str, text: &str, line: u32, (from, to): (u32, u32), label: &str) -> String {
    let (from, to) = ((from as usize).saturating_sub(1), (to as usize).saturating_sub(1));
    let skipped = if from + 40 > SHOWN_COLUMNS { from - 40 } else { 0 };
    let shown: Vec<char> = text.chars().skip(skipped).take(SHOWN_COLUMNS).collect();
    let indent: String =
        shown.iter().take(from - skipped).map(|&c| if c == '\t' { c } else { ' ' }).collect();
    let marks = "^".repeat(to.min(skipped + shown.len()).saturating_sub(from).max(1));
    let (margin, shown) = (" ".repeat(line.to_string().len()), String::from_iter(shown));
    let marks = format!("{indent}{marks} {label}");
    printable(&format!(
        "{margin}--> {path}:{line}:{}\n{margin} |\n{line} | {shown}\n{margin} | {}\n",
        from + 1,
        marks.trim_end()
    ))
}
