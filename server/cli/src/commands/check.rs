//! `check`

use crate::{
    args::{CheckArgs, Format, Global, LevelArgs},
    input::{OddBytes, read_bytes},
    limits::IR_FILE_BYTES,
    module::{Module, cuda_listings},
    output::Outcome,
    quoted::with_sources,
    tools::{Tools, is_cuda},
};
use ptx_explorer_check::{
    self as check, Diagnostic, Levels, Report,
    render::{self, Listing},
};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_ptx::reads_as_ptx;
use ptx_explorer_source::{Code, Severity};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Check {
    /// LLVM IR, as a module, a fragment or bitcode, or PTX, or CUDA C++; `-` is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    check: CheckArgs,
    /// Print the module with every fix that keeps its meaning; the file is untouched
    #[arg(long)]
    fix: bool,
    /// With --fix, apply the guesses too
    #[arg(long, requires = "fix")]
    guess: bool,
    #[arg(long, value_enum, default_value = "text", conflicts_with_all = ["fix", "json"])]
    format: Format,
    #[command(flatten)]
    levels: LevelArgs,
}

struct Checked<'a> {
    path: &'a str,
    module: &'a Module,
    report: &'a Report,
}

impl<'a> Checked<'a> {
    fn listings(&self) -> Vec<Listing<'a>> {
        match &self.module.cuda {
            Some(compiled) => cuda_listings(compiled, &self.report.diagnostics),
            None => {
                vec![with_sources(Listing::of_check(self.path, &self.module.text, self.report), [])]
            }
        }
    }
}

#[derive(Serialize)]
struct InFile<'a, T> {
    file: &'a str,
    #[serde(flatten)]
    inner: &'a T,
}

#[derive(Serialize)]
struct ManyFiles<'a> {
    /// Those of every file, but for their fixes' numbers, which count within a file.
    diagnostics: Vec<InFile<'a, Diagnostic>>,
    files: Vec<InFile<'a, Report>>,
}

fn summary(files: &[Checked<'_>]) -> String {
    let all = || files.iter().flat_map(|file| &file.report.diagnostics);
    let counted = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let count = files.iter().map(|file| file.report.count(severity)).sum::<usize>();
        format!("{count} {}{}", severity.name(), if count == 1 { "" } else { "s" })
    });
    match files {
        [Checked { report: Report { target, is_ptx, .. }, module, .. }]
            if module.compile_error().is_none()
                && all().all(|one| one.code != Code::UnknownTarget) =>
        {
            let ptx = target.written.map_or(target.ptx.to_string(), |version| version.to_string());
            let llvm = if *is_ptx { String::new() } else { format!("LLVM {}, ", target.llvm) };
            format!("{} on {llvm}{}, PTX {ptx}.\n", counted.join(", "), target.sm)
        }
        [_] => format!("{}.\n", counted.join(", ")),
        _ => format!("{} in {} files.\n", counted.join(", "), files.len()),
    }
}

impl Check {
    fn present(&self, global: Global, levels: &Levels, report: &mut Report) {
        levels.apply(&mut report.diagnostics);
        if self.format == Format::Text && !global.json {
            report.fold_errors();
        }
    }

    fn fix(&self, global: Global, tools: &Tools) -> Result<Outcome> {
        let [path] = &self.files[..] else {
            return Err(Failure::usage("--fix prints one module, so it takes one file"));
        };
        let bytes = read_bytes(path, IR_FILE_BYTES)?;
        if is_cuda(path, &bytes) {
            return Err(Failure::usage(
                "--fix rewrites IR and PTX, and this is CUDA C++; without it, `check` names each line to change",
            ));
        }
        // A fix leaves the rest of the text as it was.
        let source = &tools.module_of(path, bytes, &self.check.reading(), OddBytes::Refuse)?.text;
        let settings = self.check.settings();
        let mut fixed = if reads_as_ptx(source) {
            check::fix_ptx(source, releases::entry(settings.llvm)?.id, settings, self.guess)
        } else {
            let release = releases::release(settings.llvm)?;
            check::fix(source, release, settings, &releases::on_demand(), self.guess)?
        };
        self.present(global, &self.levels.levels()?, &mut fixed.report);
        global.print(&fixed, || fixed.ir.clone())?;
        if !global.json {
            fixed.applied.iter().for_each(|title| eprintln!("fixed: {title}"));
            let path = &format!("{} (fixed)", path.display());
            eprint!(
                "{}",
                render::for_people(&with_sources(
                    Listing::of_check(path, &fixed.ir, &fixed.report),
                    []
                ))
            );
        }
        Ok(Outcome::fine_if(!fixed.report.fails()))
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        let (settings, tools) = (self.check.settings(), Tools::new(global)?);
        let (entry, levels) = (releases::entry(settings.llvm)?, self.levels.levels()?);
        let paths: Vec<_> = self.files.iter().map(|path| path.display().to_string()).collect();
        if self.fix {
            return self.fix(global, &tools);
        }
        let open = |path: &PathBuf| tools.open(path, &self.check.reading(), OddBytes::Escape);
        let modules = self.files.iter().map(open).collect::<Result<Vec<_>>>()?;
        let releases = releases::on_demand();
        // PTX needs no release, and reading one takes longer than the check.
        let report = |Module { text, cuda }: &Module| {
            let mut report = match cuda {
                Some(compiled) => compiled.checked(entry.id, settings),
                None if reads_as_ptx(text) => check::check_ptx(text, entry.id, settings),
                None => check::check(text, entry.release()?, settings, &releases)?,
            };
            match cuda {
                Some(_) => _ = levels.apply(&mut report.diagnostics),
                None => self.present(global, &levels, &mut report),
            }
            Ok(report)
        };
        let reports = modules.iter().map(report).collect::<Result<Vec<_>>>()?;
        let files = paths.iter().zip(&modules).zip(&reports);
        let files: Vec<_> =
            files.map(|((path, module), report)| Checked { path, module, report }).collect();
        let text = || {
            let listings: Vec<_> = files.iter().flat_map(Checked::listings).collect();
            self.format.render(&listings, Code::OF_CHECK, || {
                listings.iter().map(render::for_people).collect::<String>() + &summary(&files)
            })
        };
        let each = files.iter().map(|file| InFile { file: file.path, inner: file.report });
        match &files[..] {
            [only] => global.print(&InFile { file: only.path, inner: only.report }, text)?,
            _ => {
                let diagnostics = each.clone().flat_map(|InFile { file, inner }| {
                    inner.diagnostics.iter().map(move |inner| InFile { file, inner })
                });
                global.print(
                    &ManyFiles { diagnostics: diagnostics.collect(), files: each.collect() },
                    text,
                )?;
            }
        }
        Ok(Outcome::fine_if(!reports.iter().any(Report::fails)))
    }
}
