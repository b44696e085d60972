//! A report as text: for people, for GitHub's annotations, and as SARIF.

use super::{Detail, Diagnostic, Report};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ptx_explorer_source::{Code, Lines, Severity, excerpt, printable};
use serde_json::{Value, json};
use std::fmt::Write;

/// One checked file.
pub struct Checked<'a> {
    pub path: &'a str,
    pub source: &'a str,
    pub report: &'a Report,
}

fn context(diagnostic: &Diagnostic) -> Option<String> {
    let function = diagnostic.detail.function.as_ref().map(|name| format!("in `{name}`"));
    let source = diagnostic.detail.source.as_ref().map(|place| format!("from {place}"));
    let parts: Vec<_> = function.into_iter().chain(source).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

pub fn for_people(Checked { path, source, report }: &Checked<'_>) -> String {
    let (lines, mut text) = (Lines::new(source), String::new());
    for diagnostic in &report.diagnostics {
        text += &diagnostic.heading();
        match diagnostic.line.zip(diagnostic.column) {
            Some((line, column)) => {
                let Detail { end_line, end_column, .. } = diagnostic.detail;
                let end = end_column.filter(|_| end_line == Some(line)).unwrap_or(u32::MAX);
                text += &excerpt(path, lines.text(line), line, (column, end), "");
            }
            None => text += &format!(" --> {path}\n"),
        }
        text.extend(context(diagnostic).map(|context| format!("  = {context}\n")));
        text += &diagnostic.help_line();
        if let Some(fix) = diagnostic.detail.fix.and_then(|at| report.fixes.get(at)) {
            let _ = writeln!(text, "{}: {}", if fix.safe { "--fix" } else { "guess" }, fix.title);
        }
        text.push('\n');
    }
    printable(&text)
}

fn whole_message(diagnostic: &Diagnostic) -> String {
    let parts = [Some(diagnostic.message.clone()), context(diagnostic), diagnostic.help.clone()];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// Workflow commands, one to a line.
pub fn for_github(Checked { path, report, .. }: &Checked<'_>) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let command = |one: &Diagnostic| {
        let level = if one.severity == Severity::Note { "notice" } else { one.severity.name() };
        let is_one_line = one.line == one.detail.end_line;
        let places = [
            ("line", one.line),
            ("endLine", one.detail.end_line),
            ("col", one.column.filter(|_| is_one_line)),
            ("endColumn", one.detail.end_column.filter(|_| is_one_line)),
        ];
        let places: String = places
            .iter()
            .filter_map(|(key, value)| Some(format!(",{key}={}", (*value)?)))
            .collect();
        let file = data(path).replace(':', "%3A").replace(',', "%2C");
        let message = data(&whole_message(one));
        format!("::{level} file={file}{places},title={}::{message}\n", one.code)
    };
    report.diagnostics.iter().map(command).collect()
}

/// In SARIF, single braces mark a placeholder.
fn sarif_message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

/// A relative path stays relative.
fn uri(path: &str) -> String {
    const IN_PATH: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = |path| utf8_percent_encode(path, IN_PATH);
    match path.split_once(":/") {
        Some((drive, rest)) if cfg!(windows) => format!("file:///{drive}:/{}", encoded(rest)),
        _ if path.starts_with('/') => format!("file://{}", encoded(&path)),
        _ => encoded(&path).to_string(),
    }
}

/// SARIF 2.1.0
pub fn sarif(files: &[Checked<'_>], version: &str) -> Value {
    let results = files.iter().flat_map(|Checked { path, source, report }| {
        let artifact = json!({ "uri": uri(path) });
        let lines = Lines::new(source);
        report.diagnostics.iter().map(move |one| {
            let mut location = json!({ "artifactLocation": artifact });
            if one.line.is_some() {
                location["region"] = json!({ "startLine": one.line, "startColumn": one.column, "endLine": one.detail.end_line, "endColumn": one.detail.end_column });
            }
            let fixes = one.detail.fix.and_then(|at| report.fixes.get(at)).map(|fix| {
                let replacements = fix.edits.iter().map(|edit| {
                    let [(line, column), (end_line, end_column)] = [edit.start, edit.end].map(|at| lines.position(at));
                    json!({
                        "deletedRegion": { "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column },
                        "insertedContent": { "text": edit.text },
                    })
                });
                json!({
                    "description": sarif_message(&fix.title),
                    "artifactChanges": [{ "artifactLocation": artifact, "replacements": replacements.collect::<Vec<_>>() }],
                })
            });
            json!({
                "ruleId": one.code,
                "level": one.severity,
                "message": sarif_message(&whole_message(one)),
                "locations": [{ "physicalLocation": location }],
                "fixes": Vec::from_iter(fixes),
            })
        })
    });
    let rules = Code::OF_CHECK
        .iter()
        .map(|code| json!({ "id": code, "shortDescription": sarif_message(code.summary()) }));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "ptx-explorer", "version": version, "rules": rules.collect::<Vec<_>>() } },
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    })
}
