//! A command's file as a module, which for CUDA C++ is the PTX that it compiles to.

use crate::output::tool_diagnostic;
use ptx_explorer_check::Detail;
use ptx_explorer_jobs::{
    compile::Compiled,
    failure::{Failure, Result},
};
use ptx_explorer_source::{Diagnostic, Severity};
use std::path::Path;

pub struct Module {
    /// IR or PTX. It is empty for CUDA C++ that the compiler refused.
    pub text: String,
    pub cuda: Option<Compiled>,
}

/// Diagnostics of CUDA C++, each with the line of the file that it is in.
pub fn cuda_for_people(compiled: &Compiled, diagnostics: &[Diagnostic<Detail>]) -> String {
    let shown = |diagnostic| {
        let (name, text, diagnostic) = compiled.in_own_file(diagnostic);
        tool_diagnostic(&diagnostic.with_detail(Default::default()), Path::new(name), text)
    };
    diagnostics.iter().map(shown).collect()
}

impl Module {
    /// For a command whose own output has no room for the compiler's diagnostics. They go to
    /// standard error, and an error among them fails the command.
    pub fn compiled(self, path: &Path) -> Result<Self> {
        let Some(compiled) = &self.cuda else { return Ok(self) };
        eprint!("{}", cuda_for_people(compiled, &compiled.diagnostics));
        let Some(error) = compiled.diagnostics.iter().find(|one| one.severity == Severity::Error)
        else {
            return Ok(self);
        };
        let place =
            error.detail.source.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        Err(Failure::input(format!(
            "{} does not compile: {place}{}",
            path.display(),
            error.message
        )))
    }

    /// What the real tools said of the module.
    pub fn said_for_people(&self, said: &[Diagnostic], path: &Path) -> String {
        match &self.cuda {
            Some(compiled) => cuda_for_people(compiled, &compiled.said_at_source(said)),
            None => said.iter().map(|one| tool_diagnostic(one, path, &self.text)).collect(),
        }
    }
}
