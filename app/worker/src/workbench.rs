//! What the Workbench and Explore's inline asm ask. Each answer is JSON.

use crate::Result;
use ptx_explorer_catalog::{highlight::explain, target::Target};
use ptx_explorer_check::{self as check, AsmAnswer, Releases, Settings};
use ptx_explorer_lowering::{Inspection, compare};
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_protocol::link::Link;
use serde_json::{Value, from_str, json, to_string};

pub fn text(error: impl ToString) -> String {
    error.to_string()
}

pub fn release(releases: &[&'static Release], llvm: Option<ReleaseId>) -> Result<&'static Release> {
    releases
        .iter()
        .copied()
        .find(|release| Some(release.id) == llvm)
        .ok_or_else(|| "There is no data for this LLVM here.".into())
}

/// `None` for a request that is not one of these.
pub fn answer(releases: &[&'static Release], request: &[String]) -> Option<Result<String>> {
    let all = &Releases::of(releases.to_vec());
    let judged = |verb: &str, settings: &str, source: &str| {
        let settings: Settings = from_str(settings).map_err(text)?;
        let release = release(releases, settings.llvm)?;
        match verb {
            "check" => to_string(&check::check(source, release, settings, all).map_err(text)?),
            "fix" => to_string(&check::fix(source, release, settings, all, false).map_err(text)?),
            _ => to_string(&check::matrix(source, release, settings, all).map_err(text)?),
        }
        .map_err(text)
    };
    let asm = |fragment: &str| {
        let link = Link::parse(fragment).0;
        let (release, name) =
            (release(releases, link.llvm)?, link.name.as_deref().unwrap_or_default());
        let target = Target::resolve(release, link.sm, link.ptx).map_err(text)?;
        to_string(
            &AsmAnswer::new(name, &link.pick(), (release, target), all)
                .ok_or("No release has this name.")?,
        )
        .map_err(text)
    };
    let compared = |old: &str, new: &str| {
        let comparison =
            compare(&from_str::<Inspection>(old).map_err(text)?, &from_str(new).map_err(text)?);
        let mut answer: Value = json!(comparison);
        answer["summary"] = comparison.summary().into();
        Ok(answer.to_string())
    };
    let request: Vec<_> = request.iter().map(String::as_str).collect();
    Some(match request[..] {
        [verb @ ("check" | "fix" | "matrix"), settings, source] => judged(verb, settings, source),
        ["asm", fragment] => asm(fragment),
        ["compare", old, new] => compared(old, new),
        ["explain", language, word] => to_string(&explain(language, word)).map_err(text),
        _ => return None,
    })
}
