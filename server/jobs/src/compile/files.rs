//! The files of a compile, read from the preprocessor's line markers.
//!
//! The compiler proper knows a file only by a number. So no path of this machine can reach the PTX
//! or a message, and no name can be mistaken for a part of either.

use super::{columns, folders::Folders, source::Source};
use crate::limits::SOURCE_LINE_BYTES;
use ptx_explorer_protocol::compile::TOOLCHAIN_PREFIX;
use std::collections::HashMap;

/// The number of the source itself.
pub const MAIN: usize = 0;
/// What GCC calls the texts that it makes up.
const MADE_UP: [&str; 3] = ["<stdin>", "<built-in>", "<command-line>"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Frame {
    pub file: usize,
    pub line: u32,
    pub column: Option<u32>,
}

pub struct File {
    pub name: String,
    /// Only the author's files have theirs.
    pub text: Option<String>,
    line_starts: Vec<usize>,
    /// The line that first led to it. That is in a file with a lower number.
    reached_from: Option<Frame>,
}

impl File {
    fn new(name: String, text: Option<String>, reached_from: Option<Frame>) -> Self {
        let ends = text.iter().flat_map(|text| text.match_indices('\n')).map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(ends).collect();
        Self { name, text, line_starts, reached_from }
    }

    pub fn is_authors(&self) -> bool {
        !self.name.starts_with(TOOLCHAIN_PREFIX)
    }

    pub fn line(&self, line: u32) -> Option<&str> {
        let start = *self.line_starts.get((line as usize).checked_sub(1)?)?;
        let rest = &self.text.as_ref()?[start..];
        rest[..rest.floor_char_boundary(SOURCE_LINE_BYTES)].lines().next()
    }
}

pub struct Files {
    all: Vec<File>,
    /// By the preprocessor's names for them.
    numbers: HashMap<String, usize>,
    /// The author's lines after the preprocessor, by file and line.
    expanded: HashMap<(usize, u32), String>,
    /// The first line that reads, or may read, a file outside the folders.
    pub stray: Option<Frame>,
}

/// `# 12 "name" 1 3`, where the flag 1 says that the file is being entered.
fn marker(line: &[u8]) -> Option<(u32, String, String)> {
    let line = String::from_utf8_lossy(line.strip_prefix(b"# ")?);
    let (number, rest) = line.split_once(" \"")?;
    let (quoted, flags) = rest.rsplit_once('"')?;
    let parts = quoted.split("\\\\").map(|part| part.replace("\\\"", "\"").replace("\\n", "\n"));
    Some((number.parse().ok()?, parts.collect::<Vec<_>>().join("\\"), flags.into()))
}

/// A macro can expand to an `#include`, which the compiler proper would then obey.
fn is_inclusion(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let name = line.strip_prefix(b"#").or_else(|| line.strip_prefix(b"%:")).unwrap_or_default();
    ["include", "import", "embed"]
        .iter()
        .any(|it| name.trim_ascii_start().starts_with(it.as_bytes()))
}

/// The number in a name that the compiler proper was given, and what follows that name.
pub fn numbered(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = text.strip_prefix("/<")?.split_once('>')?;
    Some((number.parse().ok()?, rest))
}

impl Files {
    /// Gives the text for the compiler proper too.
    pub fn read(source: &Source<'_>, folders: &Folders, preprocessed: &[u8]) -> (Self, Vec<u8>) {
        let main =
            File::new(source.name.into(), Some(String::from_utf8_lossy(source.text).into()), None);
        let numbers = HashMap::from([(source.file_name().to_owned(), MAIN)]);
        let mut files = Self { all: vec![main], numbers, expanded: HashMap::new(), stray: None };
        let mut text = Vec::with_capacity(preprocessed.len());
        let mut at = Frame { file: MAIN, line: 0, column: None };
        for line in preprocessed.split_inclusive(|&byte| byte == b'\n') {
            if let Some((number, found, flags)) = marker(line) {
                let file = files.number_of(found, flags.starts_with(" 1"), at, folders);
                text.extend(format!("# {number} \"/<{file}>\"{flags}").bytes());
                at = Frame { file, line: number, column: None };
                continue;
            }
            if files.all[at.file].text.is_some() && !line.trim_ascii().is_empty() {
                let expanded = || String::from_utf8_lossy(line).into_owned();
                files.expanded.entry((at.file, at.line)).or_insert_with(expanded);
            }
            if is_inclusion(line) {
                files.stray.get_or_insert(at);
            }
            text.extend(line);
            at.line = at.line.saturating_add(1);
        }
        (files, text)
    }

    fn number_of(
        &mut self,
        found: String,
        is_entered: bool,
        from: Frame,
        folders: &Folders,
    ) -> usize {
        let number = self.numbers.get(&found).copied().unwrap_or(self.all.len());
        if number == self.all.len() {
            let name = match is_entered {
                _ if MADE_UP.contains(&found.as_str()) => format!("{TOOLCHAIN_PREFIX}{found}"),
                true => folders.name_of(&found),
                // `#line` gave it.
                false => found.clone(),
            };
            let has_text = is_entered && !folders.is_remote && !name.starts_with(TOOLCHAIN_PREFIX);
            let text = has_text.then(|| folders.text_of(&found)).flatten();
            self.all.push(File::new(name, text, Some(from).filter(|from| from.line > 0)));
            self.numbers.insert(found.clone(), number);
        }
        if is_entered && !folders.is_remote && !folders.may_read(&found) {
            self.stray.get_or_insert(from);
        }
        number
    }

    pub fn all(&self) -> &[File] {
        &self.all
    }

    pub fn found_as(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// The `#include` lines that lead to a file, innermost first.
    pub fn includes_of(&self, file: usize) -> impl Iterator<Item = Frame> {
        let outer = |file: usize| self.all.get(file)?.reached_from;
        std::iter::successors(outer(file), move |frame| outer(frame.file))
    }

    /// For each column of a preprocessed line, the author's. Empty if either line is unknown.
    pub fn columns(&self, file: usize, line: u32, expanded: Option<&str>) -> Vec<u32> {
        let expanded = expanded.or_else(|| Some(self.expanded.get(&(file, line))?));
        let written = self.all.get(file).and_then(|file| file.line(line));
        written
            .zip(expanded)
            .map(|(written, expanded)| columns::aligned(written, expanded))
            .unwrap_or_default()
    }

    /// With each file's name in place of its number.
    pub fn named_in(&self, text: &str) -> String {
        let (mut named, mut rest) = (String::new(), text);
        while let Some(start) = rest.find("/<") {
            let file = numbered(&rest[start..])
                .and_then(|(at, after)| Some((&*self.all.get(at)?.name, after)));
            let (name, after) = file.unwrap_or(("/<", &rest[start + 2..]));
            named.extend([&rest[..start], name]);
            rest = after;
        }
        named + rest
    }
}
