//! What differs in one intrinsic between two releases. Only meaning counts: not how a release spells
//! an attribute, nor a target that one of the two does not know.

mod attributes;
mod comparison;
mod immediates;
mod lowering;
mod ptx;
mod record;
mod signature;
mod variants;

pub use comparison::Comparison;
pub use record::{Change, Kind};

use crate::answer::operand_docs;
use comparison::InRelease;
use ptx_explorer_measured::Intrinsic;

impl<'a> Comparison<'a> {
    /// Those that break a caller come first. There are none unless both releases have the name.
    pub fn changes(&self, name: &str) -> Vec<Change> {
        let (Some(old), Some(new)) = (self.old.intrinsic(name), self.new.intrinsic(name)) else {
            return Vec::new();
        };
        if old == new {
            return Vec::new();
        }
        let side = |release, intrinsic: &'a Intrinsic| InRelease {
            release,
            intrinsic,
            docs: operand_docs(&intrinsic.signature),
        };
        let (old, new) = (side(self.old, old), side(self.new, new));
        let mut changes = signature::changes(&old, &new);
        changes.extend(immediates::changes(&old, &new));
        changes.extend(self.lowering_changes(&old, &new));
        changes.extend(attributes::changes(&old, &new));
        changes.sort_by_key(|change| (!change.breaks, change.kind));
        changes
    }
}
