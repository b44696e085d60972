//! What the optimizer was seen to do to a call, for each distinct set of attributes.

use crate::Signature;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Freedom {
    /// Removes a call whose result is unused.
    Delete,
    /// Keeps one of two equal calls in a row.
    Merge,
    /// Takes a call out of a loop.
    Hoist,
    /// Copies a call into the branches before it.
    Duplicate,
    /// Moves a call into the one branch that uses its result.
    Sink,
    /// Makes one call of those that end two branches.
    Join,
    /// Answers a load after the call with what was stored before it.
    Load,
    /// Drops a store before the call for one after it.
    Store,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contract {
    /// See [`Signature::effects`].
    pub effects: String,
    /// The intrinsic that was measured for them all.
    pub example: String,
    /// `Load` and `Store` speak of memory that no operand points to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub may: Vec<Freedom>,
    /// `Load` and `Store` for the memory of each pointer operand, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pointers: Vec<Vec<Freedom>>,
    /// `may` for a call that carries `convergent nomerge`, where the intrinsic is not convergent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarded: Option<Vec<Freedom>>,
}

impl Signature {
    /// The positions of the operands that are pointers.
    pub fn pointers(&self) -> impl Iterator<Item = usize> {
        let is_pointer = |&at: &usize| {
            let ty = self.generic(&self.operands[at]);
            ty.starts_with("ptr") || ty == "anyptr"
        };
        (0..self.operands.len()).filter(is_pointer)
    }

    /// All that the optimizer goes by: the attributes of the function and of its pointers, and
    /// whether it has a result.
    pub fn effects(&self) -> String {
        let mut text = self.attributes.join(" ");
        text += if self.results.is_empty() { "; void" } else { "; value" };
        for position in self.pointers() {
            text += "; ptr";
            let attributes = self.operand_attributes.get(&position).into_iter().flatten();
            text.extend(attributes.flat_map(|attribute| [" ", attribute]));
        }
        text
    }
}
