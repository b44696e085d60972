//! Where the lines of a module come from in its author's source, and what the debugger calls them.
//!
//! The simulator knows only the module's lines. The worker sends [`Origins`] with each trace.

use ptx_explorer_launch::{LineCounts, Place, by_source_line};
use ptx_explorer_lowering::Readable;
use ptx_explorer_protocol::compile::SOURCE_NAME;
use ptx_explorer_sim::{
    debug::{Company, Footstep, Trace},
    listed,
};
use ptx_explorer_source::{Frame, SourceMap, SourcePlace};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Of a line of source that a report quotes.
const QUOTED_CHARACTERS: usize = 160;

/// What an editor shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Text {
    /// If it was compiled from the editor's source, it is shown without its line information.
    Module,
    /// By the name that the module gives it.
    Source(String),
}

/// A place in the module, with the author's frames there, innermost first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spot {
    pub line: u32,
    pub column: u32,
    pub frames: Vec<SourcePlace>,
}

impl From<&Place> for Spot {
    fn from(place: &Place) -> Self {
        Self { line: place.line, column: place.column, frames: place.frames() }
    }
}

impl Spot {
    /// The same instruction, as seen from each call that led to it.
    pub fn callers(&self) -> impl Iterator<Item = Self> {
        (1..self.frames.len()).map(|at| Self { frames: self.frames[at..].into(), ..*self })
    }
}

/// A file of the author's that instructions come from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnFile {
    pub name: String,
    /// The last of its lines that the module names.
    pub last_line: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Origins {
    map: SourceMap,
    /// The module, if it was compiled from the CUDA C++ in the editor.
    pub compiled: Option<Readable>,
    pub files: Vec<OwnFile>,
    /// As the trace's trail, with one footstep for each stay on a line of source.
    pub trail: Vec<Footstep>,
    /// The run's counts summed for each line of source, under one of its instructions.
    pub counts: Vec<LineCounts>,
}

/// The line of a source text, as a report quotes it.
pub fn quote(source: &str, line: u32) -> Option<String> {
    let text = source.lines().nth(line.checked_sub(1)? as usize)?.trim();
    let shown: String = text.chars().take(QUOTED_CHARACTERS).collect();
    let rest = if shown.len() < text.len() { " …" } else { "" };
    (!text.is_empty()).then(|| shown + rest)
}

impl Origins {
    pub fn new(module: &str, map: SourceMap, is_compiled: bool, trace: &Trace) -> Self {
        let compiled = is_compiled.then(|| Readable::new(module));
        let mut origins = Self { map, compiled, ..Self::default() };
        if !origins.map.is_empty() {
            origins.files = origins.own_files(module);
            origins.trail = origins.by_line(&trace.trail);
            origins.counts = by_source_line(&trace.result.counts);
        }
        origins
    }

