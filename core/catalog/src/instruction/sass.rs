//! The SASS of an instruction, with the sms that agree as one row.

use ptx_explorer_grammar::{Grammar, sass};
use ptx_explorer_ptx::Sm;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstructionSass {
    /// With its modifiers.
    pub instruction: String,
    /// The nearest name that was compiled, where this one was not. The rows are of that.
    pub instead: Option<String>,
    /// There are none where nothing is known.
    pub sass: Vec<SassRow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SassRow {
    /// One of each generation.
    pub sms: Vec<Sm>,
    /// Each once. `None` where ptxas fails to compile the form.
    pub opcodes: Option<Vec<String>>,
}

impl SassRow {
    pub fn sms_in_words(&self) -> String {
        self.sms.iter().map(Sm::to_string).collect::<Vec<_>>().join(", ")
    }

    /// Backticks mark code.
    pub fn in_words(&self) -> String {
        match self.opcodes.as_deref() {
            None => "ptxas fails to compile it".into(),
            Some([]) => "no code".into(),
            Some(all) => format!("`{}`", all.join("`, `")),
        }
    }
}

impl InstructionSass {
    pub fn new(grammar: &Grammar, opcode: &str) -> Self {
        let found = grammar.entry_of(opcode).and_then(|entry| {
            let pick = entry.read(opcode).ok().filter(|pick| !entry.forms_of(pick).is_empty())?;
            sass(grammar, entry, &pick)
        });
        let (instead, becomes) = found.map(|one| (one.instead, one.becomes)).unwrap_or_default();
        let row = |run: &[(Sm, Option<Vec<&str>>)]| SassRow {
            sms: run.iter().map(|&(sm, _)| sm).collect(),
            opcodes: run[0].1.as_ref().map(|all| all.iter().map(|&one| one.into()).collect()),
        };
        let sass = becomes.chunk_by(|a, b| a.1 == b.1).map(row).collect();
        Self { instruction: opcode.into(), instead, sass }
    }

    /// What keeps the rows from being this name's own. Backticks mark code.
    pub fn caveat(&self) -> Option<String> {
        match &self.instead {
            _ if self.sass.is_empty() => Some("Its SASS was not measured.".into()),
            Some(other) => Some(format!(
                "This name was not compiled. This is the SASS of the nearest that was, `{other}`."
            )),
            None => None,
        }
    }
}
