//! What the Workbench and Explore's inline asm ask. Each answer is JSON.

use crate::answer::{Result, message, release, to_json};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_check::{AsmAnswer, Releases, Settings};
use ptx_explorer_lowering::Inspection;
use ptx_explorer_measured::Release;
use ptx_explorer_protocol::link::Link;
use serde_json::{from_str, json};

pub fn check(releases: &[&'static Release], settings: &str, source: &str) -> Result<String> {
    let (release, settings, all) = read(releases, settings)?;
    to_json(ptx_explorer_check::check(source, release, settings, &all).map_err(message)?)
}

pub fn fix(releases: &[&'static Release], settings: &str, source: &str) -> Result<String> {
    let (release, settings, all) = read(releases, settings)?;
    to_json(ptx_explorer_check::fix(source, release, settings, &all, false).map_err(message)?)
}

pub fn matrix(releases: &[&'static Release], settings: &str, source: &str) -> Result<String> {
    let (release, settings, all) = read(releases, settings)?;
    to_json(ptx_explorer_check::matrix(source, release, settings, &all).map_err(message)?)
}

fn read(
    releases: &[&'static Release],
    settings: &str,
) -> Result<(&'static Release, Settings, Releases<'static>)> {
    let settings: Settings = from_str(settings).map_err(message)?;
    Ok((release(releases, settings.llvm)?, settings, Releases::of(releases.to_vec())))
}

pub fn asm(releases: &[&'static Release], fragment: &str) -> Result<String> {
    let link = Link::parse(fragment).0;
    let release = release(releases, link.llvm)?;
    let target = Target::resolve(release, link.sm, link.ptx).map_err(message)?;
    let (name, all) = (link.name.as_deref().unwrap_or_default(), Releases::of(releases.to_vec()));
    let answer = AsmAnswer::new(name, &link.pick(), (release, target), &all);
    to_json(answer.ok_or("No release has this name.")?)
}

pub fn compare(old: &str, new: &str) -> Result<String> {
    let read = |json| from_str::<Inspection>(json).map_err(message);
    let comparison = ptx_explorer_lowering::compare(&read(old)?, &read(new)?);
    let mut answer = json!(comparison);
    answer["summary"] = comparison.summary().into();
    Ok(answer.to_string())
}
