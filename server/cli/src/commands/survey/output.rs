//! What the surveys of LLVM and of ptxas print alike.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on a terminal, and plain lines elsewhere. It is cleared when it is dropped.
pub struct Bar {
    bar: ProgressBar,
    subject: String,
}

impl Bar {
    pub fn new(subject: String) -> Self {
        let style = ProgressStyle::with_template("{msg:32} [{bar:30}] {pos}/{len} {elapsed}");
        let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
        Self {
            bar: bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
            subject,
        }
    }

    pub fn show(&self, stage: &str, done: usize, total: usize) {
        let Self { bar, subject } = self;
        let message = format!("{subject}: {stage}");
        if bar.is_hidden() {
            let count = if done == 0 { String::new() } else { format!(" {done}/{total}") };
            eprintln!("{message}{count} ({} s)", bar.elapsed().as_secs());
        }
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        bar.set_message(message);
    }
}

pub fn difference_lines(file: &str, recorded: &[String], measured: &[String]) -> String {
    let marked = |mark: char, lines: &[String]| {
        lines.iter().map(|line| format!("{mark}{line}\n")).collect::<String>()
    };
    format!("{file}:\n{}{}", marked('-', recorded), marked('+', measured))
}
