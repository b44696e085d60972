//! The page's state as a URL fragment, which `docs/explore.md` specifies.
//!
//! Links outlive the program that wrote them: a key never changes its meaning within a [`VERSION`],
//! and reading never fails, but keeps what it understands and reports the rest.

mod command;
mod escape;
mod settle;
#[cfg(test)]
mod tests;

pub use settle::Settled;

use crate::{answer::Pick, target::PtxChoice};
use escape::{Escaped, unescape};
use ptx_explorer_ptx::Sm;
use ptx_explorer_registry::PREFIX;
use std::fmt;

/// The version of the format.
pub const VERSION: u32 = 1;

/// Fields beyond so many are not read. The longest call has far fewer operands.
const MAX_FIELDS: usize = 512;

/// How much of a bad field a message repeats.
const MAX_QUOTED_CHARS: usize = 60;

/// What a link says. [`Link::settle`] fills in what it leaves open.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Link {
    pub llvm: Option<u32>,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    /// Without `llvm.nvvm.`.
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
}

fn quoted(field: &str) -> String {
    match field.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &field[..end]),
        None => field.to_owned(),
    }
}

fn switch(value: &str) -> Option<bool> {
    match value {
        "0" => Some(false),
        "1" => Some(true),
        _ => None,
    }
}

impl Link {
    /// Reads a fragment, with or without its `#`.
    pub fn parse(fragment: &str) -> (Self, Vec<LinkProblem>) {
        let (mut link, mut version, mut problems) = (Self::default(), None, Vec::new());
        let mut fields = fragment.trim_start_matches('#').split('&').filter(|f| !f.is_empty());
        let is_bare = fields.clone().next().is_none();
        for field in fields.by_ref().take(MAX_FIELDS) {
            let pair = field.split_once('=');
            let pair = pair.and_then(|(key, value)| Some((unescape(key)?, unescape(value)?)));
            match pair.and_then(|(key, value)| link.read(&key, value, &mut version)) {
                Some(true) => {}
                Some(false) => problems.push(LinkProblem::Unknown(quoted(field))),
                None => problems.push(LinkProblem::Unreadable(quoted(field))),
            }
        }
        problems.extend(fields.next().map(|_| LinkProblem::TooLong));
        match version {
            Some(newer) if newer > VERSION => problems.insert(0, LinkProblem::Newer(newer)),
            None if !is_bare => problems.insert(0, LinkProblem::Unversioned),
            _ => {}
        }
        (link, problems)
    }

    /// Whether the key is known; `None` where its value cannot be read.
    fn read(&mut self, key: &str, value: String, version: &mut Option<u32>) -> Option<bool> {
        let word = || (!value.is_empty()).then(|| value.clone());
        match key {
            "v" => *version = Some(value.parse().ok().filter(|&version| version > 0)?),
            "view" => return Some(value == "explore"),
            "llvm" => self.llvm = Some(value.parse().ok()?),
            "sm" => self.sm = Some(value.parse().ok()?),
            "ptx" => self.ptx = Some(value.parse().ok()?),
            "name" => self.name = Some(word()?.trim_start_matches(PREFIX).to_owned()),
            "overload" => self.overloads.push(word()?),
            "short-ptr" => self.short_ptr = switch(&value)?,
            "q" => self.query = value,
            "family" => self.family = Some(word()?),
            "works" => self.only_working = switch(&value)?,
            _ => match key.strip_prefix("arg.") {
                Some(operand) => self.set_arg(operand, Some(value)),
                None => return Some(false),
            },
        }
        Some(true)
    }

    /// `None` puts the operand back in a register.
    pub fn set_arg(&mut self, operand: &str, value: Option<String>) {
        self.args.retain(|(name, _)| name != operand);
        self.args.extend(value.map(|value| (operand.to_owned(), value)));
    }

    /// Goes to another intrinsic, whose operands start afresh.
    pub fn set_name(&mut self, name: &str) {
        if self.name.as_deref() != Some(name) {
            self.name = Some(name.to_owned());
            self.args.clear();
            self.overloads.clear();
        }
    }

    pub fn pick(&self) -> Pick {
        Pick {
            args: self.args.clone(),
            overloads: self.overloads.clone(),
            short_ptr: self.short_ptr,
        }
    }
}

/// The fragment, with its `#`.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#v={VERSION}")?;
        let mut field = |key: &str, value: Option<&str>| match value {
            Some(value) => write!(f, "&{}={}", Escaped(key), Escaped(value)),
            None => Ok(()),
        };
        field("llvm", self.llvm.map(|llvm| llvm.to_string()).as_deref())?;
        field("sm", self.sm.map(|sm| sm.to_string()).as_deref())?;
        field("ptx", self.ptx.map(|ptx| ptx.to_string()).as_deref())?;
        field("name", self.name.as_deref())?;
        for overload in &self.overloads {
            field("overload", Some(overload))?;
        }
        for (operand, value) in &self.args {
            field(&format!("arg.{operand}"), Some(value))?;
        }
        field("short-ptr", self.short_ptr.then_some("1"))?;
        field("q", Some(self.query.as_str()).filter(|query| !query.is_empty()))?;
        field("family", self.family.as_deref())?;
        field("works", self.only_working.then_some("1"))
    }
}
