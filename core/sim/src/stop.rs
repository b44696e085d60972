//! What ends a run early.

use ptx_explorer_launch::{Finding, Outcome, Place};

#[derive(Debug, Clone)]
pub struct Cause {
    pub outcome: Outcome,
    /// The machine gives it the place of the running thread, if it has none.
    pub finding: Finding,
}

/// Boxed, to keep results small in the interpreter's loop.
#[derive(Debug, Clone)]
pub struct Stop(pub Box<Cause>);

pub type Result<T = ()> = std::result::Result<T, Stop>;

impl Stop {
    fn new(outcome: Outcome, code: &str, message: String) -> Self {
        Self(Box::new(Cause { outcome, finding: Finding::error(code, message) }))
    }

    pub fn fault(code: &str, message: impl Into<String>) -> Self {
        Self::new(Outcome::Fault, code, message.into())
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(Outcome::Limit, "limit", message.into())
    }

    pub fn unsupported(what: impl std::fmt::Display) -> Self {
        Self::new(
            Outcome::Unsupported,
            "unsupported",
            format!("the simulator does not know {what}"),
        )
        .help("this says nothing against the kernel, which may well run on a GPU")
    }

    /// For a call that the chosen LLVM and target cannot lower.
    pub fn not_lowered(message: String) -> Self {
        Self::new(Outcome::Unsupported, "unsupported", message)
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.finding.help = Some(help.into());
        self
    }

    /// Adds a place that led to it.
    #[must_use]
    pub fn place(mut self, place: Place) -> Self {
        self.0.finding.places.push(place);
        self
    }
}
