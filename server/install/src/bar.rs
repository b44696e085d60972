//! Shows an install on standard error.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};

use crate::{Error, Progress, Store, Tool};

const TEMPLATE: &str = "  [{bar:30}] {decimal_bytes}/{decimal_total_bytes} {wide_msg}";

/// Installs `tool` with a bar on a terminal and a few plain lines elsewhere. Says nothing when it
/// is there already.
pub fn install_with_bar(store: &Store, tool: Tool) -> Result<PathBuf, Error> {
    let style = ProgressStyle::with_template(TEMPLATE).unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style.progress_chars("=> "));
    let on_terminal = io::stderr().is_terminal();
    let heading = Once::new();
    let quarters_shown = AtomicU64::new(0);

    let result = store.install(tool, &|progress: Progress| {
        let (done, total) = (progress.done_bytes, progress.total_bytes);
        heading.call_once(|| {
            let (title, source, size) = (tool.title(), tool.source(), DecimalBytes(total));
            say(&format!("Installing {title} from {source} ({size})"));
        });
        if on_terminal {
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(progress.step);
        } else if let Some(quarters) = (4 * done).checked_div(total)
            && quarters_shown.fetch_max(quarters, Ordering::Relaxed) < quarters
        {
            say(&format!("  {:3}% {}", 25 * quarters, progress.step));
        }
    });

    bar.finish_and_clear();
    if let Ok(folder) = &result
        && heading.is_completed()
    {
        say(&format!("  installed in {}", folder.display()));
    }
    result
}

/// Unlike `eprintln!`, lets the install go on when standard error is closed.
fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
