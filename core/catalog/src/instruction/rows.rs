//! One list of the intrinsics and the instructions that a search found.

use super::index::InstructionHit;
use crate::browse::Row;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListRow {
    Intrinsic(Row),
    /// A position in the instructions' hits.
    Instruction(usize),
}

/// Instructions follow the intrinsics. The one that the query names comes first if those are only
/// guesses.
pub fn merged_rows(intrinsics: Vec<Row>, are_exact: bool, hits: &[InstructionHit]) -> Vec<ListRow> {
    let ahead = usize::from(!are_exact && hits.first().is_some_and(|hit| hit.is_named));
    let intrinsics = intrinsics.into_iter().map(ListRow::Intrinsic);
    let rest = (ahead..hits.len()).map(ListRow::Instruction);
    (0..ahead).map(ListRow::Instruction).chain(intrinsics).chain(rest).collect()
}
