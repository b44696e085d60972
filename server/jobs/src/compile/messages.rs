//! Reads what the preprocessor and the compiler proper print.

use super::{
    files::{Files, Frame, MAIN, numbered},
    folders::Folders,
};
use ptx_explorer_source::{Code, Severity};

/// The compiler puts this before a line that it quotes, and more before the rest of a message.
const QUOTE_INDENT: &str = "  ";

pub struct Message {
    pub severity: Severity,
    pub code: Code,
    pub text: String,
    /// Its place, and then the lines that instantiate the templates round it.
    pub frames: Vec<Frame>,
    pub notes: Vec<String>,
}

impl Message {
    pub fn new(severity: Severity, text: impl Into<String>) -> Self {
        Self {
            severity,
            code: Code::Cuda,
            text: text.into(),
            frames: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn with_note(severity: Severity, text: String, note: &str) -> Self {
        Self { notes: vec![note.into()], ..Self::new(severity, text) }
    }
}

pub fn out_of_reach(header: &str) -> Message {
    let text = format!("{header} is outside the folders that the compiler may read");
    let note = "it reads the source's own folder, and those that `-I` names: pass `-I` with the folder that the header really is in";
    Message::with_note(Severity::Error, text, note)
}

pub fn no_kernel() -> Message {
    let note = "a template becomes one where it is launched, or with a line such as \
                `template __global__ void scale<float>(float*);`";
    Message::with_note(Severity::Note, "this source has no kernel".into(), note)
}

/// What to say in place of GCC's words for a header that it cannot open.
fn unopened(text: &str, folders: &Folders) -> Option<Message> {
    let (header, cause) = text.rsplit_once(": ")?;
    let (header, is_denied) = match cause {
        "Permission denied" => (folders.without_paths(&folders.name_of(header)), true),
        "No such file or directory" => (folders.without_paths(header), false),
        _ => return None,
    };
    let missing =
        |note| Message::with_note(Severity::Error, format!("cannot find `{header}`"), note);
    Some(match (folders.is_remote, is_denied) {
        (true, _) => missing(
            "only the compiler's own headers can be included here: put this one's text into the source",
        ),
        (false, true) => out_of_reach(&format!("`{header}`")),
        (false, false) => missing("pass its folder with `-I`"),
    })
}

/// `name:line:column` or `name:line`, where a column counts bytes.
fn gcc_frame(place: &str, files: &Files) -> Option<Frame> {
    let number_off = |text: &'_ str| {
        text.rsplit_once(':')
            .and_then(|(rest, last)| Some((rest.to_owned(), last.parse::<u32>().ok()?)))
    };
    let (rest, last) = number_off(place)?;
    let with_column =
        number_off(&rest).and_then(|(name, line)| Some((files.found_as(&name)?, line, Some(last))));
    let (file, line, bytes) = with_column.or_else(|| Some((files.found_as(&rest)?, last, None)))?;
    let before = |bytes: u32| files.all()[file].line(line)?.get(..(bytes as usize).checked_sub(1)?);
    let column =
        bytes.map(|bytes| before(bytes).map_or(bytes, |text| text.chars().count() as u32 + 1));
    Some(Frame { file, line, column })
}

fn add_note(said: &mut [Message], frame: Option<Frame>, text: &str, files: &Files) {
    let place = frame.map(|at| format!("{}:{}: ", files.all()[at.file].name, at.line));
    if let Some(last) = said.last_mut() {
        last.notes.push(place.unwrap_or_default() + text);
    }
}

/// Reads lines such as `kernel.cu:3:2: error: text`.
pub fn of_preprocessor(log: &str, files: &Files, folders: &Folders) -> Vec<Message> {
    let kinds = [
        (": fatal error: ", Severity::Error),
        (": error: ", Severity::Error),
        (": warning: ", Severity::Warning),
        (": note: ", Severity::Note),
    ];
    let mut said = Vec::new();
    for line in log.lines() {
        let splits =
            kinds.iter().filter_map(|&(word, severity)| Some((line.split_once(word)?, severity)));
        let Some(((place, text), severity)) = splits.min_by_key(|((place, _), _)| place.len())
        else {
            continue;
        };
        let frame = gcc_frame(place, files);
        let plain = folders.without_paths(text.trim_end_matches(" [-Wcpp]"));
        if severity == Severity::Note {
            add_note(&mut said, frame, &plain, files);
        } else {
            let message = unopened(text, folders).filter(|_| line.contains(kinds[0].0));
            let message = message.unwrap_or_else(|| Message::new(severity, plain));
            said.push(Message { frames: Vec::from_iter(frame), ..message });
        }
    }
    said
}

/// The first line of one of the compiler's messages.
struct Heading<'a> {
    frame: Option<Frame>,
    /// `None` is a note on the message before.
    severity: Option<Severity>,
    text: &'a str,
}

