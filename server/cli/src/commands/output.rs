//! Prints a command's result, for people or as JSON.

use ptx_explorer_jobs::failure::{Failure, Result};
use serde::Serialize;
use std::io::{self, Write};

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn print(self, value: &impl Serialize, for_people: impl FnOnce() -> String) -> Result<()> {
        let text = match self.json {
            true => serde_json::to_string_pretty(value).map_err(Failure::machine)? + "\n",
            false => for_people(),
        };
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            // `head` has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written
                .map_err(|error| Failure::machine(format!("could not write the output: {error}"))),
        }
    }

    pub fn failure(self, failure: &Failure) {
        eprintln!("error: {}", failure.message);
        // If this cannot be written either, the line above has said enough.
        let _ = self.print(&serde_json::json!({ "error": failure.body() }), String::new);
    }
}

/// Rows with their columns lined up.
pub fn table<const N: usize>(rows: &[[String; N]], indent: &str) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        let cells: String = cells.map(|(cell, width)| format!("{cell:width$}  ")).collect();
        format!("{indent}{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
