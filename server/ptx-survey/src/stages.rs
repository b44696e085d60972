//! Measures the stages that a folder lacks, or measures them again to compare.

use crate::{
    directives,
    error::{Error, Result},
    folder::Folder,
    forms::{self, Candidates},
    prober::Prober,
    registers, sass, targets,
};
use ptx_explorer_measured::{
    Targets,
    grammar::{Entry, GrammarFile, GrammarStage},
};
use ptx_explorer_toolchain::Ptxas;
use rayon::prelude::*;
use serde::Serialize;
use std::{
    collections::BTreeSet,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
};

/// Is told of a stage, how many of its parts are done, and how many it has.
pub type Progress<'a> = &'a (dyn Fn(GrammarStage, usize, usize) + Sync);

pub struct Survey<'a> {
    pub ptxas: &'a Ptxas,
    /// Has the files, or gets them.
    pub folder: &'a Path,
    /// The names of the instructions that LLVM's intrinsics become, which all get their SASS.
    pub emitted: BTreeSet<String>,
    pub progress: Progress<'a>,
}

/// Lines of one stage's file that only one side has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Difference {
    pub stage: GrammarStage,
    pub recorded: Vec<String>,
    pub measured: Vec<String>,
}

fn lines<T: Serialize>(records: Vec<T>) -> Result<Vec<String>> {
    let line = |record| {
        serde_json::to_string(record).map_err(|error| Error::Unexpected(error.to_string()))
    };
    records.iter().map(line).collect()
}

impl Survey<'_> {
    /// Measures each of `parts` side by side, and counts them.
    fn each<P: Sync, T: Send>(
        &self,
        stage: GrammarStage,
        parts: &[P],
        measure: impl Fn(&P) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let done = AtomicUsize::new(0);
        let counted = parts.par_iter().with_max_len(1).map(|part| {
            let measured = measure(part);
            (self.progress)(stage, 1 + done.fetch_add(1, Ordering::Relaxed), parts.len());
            measured
        });
        // The others are finished and kept even if one fails.
        counted.collect::<Vec<_>>().into_iter().collect()
    }

    /// The lines of a stage, for the instructions that are `wanted`. Finished parts go to `kept`.
    fn measure(
        &self,
        stage: GrammarStage,
        kept: &Folder<'_>,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<Vec<String>> {
        let (folder, prober) = (Folder(self.folder), Prober::new(self.ptxas));
        (self.progress)(stage, 0, 1);
        let targets = || -> Result<Targets> {
            Ok(Targets {
                sms: folder.read(GrammarStage::Targets, |file| file.records())?,
                ..Targets::default()
            })
        };
        match stage {
            GrammarStage::Targets => lines(targets::measure(self.ptxas)?),
            GrammarStage::Registers => lines(registers::measure(prober, &targets()?)?),
            GrammarStage::Directives => lines(directives::measure(prober, &targets()?)?),
            GrammarStage::Forms => {
                let (candidates, targets) = (Candidates::read()?, targets()?);
                let due: Vec<_> =
                    candidates.all.iter().filter(|one| wanted(&one.entry.name)).collect();
                let drafts = self.each(stage, &due, |one| {
                    kept.kept(stage, &one.entry.name, || candidates.draft(prober, &targets, one))
                })?;
                lines(forms::finish(prober, &targets, drafts)?)
            }
            GrammarStage::Sass => {
                let mut entries: Vec<Entry> =
                    folder.read(GrammarStage::Forms, |file| file.records())?;
                entries.retain(|entry| wanted(&entry.name));
                let batches = sass::batches(&targets()?, &entries, &self.emitted);
                let compiled = self.each(stage, &batches, |batch| {
                    kept.kept(stage, &batch.name, || batch.compile(self.ptxas))
                })?;
                lines(sass::records(&entries, &batches, compiled))
            }
        }
    }

    /// Measures the stages that the folder lacks, having discarded `redo` and what builds on it.
    pub fn complete(&self, redo: Option<GrammarStage>) -> Result<Vec<GrammarStage>> {
        let (folder, ptxas) = (Folder(self.folder), self.ptxas.version()?);
        for stage in GrammarStage::ALL
            .into_iter()
            .filter(|stage| redo.is_some_and(|redo| stage.builds_on(redo)))
        {
            folder.discard(stage)?;
        }
        let due: Vec<GrammarStage> =
            GrammarStage::ALL.into_iter().filter(|&stage| !folder.has(stage)).collect();
        for &stage in &due {
            let lines = self.measure(stage, &folder, &|_| true)?;
            folder.write(&GrammarFile {
                stage,
                ptxas: &ptxas,
                lines: lines.iter().map(String::as_str).collect(),
            })?;
        }
        Ok(due)
    }

    /// Measures `stages` again and writes nothing. A sample is of so many instructions, by a seed.
    pub fn check(
        &self,
        stages: &[GrammarStage],
        sample: Option<(usize, u64)>,
    ) -> Result<Vec<Difference>> {
        let (folder, ptxas) = (Folder(self.folder), self.ptxas.version()?);
        let scratch =
            tempfile::tempdir().map_err(|cause| Error::file(&std::env::temp_dir(), cause))?;
        let names = folder.read(GrammarStage::Forms, |file| {
            Ok(Vec::from_iter(file.lines.iter().map(|line| GrammarFile::name_of(line).to_owned())))
        })?;
        let picked = sample.map(|(size, seed)| {
            fastrand::Rng::with_seed(seed).choose_multiple(names.iter(), size.min(names.len()))
        });
        let wanted =
            |name: &str| picked.as_ref().is_none_or(|picked| picked.iter().any(|own| *own == name));
        let mut differences = Vec::new();
        for &stage in stages {
            let is_due =
                |line: &&str| stage < GrammarStage::Forms || wanted(GrammarFile::name_of(line));
            let recorded: BTreeSet<String> = folder.read(stage, |file| {
                Ok(file
                    .lines
                    .into_iter()
                    .filter(is_due)
                    .chain([file.ptxas])
                    .map(str::to_owned)
                    .collect())
            })?;
            let mut measured =
                BTreeSet::from_iter(self.measure(stage, &Folder(scratch.path()), &wanted)?);
            measured.insert(ptxas.clone());
            differences.extend((recorded != measured).then(|| Difference {
                stage,
                recorded: recorded.difference(&measured).cloned().collect(),
                measured: measured.difference(&recorded).cloned().collect(),
            }));
        }
        Ok(differences)
    }
}
