//! What a release does with calls that are not its own, and with the IR that replaces them.

use crate::Template;
use ptx_explorer_ptx::Sm;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A name that no release has, which shows what each does with one that it does not know.
pub const UNKNOWN_NAME: &str = "no.such.intrinsic";

/// A small function of `%op0`, `%op1`…
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Snippet {
    pub result: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub operands: Vec<String>,
    /// The operands that must be constants, with the values that they were lowered with.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub constants: BTreeMap<usize, i64>,
    /// Without attributes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declarations: Vec<String>,
    /// Ends with `ret`.
    pub body: Vec<String>,
}

/// What the back end makes of a [`Snippet`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// On this sm, with its newest PTX version.
    Lowers { sm: Sm, ptx: Template },
    /// A call of an external function, with no error.
    External,
    /// On every target that was tried, with LLVM's reason.
    Fails(String),
}

/// What LLVM's reader makes of an old call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    Kept,
    Becomes(Snippet),
    Refused(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upgrade {
    /// Without `llvm.nvvm.` and overload suffixes.
    pub name: String,
    /// The last release that had this name with these types; `None` if no shipped one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<u32>,
    pub call: Snippet,
    pub reading: Reading,
    /// For the call in IR text.
    pub read: Outcome,
    /// For the call built through LLVM's API; `None` for an LLVM that has only programs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub built: Option<Outcome>,
}

/// IR that some release upgrades a call to, given to this release.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replacement {
    pub ir: Snippet,
    /// Built through LLVM's API where that can be done, so that it owes nothing to auto-upgrade.
    pub outcome: Outcome,
}

impl Outcome {
    pub fn ptx(&self) -> Option<&Template> {
        match self {
            Self::Lowers { ptx, .. } => Some(ptx),
            Self::External | Self::Fails(_) => None,
        }
    }
}

impl Snippet {
    /// The functions that it calls, without `@`.
    pub fn callees(&self) -> impl Iterator<Item = &str> {
        self.declarations.iter().filter_map(|line| Some(line.split_once('@')?.1.split_once('(')?.0))
    }

    /// The body with each operand as `spell` gives it.
    pub fn body_with(&self, spell: impl Fn(usize) -> String) -> Vec<String> {
        let line = |line: &String| {
            let mut pieces = line.split("%op");
            let start = pieces.next().unwrap_or_default().to_owned();
            pieces.fold(start, |text, piece| {
                let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
                match piece[..piece.len() - rest.len()].parse() {
                    Ok(position) => text + &spell(position) + rest,
                    Err(_) => text + "%op" + piece,
                }
            })
        };
        self.body.iter().map(line).collect()
    }
}
