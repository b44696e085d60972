//! Counts what each access of a warp costs in the banks of shared memory and in the sectors of
//! global memory.

use crate::span::Span;
use ptx_explorer_launch::{GlobalCounts, LineCounts, SharedCounts};
use std::collections::BTreeMap;

const BANKS: u32 = 32;
const WORD: u32 = 4;
const SECTOR: u64 = 32;

#[derive(Default)]
pub struct Counts(BTreeMap<u32, LineCounts>);

/// One pass serves as many lanes as fill the banks: a warp, or for wide accesses a part of it.
/// Within that, a bank gives one word a pass, to all lanes that want it.
fn in_banks(spans: &[Span]) -> SharedCounts {
    let widest = spans.iter().map(|span| span.size).fold(WORD, u32::max).next_power_of_two();
    let served = (BANKS * WORD / widest).max(1);
    let mut counts = SharedCounts { requests: 1, passes: 0, conflicts: 0 };
    for part in spans.chunk_by(|a, b| u32::from(a.lane) / served == u32::from(b.lane) / served) {
        let words = |span: &Span| {
            let (region, words) =
                (span.region, span.offset / WORD..(span.offset + span.size).div_ceil(WORD));
            words.map(move |word| (word % BANKS, region, word))
        };
        let mut wanted: Vec<_> = part.iter().flat_map(words).collect();
        wanted.sort_unstable();
        wanted.dedup();
        let passes = wanted.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0);
        counts.passes += passes as u64;
        counts.conflicts += (passes - wanted.len().div_ceil(BANKS as usize)) as u64;
    }
    counts
}

/// A buffer starts on a sector.
fn in_sectors(spans: &mut [Span]) -> GlobalCounts {
    spans.sort_unstable_by_key(|span| (span.region, span.offset));
    let (mut sectors, mut bytes) = (0, 0);
    for region in spans.chunk_by(|a, b| a.region == b.region) {
        let mut done = 0u64;
        for span in region {
            let (start, end) = (u64::from(span.offset), u64::from(span.offset + span.size));
            bytes += end.saturating_sub(start.max(done));
            let first_new = (start / SECTOR).max(done.div_ceil(SECTOR));
            sectors += end.div_ceil(SECTOR).saturating_sub(first_new);
            done = done.max(end);
        }
    }
    GlobalCounts { requests: 1, sectors, needed: bytes.div_ceil(SECTOR) }
}

impl Counts {
    /// The spans come in the order of their lanes.
    pub fn add(&mut self, line: u32, shared: &[Span], global: &mut [Span]) {
        let shared = (!shared.is_empty()).then(|| in_banks(shared));
        let global = (!global.is_empty()).then(|| in_sectors(global));
        if shared.is_some() || global.is_some() {
            self.add_line(LineCounts { line, source: None, shared, global });
        }
    }

    pub fn add_line(&mut self, counts: LineCounts) {
        let line = counts.line;
        self.0
            .entry(line)
            .or_insert_with(|| LineCounts { line, ..Default::default() })
            .add(&counts);
    }

    pub fn into_lines(self) -> Vec<LineCounts> {
        self.0.into_values().collect()
    }
}
