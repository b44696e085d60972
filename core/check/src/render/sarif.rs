//! Diagnostics as SARIF 2.1.0.

use super::listing::{Entry, Listing, Mark};
use crate::Fix;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ptx_explorer_source::{Code, Lines, SourcePlace};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// In SARIF, single braces mark a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

/// A relative path stays relative.
fn artifact(path: &str) -> Value {
    const IN_PATH: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = |path| utf8_percent_encode(path, IN_PATH);
    let uri = match path.split_once(":/") {
        Some((drive, rest)) if cfg!(windows) => format!("file:///{drive}:/{}", encoded(rest)),
        _ if path.starts_with('/') => format!("file://{}", encoded(&path)),
        _ => encoded(&path).to_string(),
    };
    json!({ "uri": uri })
}

fn region(line: u32, column: Option<u32>, end: Option<(u32, u32)>) -> Value {
    let (end_line, end_column) = end.unzip();
    let numbers = [Some(line), column, end_line, end_column];
    let keys = ["startLine", "startColumn", "endLine", "endColumn"].into_iter().zip(numbers);
    keys.filter_map(|(key, number)| Some((key, number?))).collect()
}

fn in_source(place: &SourcePlace) -> Value {
    let region = region(place.line, place.column, None);
    json!({ "artifactLocation": artifact(&place.file), "region": region })
}

fn in_module(listing: &Listing<'_>, mark: Option<&Mark>) -> Value {
    let mut location = json!({ "artifactLocation": artifact(listing.path) });
    if let Some(mark) = mark.filter(|_| !listing.is_compiled) {
        location["region"] = region(mark.line, Some(mark.column), mark.end);
    }
    location
}

fn location(listing: &Listing<'_>, entry: &Entry, mark: Option<&Mark>) -> Value {
    let annotated = mark.and_then(|mark| listing.annotated(entry, mark));
    annotated.map_or_else(|| in_module(listing, mark), |place| in_source(&place))
}

/// The other places, and then the calls that led to any of them.
fn related(listing: &Listing<'_>, entry: &Entry) -> Vec<Value> {
    let others = entry.marks.iter().enumerate().filter(|&(at, _)| at != entry.own);
    let others = others.map(|(_, mark)| (location(listing, entry, Some(mark)), &*mark.label));
    let callers = entry.marks.iter().flat_map(|mark| mark.frames.iter().skip(1));
    let callers = callers.map(|caller| (in_source(&listing.located(caller)), "called from here"));
    let numbered = others.chain(callers).zip(1..).map(|((location, label), id): (_, u32)| {
        json!({ "id": id, "physicalLocation": location, "message": message(label) })
    });
    numbered.collect()
}

fn fix(path: &str, lines: &Lines<'_>, fix: &Fix) -> Value {
    let replacements = fix.edits.iter().map(|edit| {
        let [(line, column), end] = [edit.start, edit.end].map(|at| lines.position(at));
        let deleted = region(line, Some(column), Some(end));
        json!({ "deletedRegion": deleted, "insertedContent": { "text": edit.text } })
    });
    let replacements: Vec<_> = replacements.collect();
    let change = json!({ "artifactLocation": artifact(path), "replacements": replacements });
    json!({ "description": message(&fix.title), "artifactChanges": [change] })
}

fn result(listing: &Listing<'_>, lines: &Lines<'_>, entry: &Entry) -> Value {
    let fixes = entry.fix.iter().filter(|_| !listing.is_compiled);
    let mut result = json!({
        "ruleId": entry.diagnostic.code,
        "level": entry.diagnostic.severity,
        "message": message(&listing.whole_message(entry)),
        "locations": [{ "physicalLocation": location(listing, entry, entry.mark()) }],
        "fixes": Vec::from_iter(fixes.map(|one| fix(listing.path, lines, one))),
    });
    let related = related(listing, entry);
    if !related.is_empty() {
        result["relatedLocations"] = related.into();
    }
    result
}

/// `codes` are those of the command, which become its rules with any other that was found.
pub fn sarif(listings: &[Listing<'_>], codes: &[Code], version: &str) -> Value {
    let results = listings.iter().flat_map(|listing| {
        let lines = Lines::new(listing.text);
        listing.entries.iter().map(move |entry| result(listing, &lines, entry))
    });
    let found = listings.iter().flat_map(|it| &it.entries).map(|entry| entry.diagnostic.code);
    let codes: BTreeSet<_> = codes.iter().copied().chain(found).collect();
    let rules =
        codes.iter().map(|code| json!({ "id": code, "shortDescription": message(code.summary()) }));
    let driver =
        json!({ "name": "ptx-explorer", "version": version, "rules": Vec::from_iter(rules) });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": driver },
            "columnKind": "unicodeCodePoints",
            "results": Vec::from_iter(results),
        }],
    })
}
