//! What is said about a place in a text.

use crate::Code;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// One shape for the checker, the real tools and runs. Fields may be added; none may change or go.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
// The schemas are named by their details, and clients are generated from those names.
#[schemars(rename = "{Detail}")]
pub struct Diagnostic<Detail = Plain> {
    pub severity: Severity,
    pub code: Code,
    /// From 1, where there is a place.
    pub line: Option<u32>,
    /// From 1. It counts characters.
    pub column: Option<u32>,
    pub message: String,
    pub help: Option<String>,
    /// What only one kind of diagnostic has.
    #[serde(flatten)]
    pub detail: Detail,
}

/// No further detail.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Diagnostic")]
pub struct Plain {}

impl<Detail: Default> Diagnostic<Detail> {
    pub fn new(severity: Severity, code: Code, message: impl Into<String>) -> Self {
        let (message, detail) = (message.into(), Detail::default());
        Self { severity, code, line: None, column: None, message, help: None, detail }
    }

    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    pub fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message)
    }
}

impl<Detail> Diagnostic<Detail> {
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn with_detail<Other>(self, detail: Other) -> Diagnostic<Other> {
        let Self { severity, code, line, column, message, help, .. } = self;
        Diagnostic { severity, code, line, column, message, help, detail }
    }

    /// Such as `error[too-new]: …`, as a line.
    pub fn heading(&self) -> String {
        format!("{}[{}]: {}\n", self.severity.name(), self.code, self.message)
    }

    /// Empty where there is no help.
    pub fn help_line(&self) -> String {
        self.help.as_ref().map(|help| format!("help: {help}\n")).unwrap_or_default()
    }
}
