//! The SASS that some forms of an instruction become.

use ptx_explorer_ptx::Sm;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SassEntry {
    /// Of the instruction.
    pub name: String,
    pub compiled: Vec<Compiled>,
}

/// Names that become the same opcodes as each other on every sm.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compiled {
    /// The picks, as [`Pattern`](super::Pattern)s with no value.
    pub forms: Vec<super::entry::Pattern>,
    /// Some sms, and the opcodes there with spaces between. Each opcode stands once, in the order
    /// of its first use. An sm on which ptxas fails to compile the form has `None`.
    pub becomes: Vec<(Vec<Sm>, Option<String>)>,
}
