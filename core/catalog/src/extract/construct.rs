//! What a construct needs besides a call's extraction: a kernel's header, and names that do not
//! depend on the function's place in its module.

use crate::call::EXAMPLE;
use ptx_explorer_measured::Template;
use ptx_explorer_ptx::{Function, Statement};

/// LLVM puts the function's number after each of these.
const NUMBERED: [&str; 2] = ["$L__BB", "__local_depot"];

/// `.entry` or `.func` with the name, then each directive before the body.
pub fn header(function: &Function<'_>) -> Vec<Statement> {
    let head = &function.text[..function.text.len() - function.body.len() - "{}".len()];
    let kind = head.split_whitespace().next().unwrap_or_default();
    let directives = head.rsplit_once(')').map_or("", |(_, after)| after).lines();
    let directives = directives.map(|line| line.split("//").next().unwrap_or_default().trim());
    let directives = directives.filter(|line| !line.is_empty()).map(str::to_owned);
    [format!("{kind} {EXAMPLE}")].into_iter().chain(directives).map(Statement::from).collect()
}

pub fn steady(template: Template, function: &str) -> Template {
    let line = |line: String| {
        NUMBERED.into_iter().fold(line.replace(function, EXAMPLE), |line, prefix| {
            let mut pieces = line.split(prefix);
            let start = pieces.next().unwrap_or_default().to_owned();
            pieces.fold(start, |text, piece| {
                text + prefix + "0" + piece.trim_start_matches(|c: char| c.is_ascii_digit())
            })
        })
    };
    Vec::from(template).into_iter().map(line).collect::<Vec<_>>().into()
}