/// The front end writes `/<0>(7): warning #177-D: text`. The back end may put a severity first, or
/// give no place.
fn heading<'a>(line: &'a str, files: &Files) -> Option<Heading<'a>> {
    let placed = |(file, rest): (usize, &'a str)| {
        let (line, rest) = rest.strip_prefix('(')?.split_once("): ")?;
        files.all().get(file)?;
        Some((Frame { file, line: line.parse().ok()?, column: None }, rest))
    };
    let at_end = || {
        let rest = line.strip_prefix("At end of source: ")?;
        let last = files.all()[MAIN].text.as_ref()?.trim_end().lines().count() as u32;
        Some((Frame { file: MAIN, line: last, column: None }, rest))
    };
    let start = ["warning: ", "error: "].iter().find_map(|first| line.strip_prefix(first));
    let place = numbered(start.unwrap_or(line)).and_then(placed).or_else(at_end);
    let (kind, text) = place.map_or(line, |(_, rest)| rest).split_once(": ")?;
    let kind = kind.split(" #").next()?.trim().to_lowercase();
    let severity = match kind.rsplit(' ').next()? {
        "error" => Some(Severity::Error),
        "warning" => Some(Severity::Warning),
        "remark" if place.is_some() => Some(Severity::Note),
        "note" => None,
        _ => return None,
    };
    Some(Heading { frame: place.map(|(frame, _)| frame), severity, text })
}

/// `instantiation of "…" at line 7 of /<2>`, which names no file if it is the message's own.
fn instantiation(line: &str, own_file: usize, files: &Files) -> Option<Frame> {
    let (_, place) = line.rsplit_once(" at line ")?;
    let (line, file) = match place.split_once(" of ") {
        Some((line, name)) => (line, numbered(name)?.0),
        None => (place, own_file),
    };
    files.all().get(file)?;
    Some(Frame { file, line: line.trim().parse().ok()?, column: None })
}

pub fn of_compiler(log: &str, files: &Files) -> Vec<Message> {
    let (mut said, mut lines) = (Vec::<Message>::new(), log.lines().peekable());
    let (mut is_in_note, mut is_in_context) = (false, false);
    while let Some(line) = lines.next() {
        if !line.starts_with(' ') {
            let Some(Heading { frame, severity, text }) = heading(line, files) else { continue };
            let text = files.named_in(text);
            (is_in_note, is_in_context) = (severity.is_none(), false);
            match severity {
                Some(severity) => said.push(Message {
                    frames: Vec::from_iter(frame),
                    ..Message::new(severity, text)
                }),
                None => add_note(&mut said, frame, &text, files),
            }
            continue;
        }
        let caret = lines.next_if(|next| next.trim() == "^").and_then(|next| next.find('^'));
        let Some(message) = said.last_mut() else { continue };
        is_in_context |= line.trim_start().starts_with("detected during");
        match (caret, message.frames.first_mut()) {
            (Some(caret), Some(frame)) if !is_in_note => {
                let columns =
                    files.columns(frame.file, frame.line, line.strip_prefix(QUOTE_INDENT));
                let at = caret.saturating_sub(QUOTE_INDENT.len());
                frame.column = columns.get(at).or(columns.last()).copied();
            }
            (None, Some(&mut Frame { file, .. })) if is_in_context => {
                message.frames.extend(instantiation(line, file, files));
            }
            (None, _) if !is_in_note => message.notes.push(files.named_in(line.trim())),
            _ => {}
        }
    }
    said
}
