//! From each line of a module to the source that it was compiled from, through inlined calls.
//!
//! The readers of IR and of PTX fill it. It knows neither grammar.

use crate::{SourcePlace, library::is_library, without_mark};
use serde::{Deserialize, Serialize};
use std::{
    collections::{HashMap, HashSet},
    iter::successors,
    ops::RangeInclusive,
};

/// How many inlined calls are followed from one instruction.
const INLINED_CALLS: usize = 256;
/// Of so many places in a file, one may hold no code: front ends misplace a heading now and then.
const PLACES_TO_A_MISFIT: usize = 10;

/// A file that debug information names.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourceFile {
    /// As the module gives it, and as a [`SourcePlace`] has it.
    pub name: String,
    /// What `name` is relative to, where the module says so.
    pub directory: String,
    /// It belongs to the compiler or to a well-known library, and not to the kernel's author.
    pub is_library: bool,
}

impl SourceFile {
    /// Where it was when it was compiled.
    pub fn path(&self) -> String {
        let is_absolute = self.name.starts_with(['/', '\\']) || self.name.get(1..2) == Some(":");
        match is_absolute || matches!(&*self.directory, "" | ".") {
            true => self.name.clone(),
            false => format!("{}/{}", self.directory.trim_end_matches('/'), self.name),
        }
    }
}

/// One level of inlining: the instruction's own place, or that of a call that led to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frame<'m> {
    pub file: &'m SourceFile,
    /// From 1.
    pub line: u32,
    pub column: Option<u32>,
}

impl Frame<'_> {
    pub fn place(self) -> SourcePlace {
        SourcePlace { file: self.file.name.clone(), line: self.line, column: self.column }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileId(u32);

/// A place with all the calls that it was inlined through. Equal chains have equal numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LocationId(u32);

/// A line or a column of 0 is none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Location {
    pub file: FileId,
    pub line: u32,
    pub column: u32,
    pub inlined_at: Option<LocationId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Origin {
    Unknown,
    One(LocationId),
    /// The line holds statements from several places.
    Mixed,
}

/// Lines of the module count from 1. It is empty for a module with no line information.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceMap {
    files: Vec<SourceFile>,
    locations: Vec<Location>,
    origins: Vec<Origin>,
}

impl SourceMap {
    pub fn is_empty(&self) -> bool {
        self.origins.is_empty()
    }

    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The file of a [`SourcePlace`]. Where a library's has the same name, it is the author's.
    pub fn file(&self, name: &str) -> Option<&SourceFile> {
        self.files.iter().filter(|file| file.name == name).min_by_key(|file| file.is_library)
    }

    /// Two lines that have the same one are copies of the same code, reached by the same calls.
    pub fn location(&self, line: u32) -> Option<LocationId> {
        if let Origin::One(id) = self.origins.get(line as usize)? { Some(*id) } else { None }
    }

    fn chain(&self, from: Option<LocationId>) -> impl Iterator<Item = (LocationId, Location)> {
        let entry = |id: LocationId| (id, self.locations[id.0 as usize]);
        successors(from.map(entry), move |(_, one)| one.inlined_at.map(entry)).take(INLINED_CALLS)
    }

    /// Innermost first, with those of libraries. One that has no line is left out.
    pub fn frames(&self, line: u32) -> impl Iterator<Item = Frame<'_>> {
        self.chain(self.location(line)).filter(|(_, one)| one.line > 0).map(|(_, one)| Frame {
            file: &self.files[one.file.0 as usize],
            line: one.line,
            column: Some(one.column).filter(|&column| column > 0),
        })
    }

    /// The author's own frame: the innermost that is not in a library.
    pub fn own(&self, line: u32) -> Option<Frame<'_>> {
        self.frames(line).find(|frame| !frame.file.is_library)
    }

    /// The place of [`own`](Self::own), or a library's where the author has no frame.
    pub fn place(&self, line: u32) -> Option<SourcePlace> {
        self.own(line).or_else(|| self.frames(line).next()).map(Frame::place)
    }

    /// The author's frames, innermost first, of a thread that is at `line` within the calls at the
    /// lines `calls`, of which the last made comes first. A library's kernel has its own frames.
    pub fn stack(&self, line: u32, calls: &[u32]) -> Vec<SourcePlace> {
        let all = || [line].into_iter().chain(calls.iter().copied()).flat_map(|at| self.frames(at));
        let has_own = all().any(|frame| !frame.file.is_library);
        all().filter(|frame| !has_own || !frame.file.is_library).map(Frame::place).collect()
    }

    /// The lines of the module that a line of a source file became, with all that it inlines.
    pub fn lines_of(&self, file: &str, line: u32) -> Vec<u32> {
        let is_it = |frame: Frame<'_>| frame.line == line && frame.file.name == file;
        (1..self.origins.len() as u32).filter(|&at| self.frames(at).any(is_it)).collect()
    }

    /// Whether `text` may be the file that was compiled. It is not if it is too short, or if many
    /// of the places that the module names in it hold no code.
    pub fn could_be(&self, file: &SourceFile, text: &str) -> bool {
        let lines: Vec<_> = without_mark(text).lines().collect();
        let is_in_it = |one: &&Location| one.line > 0 && self.files[one.file.0 as usize] == *file;
        let places = self.locations.iter().filter(is_in_it);
        let places: HashSet<_> =
            places.map(|one| (one.line as usize, one.column as usize)).collect();
        let is_empty = |&&(line, column): &&(usize, usize)| {
            let text = lines[line - 1].trim_end();
            let is_comment = ["//", "# "].iter().any(|start| text.trim_start().starts_with(start));
            text.is_empty() || is_comment || column > text.len() + 1
        };
        !text.contains('\0')
            && places.iter().all(|&(line, _)| line <= lines.len())
            && places.iter().filter(is_empty).count() * PLACES_TO_A_MISFIT <= places.len()
    }
}

#[derive(Default)]
pub struct SourceMapBuilder {
    map: SourceMap,
    files: HashMap<(String, String), FileId>,
    locations: HashMap<Location, LocationId>,
}

impl SourceMapBuilder {
    pub fn file(&mut self, name: &str, directory: &str) -> FileId {
        *self.files.entry((name.into(), directory.into())).or_insert_with(|| {
            let (name, directory) = (name.into(), directory.into());
            let file = SourceFile { name, directory, is_library: false };
            self.map.files.push(SourceFile { is_library: is_library(&file.path()), ..file });
            FileId(self.map.files.len() as u32 - 1)
        })
    }

    pub fn location(&mut self, location: Location) -> LocationId {
        *self.locations.entry(location).or_insert_with(|| {
            self.map.locations.push(location);
            LocationId(self.map.locations.len() as u32 - 1)
        })
    }

    /// A location, and then each that it is inlined at.
    pub fn chain(&self, from: Option<LocationId>) -> impl Iterator<Item = (LocationId, Location)> {
        self.map.chain(from)
    }

    /// Says that a statement on these lines of the module comes from `location`.
    pub fn cover(&mut self, lines: RangeInclusive<u32>, location: LocationId) {
        let (first, last) = (*lines.start() as usize, *lines.end() as usize);
        let origins = &mut self.map.origins;
        origins.resize(origins.len().max(last + 1), Origin::Unknown);
        for origin in &mut origins[first..=last] {
            let is_free = [Origin::Unknown, Origin::One(location)].contains(origin);
            *origin = if is_free { Origin::One(location) } else { Origin::Mixed };
        }
    }

    pub fn finish(self) -> SourceMap {
        self.map
    }
}
