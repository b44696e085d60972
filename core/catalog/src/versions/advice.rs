//! What to write on one release.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum How {
    /// The name that was asked about.
    Call,
    OtherIntrinsic,
    PlainIr,
    InlineAsm,
    /// A construct that this release does not lower, or ignores.
    Unsupported,
    /// No release makes an instruction of it that ptxas takes.
    Nothing,
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Advice {
    pub how: How,
    /// The intrinsic or construct that it uses.
    pub name: Option<String>,
    pub ir: Vec<String>,
    /// What that becomes; for inline asm, what to put in it.
    pub ptx: Vec<String>,
    pub note: Option<String>,
}
