//! What the user chose for a call, and what can be wrong with that.

use serde::Serialize;

/// What the user chose, as typed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pick {
    /// An operand's name or position, and its value. An ordinary operand that is absent or
    /// `register` is in a register; an absent immediate takes a value that lowers.
    pub args: Vec<(String, String)>,
    /// Types for the overload slots, in order: `p3` or `ptr addrspace(3)`.
    pub overloads: Vec<String>,
    pub short_ptr: bool,
}

/// A part of a [`Pick`] that is wrong.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// The position of the operand at fault, if it is one.
    pub operand: Option<usize>,
    /// Says what is allowed.
    pub message: String,
    /// The answer is for the pick without this part, which cannot be written in IR.
    pub ignored: bool,
}
