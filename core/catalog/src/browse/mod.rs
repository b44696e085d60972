//! Ways to an intrinsic other than its name: the family tree, filters, and picking by parts.

mod elsewhere;
mod families;
mod folds;
mod parts;
#[cfg(test)]
mod tests;

pub use elsewhere::{elsewhere, may_be_later, only_later, releases_in_words};
pub use folds::{Fold, Row};
pub use parts::{PartOption, PartPicker};

pub(crate) use families::tree;
pub use families::{Catalog, Filter, Listing, Node};
