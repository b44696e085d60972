//! What a compile gives, and how a message finds the author's line.

use super::{
    columns::token_length,
    files::{Files, Frame, MAIN},
    messages::Message,
    source::Source,
};
use crate::limits::{COMPILE_DIAGNOSTICS, COMPILE_NOTES, QUOTED_PTX_CHARACTERS};
use ptx_explorer_check::{Detail, Diagnostic, Report, Settings, check_ptx};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::{Module, Sm, source_map};
use ptx_explorer_source::{Code, Lines, SourcePlace, Span};
use std::collections::{HashMap, HashSet};

/// A diagnostic's `line` and `column` are in the source itself. Its `source` is the author's place
/// nearest to the fault, which may be in a header.
pub struct Compiled {
    /// `None` where the compiler refused the source.
    pub ptx: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub sm: Sm,
    /// Such as ` -D N=4 --ftz`: what sets this compile apart from a plain one.
    pub flags: String,
    files: Files,
}

/// A line of PTX with single spaces, and with no more than a reader takes in.
fn gist(line: &str) -> String {
    let words = line.split_whitespace().collect::<Vec<_>>().join(" ");
    match words.char_indices().nth(QUOTED_PTX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}

/// With one more line of help.
fn noted(diagnostic: Diagnostic, note: String) -> Diagnostic {
    let before = diagnostic.help.as_ref().map(|help| format!("{help}\n")).unwrap_or_default();
    diagnostic.help(before + &note)
}

impl Compiled {
    pub(super) fn new(
        ptx: Option<String>,
        mut said: Vec<Message>,
        (source, sm): (&Source<'_>, Sm),
        files: Files,
    ) -> Self {
        let mut compiled = Self { ptx, diagnostics: Vec::new(), sm, flags: source.flags(), files };
        let mut more = 0;
        if said.len() > COMPILE_DIAGNOSTICS {
            said.sort_by_key(|message| message.severity as u8);
            more = said.split_off(COMPILE_DIAGNOSTICS).len();
        }
        // One wrong argument of a template is wrong at many places in a library.
        let mut seen = HashSet::new();
        let all = said.into_iter().map(|message| compiled.of_message(message));
        let is_new =
            |one: &Diagnostic| seen.insert((one.message.clone(), one.detail.source.clone()));
        compiled.diagnostics = all.filter(is_new).collect();
        let rest =
            || Diagnostic::note(Code::Limit, format!("{more} more diagnostics are not shown"));
        compiled.diagnostics.extend((more > 0).then(rest));
        compiled
    }

    /// The source and the author's headers, by their names in the PTX and in diagnostics. No other
    /// file may be quoted, whatever `#line` says.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.all().iter().filter_map(|file| Some((&*file.name, file.text.as_deref()?)))
    }

    /// With the columns of the token at the frame, or of all its line if it has no column.
    fn at(&self, frame: Frame, diagnostic: Diagnostic) -> Diagnostic {
        let text = self.files.all()[frame.file].line(frame.line).unwrap_or_default().trim_end();
        let count = |text: &str| text.chars().count() as u32;
        let (column, end) = match frame.column {
            Some(column) => {
                let rest: String = text.chars().skip(column.saturating_sub(1) as usize).collect();
                (column, column + count(&rest[..token_length(&rest)]).max(1))
            }
            None => (count(text) - count(text.trim_start()) + 1, count(text).max(1) + 1),
        };
        let detail =
            Detail { end_line: Some(frame.line), end_column: Some(end), ..diagnostic.detail };
        Diagnostic { line: Some(frame.line), column: Some(column), detail, ..diagnostic }
    }

    /// `frames` are innermost first.
    fn placed(&self, frames: &[Frame], diagnostic: Diagnostic) -> Diagnostic {
        let includes = frames.last().into_iter().flat_map(|last| self.files.includes_of(last.file));
        let frames = frames.iter().copied().filter(|frame| frame.line > 0).chain(includes);
        let own: Vec<_> =
            frames.filter(|frame| self.files.all()[frame.file].is_authors()).collect();
        let source = own.first().map(|&frame| SourcePlace {
            file: self.files.all()[frame.file].name.clone(),
            line: frame.line,
            column: self.at(frame, diagnostic.clone()).column,
        });
        let detail =
            Detail { source, end_line: None, end_column: None, fix: None, ..diagnostic.detail };
        let diagnostic = Diagnostic { line: None, column: None, detail, ..diagnostic };
        match own.iter().find(|frame| frame.file == MAIN) {
            Some(&frame) => self.at(frame, diagnostic),
            None => diagnostic,
        }
    }

    fn of_message(&self, message: Message) -> Diagnostic {
        let Message { severity, code, text, frames, mut notes } = message;
        if notes.len() > COMPILE_NOTES {
            let more = notes.split_off(COMPILE_NOTES).len();
            notes.push(format!("and {more} more"));
        }
        let file = |frame: &Frame| &self.files.all()[frame.file];
        let named = |words, frame: &Frame| format!("{words} {}:{}", file(frame).name, frame.line);
        let in_library = frames.first().filter(|frame| !file(frame).is_authors() && frame.line > 0);
        notes.extend(in_library.map(|frame| named("found in", frame)));
        let callers = frames.iter().filter(|frame| file(frame).is_authors()).skip(1);
        notes.extend(callers.map(|frame| named("instantiated from", frame)));
        let help = Some(notes.join("\n")).filter(|help| !help.is_empty());
        self.placed(&frames, Diagnostic { help, ..Diagnostic::new(severity, code, text) })
    }

    /// Moves what the checker or ptxas says of lines of the PTX to the author's lines. Copies that
    /// land on one line become one.
    pub fn at_source(&self, of_ptx: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let ptx = self.ptx.as_deref().unwrap_or_default();
        let (map, lines, module) = (source_map(ptx), Lines::new(ptx), Module::parse(ptx));
        let files = self.files.all().iter().enumerate().rev();
        let numbers: HashMap<_, _> = files.map(|(number, file)| (&*file.name, number)).collect();
        let frames = |line: u32| -> Vec<Frame> {
            let known = map.frames(line);
            known
                .filter_map(|frame| {
                    Some(Frame {
                        file: *numbers.get(&*frame.file.name)?,
                        line: frame.line,
                        column: None,
                    })
                })
                .collect()
        };
        let functions = module.functions.iter().map(|function| {
            let Span { start, end } = Span::of(ptx, function.text);
            (function.name, lines.line(start)..=lines.line(end))
        });
        let functions: Vec<_> = functions.collect();
        // What is said of a whole function lands on its heading.
        let heading = |one: &Diagnostic| {
            let (_, lines) = functions.iter().find(|(name, lines)| match one.line {
                Some(line) => lines.contains(&line),
                None => one.message.contains(&format!("'{name}'")),
            })?;
            let first = lines.clone().map(frames).find(|frames| !frames.is_empty())?;
            first.last().map(|&outermost| vec![outermost])
        };
        let moved = of_ptx.into_iter().map(|one| {
            let own = one.line.map(frames).filter(|frames| !frames.is_empty());
            let code = one.line.filter(|_| own.is_some()).map(|line| lines.text(line));
            let one = code
                .into_iter()
                .fold(one, |one, code| noted(one, format!("in the PTX: {}", gist(code))));
            self.placed(&own.or_else(|| heading(&one)).unwrap_or_default(), one)
        });
        let mut seen = HashSet::new();
        moved.filter(|one| seen.insert((one.message.clone(), one.detail.source.clone()))).collect()
    }

    /// The compiler's diagnostics, and then those of the checker. A fix is only told of, since its
    /// edits are of the PTX.
    pub fn checked(&self, llvm: ReleaseId, settings: Settings) -> Report {
        let settings = Settings { sm: Some(self.sm), ..settings };
        let mut report = check_ptx(self.ptx.as_deref().unwrap_or_default(), llvm, settings);
        report.unfold();
        let Report { diagnostics, fixes, .. } = &report;
        let told = |one: &Diagnostic| {
            let fix = one.detail.fix.and_then(|at| fixes.get(at));
            fix.into_iter().fold(one.clone(), |one, fix| noted(one, format!("try: {}", fix.title)))
        };
        let of_ptx = diagnostics.iter().filter(|_| self.ptx.is_some()).map(told).collect();
        Report {
            diagnostics: [self.diagnostics.clone(), self.at_source(of_ptx)].concat(),
            fixes: Vec::new(),
            lowest: report.lowest.filter(|_| self.ptx.is_some()),
            ..report
        }
    }

    /// Makes each of these lines of the PTX a line of the source itself.
    pub fn move_to_source<'l>(&self, lines: impl Iterator<Item = &'l mut Option<u32>>) {
        let (map, name) =
            (source_map(self.ptx.as_deref().unwrap_or_default()), &self.files.all()[MAIN].name);
        for line in lines {
            let own = line.and_then(|line| map.frames(line).find(|frame| frame.file.name == *name));
            *line = own.map(|frame| frame.line);
        }
    }

    /// As [`Self::at_source`], for what ptxas says.
    pub fn said_at_source(&self, said: &[ptx_explorer_source::Diagnostic]) -> Vec<Diagnostic> {
        self.at_source(said.iter().map(|one| one.clone().with_detail(Detail::default())).collect())
    }

    /// A diagnostic as it is shown: the name and the text of its `source`'s file, and itself with
    /// its place in that file.
    pub fn in_own_file(&self, diagnostic: &Diagnostic) -> (&str, &str, Diagnostic) {
        let (all, mut shown) = (self.files.all(), diagnostic.clone());
        let place = shown.detail.source.take();
        let callers = std::mem::take(&mut shown.detail.callers);
        shown = callers.iter().fold(shown, |shown, at| noted(shown, format!("called from {at}")));
        let file =
            place.as_ref().and_then(|place| all.iter().position(|file| file.name == place.file));
        if let Some((file, SourcePlace { line, column, .. })) =
            file.zip(place).filter(|&(file, _)| file != MAIN)
        {
            shown = self.at(Frame { file, line, column }, shown);
        }
        let file = &all[file.unwrap_or(MAIN)];
        (&file.name, file.text.as_deref().unwrap_or_default(), shown)
    }
}
