//! What ends a run early.

use ptx_explorer_launch::{Outcome, Place, RunDiagnostic};
use ptx_explorer_source::Code;

#[derive(Debug, Clone)]
pub struct Cause {
    pub outcome: Outcome,
    /// The machine gives it the place of the running thread, if it has none.
    pub finding: RunDiagnostic,
}

/// Boxed, to keep results small in the interpreter's loop.
#[derive(Debug, Clone)]
pub struct Stop(pub Box<Cause>);

pub type Result<T = ()> = std::result::Result<T, Stop>;

/// Makes a place the finding's own.
pub fn make_own(finding: &mut RunDiagnostic, place: &Place) {
    (finding.line, finding.column) = (Some(place.line), Some(place.column));
    finding.detail.source.clone_from(&place.source);
}

/// Makes a place the finding's own, and the first of its places.
pub fn found_at(mut finding: RunDiagnostic, place: Place) -> RunDiagnostic {
    make_own(&mut finding, &place);
    finding.detail.places.insert(0, place);
    finding
}

impl Stop {
    fn new(outcome: Outcome, code: Code, message: String) -> Self {
        Self(Box::new(Cause { outcome, finding: RunDiagnostic::error(code, message) }))
    }

    pub fn fault(code: Code, message: impl Into<String>) -> Self {
        Self::new(Outcome::Fault, code, message.into())
    }

    /// For PTX that ptxas would refuse.
    pub fn malformed(message: impl Into<String>) -> Self {
        Self::fault(Code::Ptx, message)
    }

    pub fn is_unsupported(&self) -> bool {
        self.0.outcome == Outcome::Unsupported
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(Outcome::Limit, Code::Limit, message.into())
    }

    pub fn unsupported(what: impl std::fmt::Display) -> Self {
        Self::new(
            Outcome::Unsupported,
            Code::Unsupported,
            format!("the simulator does not know {what}"),
        )
        .help("this says nothing against the kernel, which may well run on a GPU")
    }

    /// For a call that the chosen LLVM and target cannot lower.
    pub fn not_lowered(message: String) -> Self {
        Self::new(Outcome::Unsupported, Code::Unsupported, message)
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.finding.help = Some(help.into());
        self
    }

    /// Puts it at another place than that of the running thread.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.0.finding = found_at(self.0.finding, place);
        self
    }

    /// Adds a place that led to it.
    #[must_use]
    pub fn place(mut self, place: Place) -> Self {
        self.0.finding.detail.places.push(place);
        self
    }
}
