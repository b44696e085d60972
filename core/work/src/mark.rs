//! How a document is known, in storage and in the browser's history.

use std::{fmt, str::FromStr};

/// Random, so that two tabs need not agree on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Id(pub(crate) u64);

/// What an entry of the browser's history keeps beside its address. It is never passed on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    pub(crate) id: Id,
    pub(crate) held: Held,
}

/// Where the document is found once its tab has been loaded again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Held {
    AsDraft,
    Beside,
    /// Storage refused it, so the address has the newest text.
    InAddress,
}

const WORDS: [(Held, &str); 3] =
    [(Held::AsDraft, "draft"), (Held::Beside, "beside"), (Held::InAddress, "address")];

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Id {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        u64::from_str_radix(text, 16).map(Self).map_err(drop)
    }
}

/// It starts with the version of this format.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1 {} {}", self.id, WORDS[self.held as usize].1)
    }
}

impl FromStr for Mark {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (id, word) = text.strip_prefix("1 ").and_then(|rest| rest.split_once(' ')).ok_or(())?;
        let (held, _) = WORDS.into_iter().find(|&(_, known)| known == word).ok_or(())?;
        Ok(Self { id: id.parse()?, held })
    }
}
