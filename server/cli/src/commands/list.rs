//! `list`

use crate::{
    args::{Global, TargetArgs},
    lookup::named_instruction,
    output::{Outcome, table},
};
use ptx_explorer_catalog::{
    browse::{Catalog, Filter},
    instruction::{InstructionHit, InstructionIndex, as_entry},
    search::{Hit, Index, Results},
};
use ptx_explorer_grammar::shipped;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_measured::full_name;
use ptx_explorer_written as written;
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
    /// Plain IR and kernel properties, in place of intrinsics
    #[arg(long)]
    plain: bool,
    /// PTX instructions, in place of intrinsics
    #[arg(long, conflicts_with = "plain")]
    instructions: bool,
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
    fn family(&self) -> Result<Option<&str>> {
        let families = written::families().iter().chain(written::instruction_families());
        let ids: Vec<_> = families.map(|family| family.id.as_str()).collect();
        match self.family.as_deref() {
            Some(id) if !ids.contains(&id) => Err(Failure::usage(format!(
                "there is no family `{id}`; there are {}",
                ids.join(", ")
            ))),
            id => Ok(id),
        }
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        let ((release, target), query) = (self.target.resolve()?, self.query.join(" "));
        let has_target = self.target.sm.is_some() || self.target.ptx.is_some();
        let filter = Filter { family: self.family()?, works_on: has_target.then_some(target) };
        if self.instructions || filter.family.is_some_and(written::is_instruction_family) {
            return list_instructions(&query, filter, global);
        }
        let (index, catalog) = (Index::new(release), Catalog::new(release));
        let Results { hits, note, .. } = index.search(&query);
        let [intrinsics, constructs] = [hits, index.search_constructs(&query)]
            .map(|hits| catalog.list(release, hits, filter).hits);
        // A family holds one kind of entry or the other.
        let lists_constructs = self.plain || self.family.is_some() && intrinsics.is_empty();
        let entry = |hit: &Hit| {
            let name = release.intrinsics[hit.index].name();
            let (family, description) = (&written::family(name).id, written::describe(name));
            Entry { name: full_name(name), family, description, via: hit.via.clone() }
        };
        let entries: Vec<Entry> =
            if lists_constructs { &constructs } else { &intrinsics }.iter().map(entry).collect();
        if !global.json {
            note.iter().filter(|_| !lists_constructs).for_each(|note| eprintln!("note: {note}"));
            if let Some(first) =
                constructs.first().filter(|_| !lists_constructs && !query.is_empty())
            {
                eprintln!(
                    "note: `{}` matches too; --plain lists plain IR and kernel properties.",
                    entry(first).name
                );
            } else if entries.is_empty() {
                eprintln!("Nothing in LLVM {} matches.", target.llvm);
            }
            if let Some(name) = named_instruction(&query) {
                eprintln!("note: `{name}` matches too; --instructions lists PTX instructions.");
            }
        }
        print(&entries, global)
    }
}

fn print(entries: &[Entry], global: Global) -> Result<Outcome> {
    let row = |entry: &Entry| [entry.name.clone(), entry.description.clone()];
    global.print(&entries, || table(entries.iter().map(row), ""))?;
    Ok(Outcome::Fine)
}

fn list_instructions(query: &str, filter: Filter<'_>, global: Global) -> Result<Outcome> {
    let entry = |hit: InstructionHit| Entry {
        name: as_entry(&hit.opcode),
        family: &hit.family.id,
        description: written::describe_instruction(&hit.instruction),
        via: None,
    };
    let hits = InstructionIndex::new(shipped()).list(query, filter).hits;
    if hits.is_empty() && !global.json {
        eprintln!("No PTX instruction matches.");
    }
    print(&hits.into_iter().map(entry).collect::<Vec<_>>(), global)
}
