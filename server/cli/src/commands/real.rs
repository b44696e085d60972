//! What the real tools do with one cell of a matrix.

use crate::tools::Tools;
use ptx_explorer_jobs::failure::{Kind, Result};
use ptx_explorer_lowering::{InspectRequest, LowerRequest};
use ptx_explorer_source::Severity;
use serde::Serialize;

#[derive(Serialize)]
pub struct Real {
    pub lowers: bool,
    error: Option<String>,
}

impl Real {
    pub fn of(tools: &Tools, module: LowerRequest) -> Result<Self> {
        match tools.install(&module, true) {
            Err(failure) if failure.kind == Kind::Usage => {
                let error = module.sm.map(|sm| format!("it does not know {sm}"));
                return Ok(Self { lowers: false, error });
            }
            other => other?,
        }
        let request = InspectRequest { module, ptxas: true, ..InspectRequest::default() };
        let real = tools.lowerer.inspect(&request)?;
        let lowers = real.ptx.is_some() && real.assembles != Some(false);
        let error = real.diagnostics.iter().find(|one| one.severity == Severity::Error && !lowers);
        Ok(Self { lowers, error: error.and_then(|one| one.message.lines().next()).map(Into::into) })
    }

    /// What to say beside the checker's verdict.
    pub fn beside(&self, lowers: bool) -> String {
        match (self.lowers, lowers) {
            (true, true) | (false, false) => "confirmed".into(),
            (true, false) => "BUT it lowers for real".into(),
            (false, true) => {
                format!("BUT it fails for real: {}", self.error.as_deref().unwrap_or_default())
            }
        }
    }
}
