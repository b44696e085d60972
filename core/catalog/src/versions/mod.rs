//! Answers that span releases: a name's history, the diff of two releases, and what to write on each.

mod advice;
mod advise;
mod attributes;
mod change;
mod diff;
mod fate;
mod history;
mod index;
mod lost_targets;
mod pasted;
mod pattern;
mod picked;
mod remedies;
mod resolve;
mod review;
mod sample;
mod spell;
mod spelling;
mod spellings;
mod subject;
mod timeline;
mod uses;
mod vocabulary;

pub use advice::{Advice, How};
pub use attributes::{ATTRIBUTE, AttributeChange, AttributeUse, Effect};
pub use change::{Change, Kind};
pub use diff::{Coverage, Diff, DiffFilter, Group};
pub use fate::{Ending, Fate, Upgraded};
pub use history::{Entry, History};
pub use lost_targets::LostTarget;
pub use pasted::{Found, Reading, Unread};
pub use picked::constants_in;
pub use sample::{Sample, Setting};
pub use spell::{Spell, Spelt, Universal};

pub use timeline::{Error, Timeline};
pub use uses::{NameUse, NamedTarget, Pairing, Place, Uses};
