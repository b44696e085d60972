//! Diagnostics as text, those of `check` and of runs alike: for people, for GitHub, and as SARIF.

mod gist;
mod github;
mod listing;
mod people;
mod sarif;

pub use github::for_github;
pub use listing::{Entry, Listing, Mark, Source};
pub use people::{Quoter, for_people};
pub use sarif::sarif;
