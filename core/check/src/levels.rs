//! `--allow` and `--deny`: which warnings and notes are left out, and which are errors.

use ptx_explorer_source::{Code, Diagnostic, Severity};

/// An error stays one whatever is allowed, since what it reports fails all the same.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Levels {
    allowed: Vec<Code>,
    denied: Vec<Code>,
}

/// The code of this name, or else a sentence with the nearest.
pub fn code_named(name: &str) -> Result<Code, String> {
    let all = || [Code::OF_CHECK, Code::OF_LOWERING, Code::OF_RUN].into_iter().flatten().copied();
    if let Some(code) = all().find(|code| code.name() == name) {
        return Ok(code);
    }
    let name = name.to_lowercase();
    let likeness = |code: &Code| strsim::jaro_winkler(code.name(), &name);
    let nearest = all().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    Err(match nearest.filter(|code| likeness(code) > 0.7) {
        Some(code) => format!("no diagnostic has this code; did you mean `{code}`?"),
        None => "no diagnostic has this code; a code stands in brackets, as in \
                 `warning[asm-effects]`"
            .into(),
    })
}

impl Levels {
    /// Fails with a code that is among both.
    pub fn new(allowed: Vec<Code>, denied: Vec<Code>) -> Result<Self, Code> {
        match allowed.iter().find(|code| denied.contains(code)) {
            Some(&code) => Err(code),
            None => Ok(Self { allowed, denied }),
        }
    }

    /// What a diagnostic counts as. `None` if it is left out.
    pub fn severity(&self, code: Code, own: Severity) -> Option<Severity> {
        if own == Severity::Error || self.denied.contains(&code) {
            Some(Severity::Error)
        } else {
            (!self.allowed.contains(&code)).then_some(own)
        }
    }

    pub fn denies_any(&self) -> bool {
        !self.denied.is_empty()
    }

    /// Whether it makes an error of what is none.
    pub fn denies<Detail>(&self, diagnostic: &Diagnostic<Detail>) -> bool {
        diagnostic.severity != Severity::Error && self.denied.contains(&diagnostic.code)
    }

    /// Tells whether it made an error of any.
    pub fn apply<Detail>(&self, diagnostics: &mut Vec<Diagnostic<Detail>>) -> bool {
        let denies = diagnostics.iter().any(|one| self.denies(one));
        diagnostics.retain_mut(|one| {
            self.severity(one.code, one.severity).map(|severity| one.severity = severity).is_some()
        });
        denies
    }
}
