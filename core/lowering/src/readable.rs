//! PTX for people to read: without its line information, which is often most of its lines.

use ptx_explorer_ptx::{Statement, StatementKind, code_tokens, statements};
use ptx_explorer_source::Span;
use serde::{Deserialize, Serialize};

/// The labels that only debug sections refer to.
const DEBUG_LABELS: [&str; 3] = ["$L__tmp", "$L__func_begin", "$L__func_end"];

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Readable {
    pub text: String,
    /// For each line of `text`, its number in the whole PTX.
    whole_lines: Vec<u32>,
}

/// It goes by statements, so nothing that runs can hide on the line of a `.loc`.
fn is_line_information(statement: &Statement<'_>) -> bool {
    let mut words = code_tokens(statement.text).map(|token| token.text);
    match words.next() {
        Some(".loc" | ".file") => true,
        Some(".section") => words.next().is_some_and(|name| name.starts_with(".debug_")),
        _ => false,
    }
}

/// The places of what is left out, in order.
fn left_out(ptx: &str) -> Vec<Span> {
    let all = statements(ptx);
    let is_debug_label = |name: &str| DEBUG_LABELS.iter().any(|start| name.starts_with(start));
    let mut instructions = all.iter().filter(|one| one.instruction().is_some());
    let jumps_to_one =
        instructions.any(|one| code_tokens(one.text).any(|token| is_debug_label(token.text)));
    let is_left_out = |statement: &&Statement<'_>| match statement.kind {
        StatementKind::Label(name) => is_debug_label(name) && !jumps_to_one,
        _ => is_line_information(statement),
    };
    all.iter().filter(is_left_out).map(|one| Span::of(ptx, one.text)).collect()
}

impl Readable {
    pub fn new(ptx: &str) -> Self {
        let (spans, mut readable) = (left_out(ptx), Self::default());
        let mut was_blank = true;
        for (line, number) in ptx.lines().zip(1..) {
            let Span { start, end } = Span::of(ptx, line.trim());
            let around = spans.get(spans.partition_point(|span| span.end < end));
            let is_blank = start == end;
            if is_blank && was_blank || around.is_some_and(|span| span.start <= start) {
                continue;
            }
            was_blank = is_blank;
            readable.text.extend([line, "\n"]);
            readable.whole_lines.push(number);
        }
        readable
    }

    /// Lines count from 1. `None` for one that is left out.
    pub fn shown_line(&self, whole_line: u32) -> Option<u32> {
        self.whole_lines.binary_search(&whole_line).ok().map(|at| at as u32 + 1)
    }

    pub fn whole_line(&self, shown_line: u32) -> Option<u32> {
        self.whole_lines.get(shown_line.checked_sub(1)? as usize).copied()
    }
}
