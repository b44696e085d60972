//! One question to LLVM, as the modules that ask it.

#[derive(Default)]
pub struct Probe {
    pub name: String,
    /// Several only for a probe that is just read.
    pub modules: Vec<String>,
    pub is_lowered: bool,
    pub by_sm: bool,
    pub without: Option<String>,
    pub is_verified: bool,
    /// A module for each, in place of `modules`.
    pub columns: Vec<Column>,
}

impl Probe {
    pub(super) fn of_columns(name: String, columns: Vec<Column>) -> Self {
        Self { name, columns, is_verified: true, ..Self::default() }
    }
}

/// One of the things that a row is tried against.
pub struct Column {
    pub name: String,
    pub text: String,
}

impl Column {
    pub(super) fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text }
    }
}
