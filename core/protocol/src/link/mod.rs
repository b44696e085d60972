//! The page's state as a URL fragment, which `docs/guide/link-format.md` specifies.
//!
//! Links outlive the program that wrote them: a key never changes its meaning within a [`VERSION`],
//! and reading never fails, but keeps what it understands and reports the rest.

mod carried;
mod command;
mod compilation;
mod escape;
mod key;
mod module;
mod packed;
mod pasted;
mod read;
mod recorded;
mod review;
mod settle;
#[cfg(test)]
mod tests;
mod title;
mod tool;
mod uses;
mod visits;
mod wanted;
mod write;

pub use carried::adopt;
pub use compilation::{Compilation, CompilationRecord, Origin, cuda_kernel};
pub use key::{Field, Fields, Section};
pub use module::as_on_the_page;
pub use recorded::Recorded;
pub use settle::Settled;
pub(crate) use settle::WORKED_EXAMPLES;
pub use tool::Tool;
pub use visits::{Visit, Visits};
pub use wanted::Wanted;

use crate::limits::LINK_UNPACKED_BYTES;
use key::Key;
use ptx_explorer_catalog::{
    answer::Pick,
    instruction::{Side, as_entry, is_instruction},
    target::PtxChoice,
};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::Sm;

/// The version of the format.
pub const VERSION: u32 = 1;

/// Fields beyond so many are not read. The longest call has far fewer operands.
const MAX_FIELDS: usize = 512;

/// How much of a bad field a message repeats.
const MAX_QUOTED_CHARS: usize = 60;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Explore,
    Diff,
    /// What to write on each of a range of releases.
    Spell,
    Workbench,
    Lab,
    /// What one sm or PTX version has that another lacks.
    Targets,
}

impl View {
    const WORDS: [(Self, &str); 6] = [
        (Self::Explore, "explore"),
        (Self::Diff, "diff"),
        (Self::Spell, "spell"),
        (Self::Workbench, "workbench"),
        (Self::Lab, "lab"),
        (Self::Targets, "targets"),
    ];

    /// One of the questions of Versions.
    pub fn is_versions(self) -> bool {
        matches!(self, Self::Diff | Self::Spell | Self::Targets)
    }

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }
}

/// What a link says. [`Link::settle`] fills in what it leaves open.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Link {
    pub view: View,
    pub llvm: Option<ReleaseId>,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    /// Without `llvm.nvvm.`. An instruction's starts with `ptx.`, and has its modifiers.
    pub name: Option<String>,
    /// Operands' names, each once, with their values as typed. Those in registers are left out.
    pub args: Vec<(String, String)>,
    pub overloads: Vec<String>,
    pub short_ptr: bool,
    pub query: String,
    /// The id of a family or of a group of families.
    pub family: Option<String>,
    /// List only what lowers on the target.
    pub only_working: bool,
    /// In Explore, the name's history is open.
    pub history: bool,
    /// The two releases that are compared, or the ends of a range.
    pub from: Option<ReleaseId>,
    pub to: Option<ReleaseId>,
    /// What a diff or a table is about, without `llvm.nvvm.`.
    pub names: Vec<String>,
    /// The lines of the text that `names` came from on which a name could not be read.
    pub unread: Vec<usize>,
    /// The targets that that text names, and where it has them and `names`. [`Link::found`] reads it.
    pub uses: String,
    /// The family that a diff is kept to.
    pub within: Option<String>,
    /// In Explore, the intrinsic is shown as inline asm too.
    pub as_asm: bool,
    /// In Explore, the intrinsic's SASS is shown.
    pub sass: bool,
    /// What only one view reads, and records.
    pub fields: Fields,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LinkProblem {
    #[error(
        "This link is from a newer PTX Explorer (format {0}; this one reads {VERSION}), so parts \
         of it may be missing or misread."
    )]
    Newer(u32),
    #[error("This link has no format version, so it may be cut off or mangled.")]
    Unversioned,
    #[error("This link may be cut off or mangled: `{0}` cannot be read, and was left out.")]
    Unreadable(String),
    #[error("This link has a field that this version does not know, `{0}`; it was left out.")]
    Unknown(String),
    #[error("This link has more than {MAX_FIELDS} fields; the rest were left out.")]
    TooLong,
    #[error("This link was cut off or changed after it was made, so it may show something else.")]
    Altered,
    #[error(
        "The compressed part of this link is cut off or mangled. What could be read of it is shown, \
         and may be wrong."
    )]
    Damaged,
    #[error(
        "The compressed part of this link unpacks to more than {} MiB, and was left out.",
        LINK_UNPACKED_BYTES >> 20
    )]
    TooLarge,
}

fn quoted(field: &str) -> String {
    match field.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &field[..end]),
        None => field.to_owned(),
    }
}

impl Link {
    /// `None` puts the operand back in a register.
    pub fn set_arg(&mut self, operand: &str, value: Option<String>) {
        let place = self.args.iter().position(|(name, _)| name == operand);
        self.args.retain(|(name, _)| name != operand);
        if let Some(value) = value {
            self.args.insert(place.unwrap_or(self.args.len()), (operand.to_owned(), value));
        }
    }

    /// Goes to another intrinsic, whose operands start afresh.
    pub fn set_name(&mut self, name: &str) {
        self.set_view(View::Explore);
        if self.name.as_deref() != Some(name) {
            (self.from, self.to) = (None, None);
            self.name = Some(name.to_owned());
            self.args.clear();
            self.overloads.clear();
            self.fields.retain(|field| matches!(field, Field::Own(_)));
        }
    }

    /// To the entry of an instruction, with its modifiers.
    pub fn to_instruction(opcode: &str) -> Self {
        Self { name: Some(as_entry(opcode)), ..Self::default() }
    }

    /// To what the second of two sms or PTX versions has, and the first lacks.
    pub fn of_targets([from, to]: [Side; 2]) -> Self {
        let mut link = Self { view: View::Targets, ..Self::default() };
        link.fields.set(Field::FromTarget, Some(from.to_string()));
        link.fields.set(Field::ToTarget, Some(to.to_string()));
        link
    }

    /// The name of the instruction that Explore has open, if it has one.
    pub fn instruction(&self) -> Option<&str> {
        self.name.as_deref().filter(|name| self.view == View::Explore && is_instruction(name))
    }

    /// Starts the view afresh. [`Visits`] goes back to one as it was left.
    pub fn set_view(&mut self, view: View) {
        if self.view != view {
            // Instructions have families of their own.
            if [self.view, view].contains(&View::Targets) {
                self.within = None;
            }
            (self.view, self.from, self.to) = (view, None, None);
            self.fields.retain(|field| matches!(field, Field::Own(_)));
        }
    }

    /// Those that it names, its baseline's too.
    pub fn releases(&self) -> Vec<ReleaseId> {
        let base = self.fields.get(Field::Baseline).unwrap_or_default().split('&');
        let base = base.filter_map(|field| {
            let (key, value) = field.split_once('=')?;
            value.parse().ok().filter(|_| Key::from(key) == Key::Llvm)
        });
        [self.llvm, self.from, self.to].into_iter().flatten().chain(base).collect()
    }

    pub fn pick(&self) -> Pick {
        Pick {
            args: self.args.clone(),
            overloads: self.overloads.clone(),
            short_ptr: self.short_ptr,
        }
    }
}
