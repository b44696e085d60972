//! Diagnostics as annotations for GitHub Actions.

use super::listing::{Entry, Listing};
use ptx_explorer_source::Severity;

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

/// The file, and the values of `line`, `endLine`, `col` and `endColumn`.
fn place(listing: &Listing<'_>, entry: &Entry) -> (String, [Option<u32>; 4]) {
    if let Some(place) = entry.mark().and_then(|mark| listing.annotated(entry, mark)) {
        return (place.file, [Some(place.line), None, place.column, None]);
    }
    let numbers = entry.mark().filter(|_| !listing.is_compiled).map(|mark| {
        let (end_line, end_column) = mark.end.unzip();
        let is_one_line = end_line.is_none_or(|last| last == mark.line);
        let columns = [Some(mark.column), end_column].map(|one| one.filter(|_| is_one_line));
        [Some(mark.line), end_line, columns[0], columns[1]]
    });
    (listing.path.into(), numbers.unwrap_or_default())
}

/// Workflow commands, one to a line.
pub fn for_github(listing: &Listing<'_>) -> String {
    let command = |entry: &Entry| {
        let (severity, code) = (entry.diagnostic.severity, entry.diagnostic.code);
        let level = if severity == Severity::Note { "notice" } else { severity.name() };
        let (file, numbers) = place(listing, entry);
        let keys = ["line", "endLine", "col", "endColumn"].into_iter().zip(numbers);
        let keys: String =
            keys.filter_map(|(key, value)| Some(format!(",{key}={}", value?))).collect();
        let file = data(&file).replace(':', "%3A").replace(',', "%2C");
        let message = data(&listing.whole_message(entry));
        format!("::{level} file={file}{keys},title={code}::{message}\n")
    };
    listing.entries.iter().map(command).collect()
}
