//! Lines up two listings.

use similar::{Algorithm, DiffOp, capture_diff_slices};

/// Past this many lines on each side, what differs is not searched for likenesses: that is quadratic.
const MOST_LINES: usize = 20_000;

pub fn operations(old: &[String], new: &[String]) -> Vec<DiffOp> {
    if old != new && old.len().min(new.len()) > MOST_LINES {
        let (old_len, new_len) = (old.len(), new.len());
        return vec![DiffOp::Replace { old_index: 0, old_len, new_index: 0, new_len }];
    }
    capture_diff_slices(Algorithm::Myers, old, new)
}

/// Gives each of `shown` the origin of the equal line in `marked`. A line with no key has none.
pub fn carry(
    shown: impl Iterator<Item = Option<String>>,
    marked: Vec<(String, Option<u32>)>,
) -> Vec<Option<u32>> {
    let shown: Vec<_> = shown.collect();
    let mut origins = vec![None; shown.len()];
    let (places, keys): (Vec<usize>, Vec<String>) =
        shown.into_iter().enumerate().filter_map(|(at, key)| Some((at, key?))).unzip();
    let (marked_keys, marked_origins): (Vec<_>, Vec<_>) = marked.into_iter().unzip();
    for operation in operations(&keys, &marked_keys) {
        if let DiffOp::Equal { old_index, new_index, len } = operation {
            (0..len).for_each(|step| {
                origins[places[old_index + step]] = marked_origins[new_index + step]
            });
        }
    }
    origins
}
