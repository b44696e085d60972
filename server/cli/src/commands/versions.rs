//! `history`, `diff` and `spell`

use crate::{
    args::{Global, PickArgs, assignment},
    input::read_escaped,
    lookup::{nearest_names, targets, timeline},
    output::Outcome,
};
use ptx_explorer_catalog::{
    document::Document,
    limits::PASTED_BYTES,
    names,
    versions::{DiffFilter, Error, Found, Setting, Timeline, Unread},
};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::reports;
use ptx_explorer_ptx::Sm;
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
struct Format {
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Leave nothing abridged
    #[arg(long)]
    all: bool,
}

#[derive(clap::Args)]
struct NameArgs {
    /// Intrinsics, with or without `llvm.nvvm.`; * matches anything
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// A list, or any source text, to pick the names out of; `-` is standard input
    #[arg(long = "names", value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct History {
    /// With or without `llvm.nvvm.`, from any release
    name: String,
    /// Only these two releases, side by side
    #[arg(long, num_args = 2, value_names = ["A", "B"])]
    between: Option<Vec<ReleaseId>>,
    /// The sm whose PTX is shown, where it lowers there [default: sm_90a, or the release's newest]
    #[arg(long)]
    sm: Option<Sm>,
    #[command(flatten)]
    pick: PickArgs,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Diff {
    /// The release to count from; or an sm such as sm_90a, or a PTX version such as ptx8.0
    #[arg(value_name = "A")]
    from: ReleaseId,
    #[arg(value_name = "B")]
    to: ReleaseId,
    #[command(flatten)]
    names: NameArgs,
    /// Only this family, such as tma; ir and kernel are plain IR and kernel properties
    #[arg(long, value_name = "ID")]
    family: Option<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Spell {
    #[command(flatten)]
    names: NameArgs,
    /// A constant for the operand at position I (from 0), or of that name
    #[arg(long = "arg", value_name = "I=V", value_parser = assignment)]
    args: Vec<(String, String)>,
    /// The first release of the range [default: the oldest]
    #[arg(long, value_name = "N")]
    from: Option<ReleaseId>,
    /// Its last [default: the newest shipped]
    #[arg(long, value_name = "N")]
    to: Option<ReleaseId>,
    #[command(flatten)]
    format: Format,
}

impl Format {
    fn print(
        &self,
        global: Global,
        value: &impl Serialize,
        document: impl FnOnce() -> Document,
    ) -> Result<()> {
        global.print(value, || {
            let document = if self.all { document().opened() } else { document() };
            if self.markdown { document.markdown(None) } else { document.terminal() }
        })
    }
}

impl NameArgs {
    /// `None` if nothing was given.
    fn read(&self, timeline: &Timeline<'_>) -> Result<Option<Found>> {
        let names = self.names.iter().map(|name| names::short(name).to_owned()).collect();
        let mut all = Found { names, unread: Vec::new() };
        for path in &self.files {
            let Found { names, unread } = timeline.read(&read_escaped(path, PASTED_BYTES)?);
            if names.is_empty() {
                eprintln!("warning: no name was found in {}", path.display());
            }
            let file = (path.as_os_str() != "-").then(|| path.display().to_string());
            all.names.extend(names);
            all.unread.extend(unread.into_iter().map(|one| Unread { file: file.clone(), ..one }));
        }
        Ok((!self.names.is_empty() || !self.files.is_empty()).then_some(all))
    }
}

impl History {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let timeline = timeline(self.between.iter().flatten().copied())?;
        let setting = Setting { sm: self.sm, pick: self.pick.into() };
        let newest = releases::release(None)?;
        let explained = |error: Error| match error {
            Error::UnknownName(_) => Failure::input(format!(
                "{error}{}",
                nearest_names(newest, names::short(&self.name))
            )),
            error => error.into(),
        };
        if let Some(&[from, to]) = self.between.as_deref() {
            let history = timeline.between(&self.name, [from, to], &setting).map_err(explained)?;
            self.format
                .print(global, &history.entries, || reports::history::side_by_side(&history))?;
        } else {
            let history = timeline.history(&self.name, &setting).map_err(explained)?;
            self.format.print(global, &history.entries, || reports::history::document(&history))?;
        }
        Ok(Outcome::Fine)
    }
}

impl Diff {
    pub fn run(self, global: Global) -> Result<Outcome> {
        if let Some(sides) = targets([self.from, self.to]) {
            if !self.names.names.is_empty() || !self.names.files.is_empty() {
                return Err(Failure::usage("names are for a diff of two releases; try --family"));
            }
            let diff = reports::targets::compare(sides, self.family.as_deref())?;
            self.format
                .print(global, &diff, || reports::targets::document(&diff, self.format.all))?;
            return Ok(Outcome::Fine);
        }
        let timeline = timeline([self.from, self.to])?;
        let (names, unread) =
            self.names.read(&timeline)?.map(|one| (one.names, one.unread)).unzip();
        let filter = DiffFilter { family: self.family.as_deref(), names: names.as_deref() };
        let mut diff = timeline.diff(self.from, self.to, filter)?;
        diff.unread = unread.unwrap_or_default();
        self.format.print(global, &diff, || reports::diff::document(&diff))?;
        Ok(Outcome::Fine)
    }
}

impl Spell {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let timeline = timeline(self.from.into_iter().chain(self.to))?;
        let no_names = || Failure::usage("name some intrinsics, or give --names FILE");
        let Found { names, unread } = self.names.read(&timeline)?.ok_or_else(no_names)?;
        let (from, to) = (self.from.unwrap_or(releases::all()[0].id), releases::entry(self.to)?.id);
        let mut spell = timeline.spell_with(&names, &self.args, [from, to])?;
        spell.unread = unread;
        self.format.print(global, &spell, || reports::spell::document(&spell))?;
        Ok(Outcome::fine_if(spell.unknown.is_empty()))
    }
}
