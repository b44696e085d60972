//! What a construct needs besides a call's extraction: a kernel's header, and names that do not
//! depend on the function's place in its module.

use crate::call::EXAMPLE;
use ptx_explorer_measured::Template;
use ptx_explorer_ptx::{Function, OwnedStatement};

/// LLVM puts the function's number after each of these.
const NUMBERED: [&str; 2] = ["$L__BB", "__local_depot"];

/// `.entry` or `.func` with the name, then each directive before the body.
pub fn header(function: &Function<'_>) -> Vec<OwnedStatement> {
    let keyword = if function.is_kernel { ".entry" } else { ".func" };
    let directives = function.directives.iter().map(|one| OwnedStatement::new(one.text));
    [format!("{keyword} {EXAMPLE}").into()].into_iter().chain(directives).collect()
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
