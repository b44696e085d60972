//! A command's file as a module, which for CUDA C++ is the PTX that it compiles to.

use crate::{
    output::tool_diagnostic,
    quoted::{shown, with_sources},
};
use ptx_explorer_check::{
    Detail, Levels,
    render::{self, Listing, Source},
};
use ptx_explorer_jobs::{
    compile::Compiled,
    failure::{Failure, Result},
};
use ptx_explorer_launch::{Places, RunDiagnostic};
use ptx_explorer_source::{Diagnostic, Severity, SourcePlace};
use std::path::Path;

pub struct Module {
    /// IR or PTX. It is empty for CUDA C++ that the compiler refused.
    pub text: String,
    pub cuda: Option<Compiled>,
}

/// Diagnostics of CUDA C++, each in a listing of the file that it is shown in.
pub fn cuda_listings<'a>(compiled: &'a Compiled, all: &[Diagnostic<Detail>]) -> Vec<Listing<'a>> {
    let placed: Vec<_> = all.iter().map(|one| compiled.in_own_file(one)).collect();
    let of_file = |of_file: &[(&'a str, &'a str, Diagnostic<Detail>)]| {
        let (name, text, _) = of_file[0];
        let diagnostics = of_file.iter().map(|(_, _, diagnostic)| diagnostic);
        Listing::of_diagnostics(name.trim_start_matches("./"), text, diagnostics, &[])
    };
    placed.chunk_by(|one, next| one.0 == next.0).map(of_file).collect()
}

pub fn cuda_for_people(compiled: &Compiled, diagnostics: &[Diagnostic<Detail>]) -> String {
    cuda_listings(compiled, diagnostics).iter().map(render::for_people).collect()
}

impl Module {
    fn of_compiler(&self) -> &[Diagnostic<Detail>] {
        self.cuda.as_ref().map_or(&[], |compiled| &compiled.diagnostics)
    }

    pub fn compile_error(&self) -> Option<&Diagnostic<Detail>> {
        self.of_compiler().iter().find(|one| one.severity == Severity::Error)
    }

    /// For a command whose own output has no room for the compiler's diagnostics. They go to
    /// standard error, and an error among them fails the command.
    pub fn compiled(self, path: &Path) -> Result<Self> {
        eprint!("{}", String::from_iter(self.compiler_listings().iter().map(render::for_people)));
        let Some(error) = self.compile_error() else { return Ok(self) };
        let place = error.detail.source.as_ref().map(|place| format!("{place}: "));
        let (path, place) = (path.display(), place.unwrap_or_default());
        Err(Failure::input(format!("{path} does not compile: {place}{}", error.message)))
    }

    /// With `--allow` and `--deny` applied to the compiler's diagnostics.
    #[must_use]
    pub fn under(mut self, levels: &Levels) -> Self {
        if let Some(compiled) = &mut self.cuda {
            levels.apply(&mut compiled.diagnostics);
        }
        self
    }

    pub fn compiler_listings(&self) -> Vec<Listing<'_>> {
        self.cuda
            .iter()
            .flat_map(|compiled| cuda_listings(compiled, &compiled.diagnostics))
            .collect()
    }

    /// The compiler's diagnostics, for a run's JSON.
    pub fn findings(&self) -> impl Iterator<Item = RunDiagnostic> {
        self.of_compiler().iter().map(|one| {
            one.clone()
                .with_detail(Places { source: one.detail.source.clone(), ..Places::default() })
        })
    }

    /// As [`with_sources`]. For CUDA C++, only what the compiler could read is quoted.
    pub fn with_sources<'a, 'p>(
        &self,
        mut listing: Listing<'a>,
        more: impl IntoIterator<Item = &'p SourcePlace>,
    ) -> Listing<'a> {
        let Some(compiled) = &self.cuda else { return with_sources(listing, more) };
        let source = |(name, text): (&str, &str)| {
            (name.to_owned(), Source { path: shown(Path::new(name)), text: Some(text.into()) })
        };
        (listing.is_compiled, listing.sources) = (true, compiled.texts().map(source).collect());
        listing
    }

    /// What the real tools said of the module.
    pub fn said_for_people(&self, said: &[Diagnostic], path: &Path) -> String {
        match &self.cuda {
            Some(compiled) => cuda_for_people(compiled, &compiled.said_at_source(said)),
            None => said.iter().map(|one| tool_diagnostic(one, path, &self.text)).collect(),
        }
    }
}
