//! What Share asks, and what the page asks of a link that it was given.

use crate::answer::{Result, message};
use ptx_explorer_catalog::versions::Timeline;
use ptx_explorer_lowering::Inspection;
use ptx_explorer_protocol::{
    gpu::GpuResult,
    link::{self, Field, Link, Recorded},
};
use serde_json::{from_str, json, to_string};

/// `shown` has the results on the screen, which `sent` may leave out.
pub fn share(timeline: &Timeline<'_>, shown: &str, sent: &str, page: &str) -> String {
    let (shown, mut sent) = (Link::parse(shown).0, Link::parse(sent).0);
    sent.carry_own_records(timeline);
    let fragment = sent.sealed();
    let markdown = shown.markdown(timeline, page, &fragment);
    json!({"fragment": fragment, "markdown": markdown, "command": shown.command(), "files": shown.files()}).to_string()
}

/// A view may rely on the shape of what has been through here.
pub fn recorded(field: Field, value: &str) -> Result<String> {
    let checked = || match field {
        Field::RecordedGpuRun => to_string(&from_str::<Recorded<GpuResult>>(value)?),
        Field::RecordedComparison => to_string(&from_str::<Recorded<[Inspection; 2]>>(value)?),
        _ => to_string(&from_str::<Recorded<Inspection>>(value)?),
    };
    checked().map_err(message)
}

pub fn adopt(timeline: &Timeline<'_>, name: &str, value: &str) -> Result<Vec<String>> {
    Ok(match link::adopt(name.parse().map_err(message)?, value, timeline)? {
        Some((own, base)) => vec![own.text(), own.version, base.to_string()],
        None => Vec::new(),
    })
}
