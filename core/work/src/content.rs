//! What a document holds.

use ptx_explorer_protocol::link::cuda_kernel;
use ptx_explorer_source::without_mark;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// In JSON, as the Workbench's draft of version 1 has it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Content {
    /// Its lines end in line feeds.
    pub ir: String,
    /// The text of a launch file.
    pub launch: Option<String>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    /// From 1.
    pub line: u32,
    /// One line.
    pub text: String,
}

/// The lines that a link points at, from 1. As text, `7` or `7-12`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chosen {
    pub first: u32,
    pub last: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    ir: String,
    #[serde(default)]
    launch: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
}

/// As an editor holds it.
pub(crate) fn clean(text: &str) -> String {
    without_mark(text).replace("\r\n", "\n").replace('\r', "\n")
}

impl Content {
    /// `notes` has a `LINE:TEXT` on each line. One past the end of `ir` goes on its last line.
    pub fn new(ir: &str, launch: Option<&str>, notes: Option<&str>) -> Self {
        let ir = clean(ir);
        let last = ir.split('\n').count() as u32;
        let note = |written: &str| {
            let (line, text) = written.split_once(':')?;
            Some(Note { line: line.parse::<u32>().ok()?.clamp(1, last), text: text.into() })
        };
        let notes = notes.unwrap_or_default().lines().filter_map(note).collect();
        Self { ir, launch: launch.map(clean), notes }
    }

    pub fn written_notes(&self) -> Option<String> {
        let notes = self.notes.iter().map(|Note { line, text }| format!("{line}:{text}"));
        Some(notes.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
    }

    /// What to call it in a list: its first function, or else its first words.
    pub fn title(&self) -> String {
        const LONGEST: usize = 32;
        let mut lines = self.ir.lines().map(str::trim);
        let function = lines.clone().find(|line| line.starts_with("define "));
        let function = function.and_then(|line| line[line.find('@')?..].split('(').next());
        let entry = lines.clone().find_map(|line| line.split_once(".entry ")?.1.split('(').next());
        let title = function.or(entry).or_else(|| cuda_kernel(&self.ir));
        let title = title.or_else(|| lines.find(|line| !line.is_empty()));
        title.unwrap_or("an empty text").chars().take(LONGEST).collect()
    }
}

impl From<Stored> for Content {
    fn from(Stored { ir, launch, notes }: Stored) -> Self {
        Self::new(&ir, launch.as_deref(), notes.as_deref())
    }
}

impl From<Content> for Stored {
    fn from(content: Content) -> Self {
        Self { notes: content.written_notes(), ir: content.ir, launch: content.launch }
    }
}

impl Chosen {
    /// After a click on the number of `line`. A second click takes the choice back.
    pub fn after_click(old: Option<Self>, line: u32, extends: bool) -> Option<Self> {
        let one = Self { first: line, last: line };
        match old {
            Some(old) if old == one => None,
            Some(Self { first, .. }) if extends => {
                Some(Self { first: first.min(line), last: first.max(line) })
            }
            _ => Some(one),
        }
    }
}

impl FromStr for Chosen {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let (first, last) = (first.parse().map_err(drop)?, last.parse().map_err(drop)?);
        (1..=last).contains(&first).then_some(Self { first, last }).ok_or(())
    }
}

impl fmt::Display for Chosen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { first, last } if first == last => write!(f, "{first}"),
            Self { first, last } => write!(f, "{first}-{last}"),
        }
    }
}
