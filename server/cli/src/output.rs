//! How a command ends, and the pieces of its text for people.

use ptx_explorer_source::{Diagnostic, Lines, excerpt};
use std::path::Path;

/// How a command that did its work ends.
pub enum Outcome {
    Fine,
    InputHasFault,
}

impl Outcome {
    pub fn fine_if(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::InputHasFault }
    }
}

/// Rows with their columns lined up.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>, indent: &str) -> String {
    let rows = Vec::from_iter(rows);
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        let cells: String = cells.map(|(cell, width)| format!("{cell:width$}  ")).collect();
        format!("{indent}{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

/// What the real tools said.
pub fn tool_diagnostic(diagnostic: &Diagnostic, path: &Path, ir: &str) -> String {
    let mut text = diagnostic.heading();
    if let Some(line) = diagnostic.line {
        let source = Lines::new(ir).text(line);
        let start = (source.len() - source.trim_start().len()) as u32 + 1;
        let columns = diagnostic.column.map_or((start, u32::MAX), |column| (column, column));
        text += &excerpt(&path.display().to_string(), source, line, columns, "");
    }
    text + &diagnostic.help_line()
}
