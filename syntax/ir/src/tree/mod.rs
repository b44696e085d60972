//! A module as it was written.
//!
//! Every `&str` here is a slice of the source, so [`Span::of`](crate::Span::of) gives its place.
//! Words are kept as words: the tree holds any release's attributes and flags without knowing them.

mod nodes;
mod print;
mod query;
mod role;
mod scope;

pub use nodes::*;
pub(crate) use query::address_space;
pub use role::Role;
pub use scope::{Definition, Local, Scope};
