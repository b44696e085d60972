//! A run's result, for people.

use ptx_explorer_check::render::{self, Listing, Quoter};
use ptx_explorer_launch::{Launch, LineCounts, RunResult, by_source_line};
use ptx_explorer_sim::remarks::{CAVEAT, Remark, remarks};

/// How many of a buffer's elements are printed for people.
const SHOWN_ELEMENTS: usize = 16;

fn counts_for_people(counts: &[LineCounts], listing: &Listing<'_>) -> String {
    let quoter = Quoter::new(listing);
    let lines = |remark: &Remark| {
        let (place, code) = quoter.briefly(remark.line, remark.source.as_ref());
        format!("{place}: {}\n    {code}\n", remark.summary)
    };
    remarks(&by_source_line(counts)).iter().map(lines).collect::<String>() + CAVEAT + "\n"
}

pub fn for_people(result: &RunResult, launch: &Launch, listing: &Listing<'_>) -> String {
    let mut text = result.printed.clone();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text += &render::for_people(listing);
    if !result.counts.is_empty() {
        text += &counts_for_people(&result.counts, listing);
    }
    for (name, buffer) in &launch.buffers {
        let Some(bytes) = result.buffers.get(name) else { continue };
        text += &format!("{name}: {}\n", buffer.preview(&bytes.0, SHOWN_ELEMENTS));
    }
    text.extend(result.matches().map(|sentence| sentence + "\n"));
    text + result.outcome.name() + "\n"
}
