//! What Share asks, and what the page asks of a link that it was given. Each answer is JSON.

use crate::{Result, workbench::text};
use ptx_explorer_catalog::versions::Timeline;
use ptx_explorer_lowering::Inspection;
use ptx_explorer_protocol::{
    gpu::GpuResult,
    link::{Link, adopt, recorded},
};
use serde_json::{from_str, json, to_string};

/// `shown` has the results on the screen, which `sent` may leave out.
fn share(timeline: &Timeline<'_>, shown: &str, sent: &str, page: &str) -> String {
    let (shown, mut sent) = (Link::parse(shown).0, Link::parse(sent).0);
    sent.carry_own_records(timeline);
    let fragment = sent.sealed();
    let markdown = shown.markdown(timeline, page, &fragment);
    json!({"fragment": fragment, "markdown": markdown, "command": shown.command(), "files": shown.files()}).to_string()
}

/// A view may rely on the shape of what has been through here.
fn checked(key: &str, value: &str) -> serde_json::Result<String> {
    use recorded::Recorded;
    match key {
        recorded::GPU => to_string(&from_str::<Recorded<GpuResult>>(value)?),
        recorded::COMPARE => to_string(&from_str::<Recorded<[Inspection; 2]>>(value)?),
        _ => to_string(&from_str::<Recorded<Inspection>>(value)?),
    }
}

/// `None` for a request that is not one of these.
pub fn answer(timeline: &Timeline<'_>, request: &[&str]) -> Option<Result<Vec<String>>> {
    Some(match *request {
        ["share", shown, sent, page] => Ok(vec![share(timeline, shown, sent, page)]),
        ["recorded", key, value] => checked(key, value).map(|json| vec![json]).map_err(text),
        ["adopt", name, value] => name.parse().map_err(text).and_then(|name| {
            let adopted = adopt(name, value, timeline)?.into_iter();
            Ok(adopted
                .flat_map(|(own, base)| [own.text(), own.version, base.to_string()])
                .collect())
        }),
        _ => return None,
    })
}
