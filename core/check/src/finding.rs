//! A diagnostic before it has a line and a column, and a fix before it has been placed.

use super::SafeFix;
use llvm_ir_parser::Span;
use ptx_explorer_catalog::target::Target;
use ptx_explorer_source::{Code, Edit, Severity, SourcePlace};
use std::rc::Rc;

#[derive(Debug, Clone, Default)]
pub struct Repair {
    pub title: String,
    /// `None` for a guess.
    pub kind: Option<SafeFix>,
    pub edits: Vec<Edit>,
    /// Whole `declare` lines that the module lacks.
    pub declarations: Vec<String>,
    /// Where they go; at the end of the text if `None`.
    pub declare_at: Option<usize>,
}

impl Repair {
    pub fn new(kind: Option<SafeFix>, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), kind, edits, ..Self::default() }
    }

    pub fn safe(kind: SafeFix, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::new(Some(kind), title, edits)
    }

    pub fn guess(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::new(None, title, edits)
    }

    /// Puts `text` in the place of what stands at `span`.
    pub fn writing(kind: Option<SafeFix>, span: Span, text: &str) -> Self {
        Self::new(kind, format!("Write `{text}`"), vec![Edit::replace(span, text)])
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub severity: Severity,
    pub code: Code,
    pub span: Option<Span>,
    pub message: String,
    pub help: Option<String>,
    /// Several findings may share one.
    pub repair: Option<Rc<Repair>>,
    /// Where it would work.
    pub target: Option<Target>,
    pub function: Option<String>,
    /// The author's frames, innermost first.
    pub source: Vec<SourcePlace>,
    /// It comes about in code generation, and so not in code that LLVM deletes first.
    pub is_late: bool,
    /// It compiles, to PTX that does something else. No such release or target is recommended.
    pub is_miscompiled: bool,
}

impl Finding {
    pub fn new(severity: Severity, code: Code, message: impl Into<String>) -> Self {
        Self {
            severity,
            code,
            span: None,
            message: message.into(),
            help: None,
            repair: None,
            target: None,
            function: None,
            source: Vec::new(),
            is_late: false,
            is_miscompiled: false,
        }
    }

    /// Of LLVM's reader or verifier.
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    /// Of LLVM's code generator or of ptxas.
    pub fn late_error(code: Code, message: impl Into<String>) -> Self {
        Self { is_late: true, ..Self::error(code, message) }
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    pub fn miscompiled(code: Code, message: impl Into<String>) -> Self {
        Self { is_late: true, is_miscompiled: true, ..Self::warning(code, message) }
    }

    pub fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message)
    }

    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into().or(self.help), ..self }
    }

    pub fn repair(self, repair: impl Into<Option<Repair>>) -> Self {
        Self { repair: repair.into().map(Rc::new), ..self }
    }

    /// Makes a warning of a fault that was measured on a probe which may be unlike the module.
    pub fn doubted(self, doubt: &str) -> Self {
        let message = format!("{}; {doubt}", self.message);
        Self { is_late: true, ..Self::warning(Code::NotMeasured, message).help(self.help) }
    }

    pub fn if_that_applies(self) -> Self {
        self.doubted("whether that applies here was not measured")
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
