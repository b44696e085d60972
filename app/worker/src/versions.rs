//! What the views that span releases ask.

use crate::answer::Result;
use ptx_explorer_catalog::versions::{Found, Timeline};
use ptx_explorer_protocol::{
    link::Link,
    reports::{self, Report},
};

pub fn names(timeline: &Timeline<'_>, text: &str) -> Vec<String> {
    let Found { names, unread } = timeline.read(text);
    let lines: Vec<_> = unread.iter().map(|one| one.line.to_string()).collect();
    let first = unread.into_iter().find_map(|one| one.text).unwrap_or_default();
    vec![names.join(","), lines.join(","), first]
}

pub fn report(timeline: &Timeline<'_>, fragment: &str, page: &str) -> Result<Vec<String>> {
    let report = reports::report(timeline, &Link::parse(fragment).0);
    let Report { document, json, range: [from, to] } =
        report.map_err(|error| format!("Nothing to show: {error}."))?;
    Ok(vec![from.to_string(), to.to_string(), document.html(), document.markdown(Some(page)), json])
}
