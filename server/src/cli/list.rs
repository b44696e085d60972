//! `list`

use super::{Global, Outcome, TargetArgs, output::table};
use crate::failure::{Failure, Kind, Result};
use ptx_explorer_core::search::Index;
use ptx_explorer_registry::PREFIX;
use ptx_explorer_written::{self as written, Family};
use serde::Serialize;

#[derive(clap::Args)]
#[command(after_help = "With --sm or --ptx, only what lowers on that target is listed.")]
pub struct List {
    /// A name, a PTX instruction, a CUDA name, a pasted error, or words
    query: Vec<String>,
    #[command(flatten)]
    target: TargetArgs,
    /// Only this family, such as tma
    #[arg(long, value_name = "ID")]
    family: Option<String>,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    family: &'static str,
    description: String,
    /// Why it matched, if not by its name.
    via: Option<String>,
}

impl List {
    fn family_filter(&self) -> Result<impl Fn(&Family) -> bool> {
        let ids: Vec<_> = written::families().iter().map(|family| family.id.as_str()).collect();
        match &self.family {
            Some(id) if !ids.contains(&id.as_str()) => Err(Failure::new(
                Kind::Usage,
                format!("there is no family `{id}`; there are {}", ids.join(", ")),
            )),
            id => Ok(move |family: &Family| {
                id.as_ref().is_none_or(|wanted| family.id == *wanted || family.parent == *id)
            }),
        }
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        let ((release, target), in_family) = (self.target.resolve()?, self.family_filter()?);
        let any_target = self.target.sm.is_none() && self.target.ptx.is_none();
        let results = Index::new(release).search(&self.query.join(" "));
        let entries = results.hits.into_iter().filter_map(|hit| {
            let intrinsic = &release.intrinsics[hit.index];
            let (name, family) = (intrinsic.name(), written::family(intrinsic.name()));
            let works =
                any_target || target.cell().is_some_and(|cell| intrinsic.lowering.lowers_on(cell));
            (works && in_family(family)).then(|| Entry {
                name: format!("{PREFIX}{name}"),
                family: &family.id,
                description: written::describe(name),
                via: hit.via,
            })
        });
        let entries: Vec<Entry> = entries.collect();
        if !global.json {
            results.note.iter().for_each(|note| eprintln!("note: {note}"));
            if entries.is_empty() {
                eprintln!("Nothing in LLVM {} matches.", target.llvm);
            }
        }
        global.output().print(&entries, || {
            table(
                &entries
                    .iter()
                    .map(|entry| [entry.name.clone(), entry.description.clone()])
                    .collect::<Vec<_>>(),
                "",
            )
        })?;
        Ok(Outcome::Fine)
    }
}
