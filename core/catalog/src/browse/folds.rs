//! Folds the variants of a big family in a list, so that the other families are in sight.

use super::families::Catalog;
use crate::search::Hit;
use ptx_explorer_written as written;

/// So many of a family stand for the rest.
const SHOWN: usize = 3;
/// A fold hides at least so many.
const FEWEST_HIDDEN: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Row {
    /// A position in the hits.
    pub hit: usize,
    /// On the last row that stands for its family.
    pub fold: Option<Fold>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fold {
    /// A position in [`written::families`].
    pub family: usize,
    /// How many more of the family were found.
    pub more: usize,
}

impl Catalog {
    /// The rows for `hits`, in their order. The intrinsic at index `open` is never hidden, nor is a
    /// family that is `unfolded` or the only one.
    pub fn rows(&self, hits: &[Hit], open: Option<usize>, unfolded: &[usize]) -> Vec<Row> {
        let families = written::families();
        let (mut counts, mut seen) = (vec![0; families.len()], vec![0; families.len()]);
        hits.iter().for_each(|hit| counts[self.leaves[hit.index]] += 1);
        let row = |(position, hit): (usize, &Hit)| {
            let family = self.leaves[hit.index];
            let folds = !families[family].facets.is_empty()
                && (SHOWN + FEWEST_HIDDEN..hits.len()).contains(&counts[family]);
            seen[family] += 1;
            let is_hidden = folds && seen[family] > SHOWN && !unfolded.contains(&family);
            let fold = (folds && seen[family] == SHOWN)
                .then(|| Fold { family, more: counts[family] - SHOWN });
            (!is_hidden || open == Some(hit.index)).then_some(Row { hit: position, fold })
        };
        hits.iter().enumerate().filter_map(row).collect()
    }
}
