//! Ways to an intrinsic other than its name: the family tree, filters, and picking by parts.

mod elsewhere;
mod families;
mod parts;
#[cfg(test)]
mod tests;

pub use elsewhere::{elsewhere, releases_in_words};
pub use parts::{PartOption, PartPicker};

pub use families::{Catalog, Filter, Listing, Node};
