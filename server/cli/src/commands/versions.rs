//! `history`, `diff` and `spell`

use crate::{
    args::{Global, PageArgs, PickArgs, assignment},
    lookup::{nearest_names, targets, timeline},
    output::Outcome,
    sources,
};
use ptx_explorer_catalog::{
    document::Document,
    names,
    versions::{Error, Found, Setting, Timeline},
};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::{
    link::{Link, View},
    reports,
};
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
    /// A folder, a list or any source text to pick the names out of; `-` is standard input
    #[arg(long = "names", value_name = "PATH")]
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
    #[command(flatten)]
    page: PageArgs,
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
    #[command(flatten)]
    page: PageArgs,
}

impl Format {
    fn text(&self, document: Document) -> String {
        let document = if self.all { document.opened() } else { document };
        if self.markdown { document.markdown(None) } else { document.terminal() }
    }

    fn print(
        &self,
        global: Global,
        value: &impl Serialize,
        document: impl FnOnce() -> Document,
    ) -> Result<()> {
        global.print(value, || self.text(document()))
    }

    /// Markdown ends with the link to the same report.
    fn print_linked(
        &self,
        (global, page): (Global, &PageArgs),
        value: &impl Serialize,
        document: impl FnOnce() -> Document,
        link: impl FnOnce() -> Link,
    ) -> Result<()> {
        if !self.markdown {
            return self.print(global, value, document);
        }
        let link = link();
        let fragment = page.seal(&link)?;
        let markdown = reports::with_link(&self.text(document()), page.page(), &fragment);
        page.warn_if_long(&link, &fragment, Some(&markdown));
        global.print(value, || markdown.clone())
    }
}

/// `link` with these releases and names, and what a reader needs of the user's own LLVM.
fn linked(
    timeline: &Timeline<'_>,
    link: Link,
    range: [ReleaseId; 2],
    found: Option<&Found>,
) -> Link {
    let mut link = Link { from: Some(range[0]), to: Some(range[1]), ..link };
    found.into_iter().for_each(|found| link.set_found(found));
    link.carry_own_records(timeline);
    link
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
            let document = || reports::targets::document(&diff, self.format.all);
            let link = || Link { within: self.family.clone(), ..Link::of_targets(sides) };
            self.format.print_linked((global, &self.page), &diff, document, link)?;
            return Ok(Outcome::Fine);
        }
        let timeline = timeline([self.from, self.to])?;
        let range = [self.from, self.to];
        let mut found = sources::found(&timeline, &self.names.names, &self.names.files)?;
        let diff = timeline.review(range, self.family.as_deref(), found.as_ref())?;
        let document = || reports::diff::document_with(&diff, self.format.all);
        let link = || {
            found.iter_mut().for_each(|found| reports::review::keep_shown(found, &diff));
            let link = Link { view: View::Diff, within: self.family.clone(), ..Link::default() };
            linked(&timeline, link, range, found.as_ref())
        };
        self.format.print_linked((global, &self.page), &diff, document, link)?;
        Ok(Outcome::Fine)
    }
}

impl Spell {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let timeline = timeline(self.from.into_iter().chain(self.to))?;
        let no_names = || Failure::usage("name some intrinsics, or give --names PATH");
        let found = sources::found(&timeline, &self.names.names, &self.names.files)?;
        let found = found.ok_or_else(no_names)?;
        let range = [self.from.unwrap_or(releases::all()[0].id), releases::entry(self.to)?.id];
        let spell = timeline.spell_found(&found, &self.args, range)?;
        let document = || reports::spell::document_with(&spell, self.format.all);
        if self.args.is_empty() {
            let link = Link { view: View::Spell, ..Link::default() };
            let link = || linked(&timeline, link, range, Some(&found));
            self.format.print_linked((global, &self.page), &spell, document, link)?;
        } else {
            // The page's table takes no operands, so a link would open another one.
            self.format.print(global, &spell, document)?;
        }
        Ok(Outcome::fine_if(spell.unknown.is_empty()))
    }
}
