//! The one thing that a search looks for.

use super::{
    limits::{QUERY_BYTES, TERMS},
    spelling::{joined, start},
};
use ptx_explorer_ptx::OwnedStatement;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It came with `llvm.nvvm.` or the like.
    Name,
    /// It starts with an underscore.
    Cuda,
    Any,
}

#[derive(Debug, Clone)]
pub struct Query {
    pub kind: Kind,
    /// A name, an opcode or words, as they were typed.
    pub text: String,
    /// In lower case, with a dot between the parts.
    pub key: String,
    /// The pasted instruction whose opcode `text` is.
    pub statement: Option<OwnedStatement>,
}

impl Query {
    pub fn new(kind: Kind, text: &str) -> Self {
        let text = start(text, QUERY_BYTES);
        Self { kind, text: text.to_owned(), key: joined(text, "."), statement: None }
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { statement: self.statement.clone(), ..Self::new(self.kind, text) }
    }

    /// Most of clang's builtins are named after their intrinsic, also where TableGen does not say.
    pub fn builtin_as_name(&self) -> Option<Self> {
        Some(Self::new(Kind::Name, self.text.strip_prefix("__nvvm_")?))
    }

    pub fn terms(&self) -> Vec<&str> {
        self.key.split('.').filter(|term| !term.is_empty()).take(TERMS).collect()
    }

    /// Whether it is one name of several parts, rather than a word or words.
    pub fn is_compound(&self) -> bool {
        self.key.contains('.') && !self.text.contains(char::is_whitespace)
    }
}
