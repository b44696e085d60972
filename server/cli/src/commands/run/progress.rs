//! Shows on a terminal how far a long run has come.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ptx_explorer_sim::{Progress, grouped};
use std::time::Duration;

const TEMPLATE: &str =
    "[{bar:30}] {human_pos} of {human_len} blocks started, {msg} steps, {elapsed}";
/// A run that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

/// Is gone from the terminal once it is dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style.progress_chars("=> "));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, Progress { started_blocks, blocks, steps }: Progress) {
        if self.0.elapsed() >= PATIENCE {
            self.0.update(|state| {
                state.set_len(blocks);
                state.set_pos(started_blocks);
            });
            self.0.set_message(grouped(steps));
        }
    }
}
