//! A cell of the version matrix, beside what the real tools did with it.

use crate::server::Obstacle;
use ptx_explorer_check::{MatrixCell, MatrixOutcome};
use ptx_explorer_lowering::{Inspection, LowerRequest, Options};
use ptx_explorer_source::Severity;

const SHOWN_REASONS: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Real {
    Lowers,
    Fails(String),
    /// Why the tools could not be asked.
    Unasked(String),
}

impl Real {
    pub fn of(answer: Result<Inspection, Obstacle>) -> Option<Self> {
        Some(match answer {
            Ok(Inspection { ptx: Some(_), assembles: None | Some(true), .. }) => Self::Lowers,
            Ok(Inspection { diagnostics, .. }) => {
                let cause = diagnostics.into_iter().find(|one| one.severity == Severity::Error);
                Self::Fails(cause.map(|one| one.message).unwrap_or_default())
            }
            Err(Obstacle::Refused(refusal)) => Self::Unasked(refusal.message),
            Err(_) => return None,
        })
    }

    pub fn agrees(&self, cell: &MatrixCell) -> Option<bool> {
        let fails = cell.standing == MatrixOutcome::Fails;
        match self {
            Self::Lowers => Some(!fails),
            Self::Fails(_) => Some(fails),
            Self::Unasked(_) => None,
        }
    }
}

/// What confirms a cell. `None` where its release has no such target.
pub fn request(module: &LowerRequest, cell: &MatrixCell) -> Option<LowerRequest> {
    let (llvm, sm, ptx) = (Some(cell.llvm), Some(cell.sm), Some(cell.ptx));
    cell.ptx_version.map(|_| LowerRequest {
        llvm,
        sm,
        ptx,
        options: Options::default(),
        ..module.clone()
    })
}

pub fn explanation(cell: &MatrixCell, real: Option<&Real>) -> String {
    let line = cell.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
    let reasons = cell.reasons[..cell.reasons.len().min(SHOWN_REASONS)].join("; ");
    let reasons = if reasons.is_empty() { "It lowers" } else { &reasons };
    let checked = match real.map(|real| (real, real.agrees(cell))) {
        None => String::new(),
        Some((Real::Unasked(why), _)) => format!(" The real LLVM was not asked: {why}."),
        Some((_, Some(true))) => " The real LLVM confirms it.".into(),
        Some((Real::Lowers, _)) => " But the real LLVM lowers it.".into(),
        Some((Real::Fails(cause), _)) => format!(" But it fails for real: {cause}"),
    };
    format!("{line}{reasons}.{checked}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_protocol::api::{ApiError, ErrorCode};

    #[test]
    fn only_a_tools_own_answer_confirms_a_cell() {
        let cell = r#"{"llvm": 15, "sm": "sm_90", "ptx": 75, "ptx_version": null, "standing": "fails",
            "errors": 1, "reasons": ["no such sm"], "line": null, "lowest": null}"#;
        let cell: MatrixCell = serde_json::from_str(cell).unwrap();
        assert_eq!(request(&LowerRequest::default(), &cell), None);

        let refusal =
            ApiError { code: ErrorCode::Usage, message: "LLVM 15 does not know sm_90".into() };
        assert_eq!(Real::of(Err(Obstacle::Refused(refusal))).unwrap().agrees(&cell), None);
        assert_eq!(Real::of(Err(Obstacle::Status(502))), None);
        assert_eq!(
            explanation(&cell, Some(&Real::Lowers)),
            "no such sm. But the real LLVM lowers it."
        );
        assert_eq!(Real::Fails(String::new()).agrees(&cell), Some(true));
    }
}
