//! Diagnostics for a terminal.

use super::{
    gist::gist,
    listing::{Entry, Listing, Mark},
};
use ptx_explorer_source::{Lines, SHOWN_COLUMNS, SourcePlace, printable, quotation};
use std::{collections::HashMap, fmt::Write};

/// Quotes the module of a listing, and its sources.
pub struct Quoter<'l> {
    listing: &'l Listing<'l>,
    module: Lines<'l>,
    sources: HashMap<&'l str, Lines<'l>>,
}

/// On one line, with single spaces, and no longer than a quotation.
fn compact(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match words.char_indices().nth(SHOWN_COLUMNS) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}

/// The columns of the name at `column`, or with none those of the whole statement.
fn marked(text: &str, column: Option<u32>) -> (u32, u32) {
    let indent = text.chars().take_while(|c| c.is_whitespace()).count() as u32;
    let length = text.trim_end().chars().count() as u32;
    let Some(column) = column.filter(|&column| indent < column && column <= length) else {
        return (indent + 1, length + 1);
    };
    let rest = text.chars().skip(column as usize - 1);
    (column, column + rest.take_while(|&c| c.is_alphanumeric() || c == '_').count() as u32)
}

fn margin(line: u32) -> String {
    " ".repeat(line.to_string().len())
}

impl<'l> Quoter<'l> {
    pub fn new(listing: &'l Listing<'l>) -> Self {
        let at_hand = listing.sources.iter();
        let sources =
            at_hand.filter_map(|(name, it)| Some((&**name, Lines::new(it.text.as_ref()?))));
        Self { listing, module: Lines::new(listing.text), sources: sources.collect() }
    }

    fn source_line(&self, place: &SourcePlace) -> Option<&'l str> {
        Some(self.sources.get(&*place.file)?.text(place.line))
    }

    /// A place in a few words, and what stands there on one line: in the source, if that is at hand.
    pub fn briefly(&self, line: u32, source: Option<&SourcePlace>) -> (String, String) {
        let place = source.map(|place| SourcePlace { column: None, ..self.listing.located(place) });
        let quoted = source.and_then(|place| self.source_line(place));
        let text = compact(&quoted.map_or_else(|| gist(self.module.text(line)), String::from));
        (
            printable(&place.map_or_else(|| self.listing.pointer(line), |it| it.to_string())),
            printable(&text),
        )
    }

    fn of_module(&self, arrow: &str, mark: &Mark) -> String {
        let (&Mark { line, column, .. }, text) = (mark, self.module.text(mark.line));
        let end = mark.end.map_or(column, |(last, end)| if last == line { end } else { u32::MAX });
        // A mark on one part of a long line is shown where it is.
        let is_on_all = mark.end.is_none() || end.saturating_sub(column) as usize > SHOWN_COLUMNS;
        let quoted = match is_on_all && text.chars().count() > SHOWN_COLUMNS {
            true => quotation(&gist(text), line, (1, 1), &mark.label),
            false => quotation(text, line, (column, end), &mark.label),
        };
        let place = match self.listing.is_compiled {
            true => self.listing.pointer(line),
            false => format!("{}:{line}:{column}", self.listing.path),
        };
        format!("{}{arrow} {place}\n{quoted}", margin(line))
    }

    fn of_source(&self, arrow: &str, place: &SourcePlace, label: &str) -> Option<String> {
        let text = self.source_line(place)?;
        let quoted = quotation(text, place.line, marked(text, place.column), label);
        Some(format!("{}{arrow} {}\n{quoted}", margin(place.line), self.listing.located(place)))
    }

    fn callers(&self, mark: &Mark, margin: &str) -> String {
        let line = |caller| {
            let quoted = self.source_line(caller).map(|text| format!(": {}", compact(text)));
            let place = self.listing.located(caller);
            format!("{margin} = called from {place}{}\n", quoted.unwrap_or_default())
        };
        mark.frames.iter().skip(1).map(line).collect()
    }

    /// The source first, and the module only where the source cannot be quoted.
    fn in_authors_terms(&self, mark: &Mark) -> String {
        let Some(place) = mark.frames.first() else { return self.of_module("-->", mark) };
        match self.of_source("-->", place, &mark.label) {
            Some(quoted) => {
                let (margin, pointer) = (margin(place.line), self.listing.pointer(mark.line));
                format!("{quoted}{}{margin} = compiled to {pointer}\n", self.callers(mark, &margin))
            }
            None => {
                let (margin, place) = (margin(mark.line), self.listing.located(place));
                let quoted = self.of_module(":::", mark);
                format!("{margin}--> {place}\n{quoted}{}", self.callers(mark, &margin))
            }
        }
    }

    fn entry(&self, entry: &Entry) -> String {
        let mut text = entry.diagnostic.heading();
        let note = |words: &String| format!("  = {words}\n");
        match entry.mark() {
            Some(mark) if entry.is_of_text && !self.listing.is_compiled => {
                text += &self.of_module("-->", mark);
                let quoted = mark.frames.first().and_then(|place| self.of_source(":::", place, ""));
                let context = self.listing.context(entry, quoted.is_none());
                text.extend(quoted.into_iter().chain(context.as_ref().map(note)));
                text += &self.callers(mark, " ");
            }
            None if entry.is_of_text => _ = writeln!(text, " --> {}", self.listing.path),
            _ => {
                text.extend(entry.marks.iter().map(|mark| self.in_authors_terms(mark)));
                text.extend(self.listing.context(entry, false).as_ref().map(note));
            }
        }
        text.extend(entry.repeats.as_ref().map(note));
        text += &entry.diagnostic.help_line();
        if let Some(fix) = entry.fix.as_ref().filter(|_| !self.listing.is_compiled) {
            let _ = writeln!(text, "{}: {}", if fix.safe { "--fix" } else { "guess" }, fix.title);
        }
        text + "\n"
    }
}

pub fn for_people(listing: &Listing<'_>) -> String {
    let quoter = Quoter::new(listing);
    printable(&listing.entries.iter().map(|entry| quoter.entry(entry)).collect::<String>())
}