    fn own_frames(&self, line: u32) -> impl Iterator<Item = Frame<'_>> {
        self.map.frames(line).filter(|frame| !frame.file.is_library)
    }

    /// Whether an instruction has a frame in the author's own files.
    pub fn is_authors(&self, line: u32) -> bool {
        self.map.own(line).is_some()
    }

    /// Whether two instructions come from one line of source, by way of the same calls.
    fn are_together(&self, one: u32, other: u32) -> bool {
        let lines = |line| self.own_frames(line).map(|frame| (frame.file, frame.line));
        one == other || self.is_authors(one) && lines(one).eq(lines(other))
    }

    fn own_files(&self, module: &str) -> Vec<OwnFile> {
        let (mut files, mut places) = (Vec::<OwnFile>::new(), HashMap::new());
        for frame in (1..=module.lines().count() as u32).flat_map(|line| self.own_frames(line)) {
            let at = *places.entry(&frame.file.name).or_insert_with(|| {
                files.push(OwnFile { name: frame.file.name.clone(), last_line: 0 });
                files.len() - 1
            });
            files[at].last_line = files[at].last_line.max(frame.line);
        }
        files
    }

    /// An instruction with no frame of the author's belongs to the line before it, which has
    /// called it or needs it.
    fn by_line(&self, trail: &[Footstep]) -> Vec<Footstep> {
        let mut stays = Vec::<Footstep>::new();
        for &Footstep(step, line) in trail {
            let is_placed = self.is_authors(line);
            match stays.last_mut() {
                Some(stay) if !is_placed || self.are_together(stay.1, line) => stay.0 = step,
                _ if is_placed => stays.push(Footstep(step, line)),
                _ => {}
            }
        }
        stays
    }

    /// Threads that do the same on one line of source become one company.
    pub fn joined(&self, companies: &[Company]) -> Vec<Company> {
        let mut joined = Vec::<Company>::new();
        for one in companies {
            let is_same = |old: &&mut Company| {
                old.doing == one.doing && self.are_together(old.line, one.line)
            };
            match joined.iter_mut().find(is_same) {
                Some(old) => {
                    old.threads.extend(&one.threads);
                    old.threads.sort_unstable();
                    old.who = listed("thread", &old.threads);
                }
                None => joined.push(one.clone()),
            }
        }
        joined
    }

    pub fn spot(&self, line: u32) -> Spot {
        Spot { line, column: 1, frames: self.map.stack(line, &[]) }
    }

    fn shown_line(&self, line: u32) -> Option<u32> {
        self.compiled.as_ref().map_or(Some(line), |ptx| ptx.shown_line(line))
    }

    /// The line and the column of a spot in a text. In a source, it is that of the innermost frame there.
    pub fn position(&self, text: &Text, spot: &Spot) -> Option<(u32, u32)> {
        match text {
            Text::Module => Some((self.shown_line(spot.line)?, spot.column)),
            Text::Source(file) => {
                let frame = spot.frames.iter().find(|frame| frame.file == *file)?;
                Some((frame.line, frame.column.unwrap_or(1)))
            }
        }
    }

    /// Where in a text these lines of the module are. In a source, the calls that led there follow.
    pub fn lines_in(&self, text: &Text, lines: &[u32]) -> Vec<u32> {
        match text {
            Text::Module => lines.iter().filter_map(|&line| self.shown_line(line)).collect(),
            Text::Source(file) => {
                let frames = lines.iter().flat_map(|&line| self.own_frames(line));
                frames.filter(|frame| frame.file.name == *file).map(|frame| frame.line).collect()
            }
        }
    }

    /// The lines of the module that a line of a text stands for.
    pub fn lines_behind(&self, text: &Text, line: u32) -> Vec<u32> {
        match (text, &self.compiled) {
            (Text::Source(file), _) => self.map.lines_of(file, line),
            (Text::Module, Some(ptx)) => ptx.whole_line(line).into_iter().collect(),
            (Text::Module, None) => vec![line],
        }
    }

    fn is_edited(&self, frame: &SourcePlace) -> bool {
        self.compiled.is_some() && frame.file == SOURCE_NAME
    }

    /// For a column of lines: `12`, `add.py:12`, or `PTX 57` for what the compiler has added.
    pub fn number(&self, spot: &Spot) -> String {
        match (spot.frames.first(), &self.compiled) {
            (Some(frame), _) if self.is_edited(frame) => frame.line.to_string(),
            (Some(frame), _) => frame.brief(),
            (None, Some(_)) => format!("PTX {}", self.shown_line(spot.line).unwrap_or(0)),
            (None, None) => spot.line.to_string(),
        }
    }

    /// `line 12`, or `add.py:12`. With no frame, it is the instruction's own name.
    pub fn name(&self, spot: &Spot) -> String {
        match spot.frames.first() {
            Some(frame) if self.is_edited(frame) => format!("line {}", frame.line),
            Some(frame) => frame.brief(),
            None => self.instruction_name(spot.line),
        }
    }

    pub fn instruction_name(&self, line: u32) -> String {
        match &self.compiled {
            Some(ptx) => format!("line {} of the PTX", ptx.shown_line(line).unwrap_or(0)),
            None => format!("line {line}"),
        }
    }

    /// Where the editor has the module, a report names its line too: `add.py:12 (line 345)`.
    pub fn full_name(&self, spot: &Spot) -> String {
        match spot.frames.is_empty() || self.compiled.is_some() {
            true => self.name(spot),
            false => format!("{} (line {})", self.name(spot), spot.line),
        }
    }

    /// As the start of a sentence, with the call in the kernel that led there.
    pub fn heading(&self, spot: &Spot) -> String {
        let call = spot.callers().last().map(|call| format!(", called from {}", self.name(&call)));
        let name = self.full_name(spot) + &call.unwrap_or_default();
        name.strip_prefix("line ").map_or(name.clone(), |rest| format!("Line {rest}"))
    }
}

#[cfg(test)]
mod tests;
