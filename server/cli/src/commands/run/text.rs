//! A run's result, for people.

use ptx_explorer_launch::{Launch, RunDiagnostic, RunResult};
use ptx_explorer_sim::remarks;
use ptx_explorer_source::{Lines, excerpt};
use std::path::Path;

/// How many of a buffer's elements are printed for people.
const SHOWN_ELEMENTS: usize = 16;
/// How much of a line is printed under its counts.
const SHOWN_CHARACTERS: usize = 96;

fn finding_for_people(finding: &RunDiagnostic, path: &Path, lines: &Lines<'_>) -> String {
    let (mut text, path) = (finding.heading(), path.display().to_string());
    let own = finding.line.zip(finding.column).filter(|_| finding.detail.places.is_empty());
    let own = own.map(|(line, column)| (line, column, ""));
    let places =
        finding.detail.places.iter().map(|place| (place.line, place.column, &*place.label));
    for (line, column, label) in own.into_iter().chain(places) {
        text += &excerpt(&path, lines.text(line), line, (column, column), label);
    }
    text + &finding.help_line() + "\n"
}

pub fn for_people(result: &RunResult, launch: &Launch, path: &Path, ir: &str) -> String {
    let mut text = result.printed.clone();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let lines = &Lines::new(ir);
    text.extend(result.diagnostics.iter().map(|finding| finding_for_people(finding, path, lines)));
    for remark in remarks::remarks(&result.counts) {
        let instruction: String = lines
            .text(remark.line)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(SHOWN_CHARACTERS)
            .collect();
        text +=
            &format!("{}:{}: {}\n    {instruction}\n", path.display(), remark.line, remark.summary);
    }
    if !result.counts.is_empty() {
        text += &format!("{}\n", remarks::CAVEAT);
    }
    for (name, buffer) in &launch.buffers {
        let Some(bytes) = result.buffers.get(name) else { continue };
        let (element, values) = (buffer.element, bytes.0.chunks_exact(buffer.element.bytes()));
        let count = values.len();
        let shown: Vec<_> = values.take(SHOWN_ELEMENTS).map(|value| element.show(value)).collect();
        let more = if count > SHOWN_ELEMENTS { " …" } else { "" };
        text += &format!("{name}: {count} × {element}: {}{more}\n", shown.join(" "));
    }
    text + result.outcome.name() + "\n"
}
