//! Judges a call of an `llvm.*` name that this release does not have.

use super::{Judgement, Rewrite, Shape, port::port, shape::stems, upgrades};
use crate::check::{Code, Safe, context::Setup, finding::Finding};
use ptx_explorer_registry::{Outcome, PREFIX, Release, UNKNOWN_NAME};
use ptx_explorer_written as written;

/// A name that is further than this from every known one is no slip of the keyboard.
const MOST_SLIPS: usize = 3;

/// What the release does with such a call.
fn fate(setup: &Setup<'_, '_>) -> String {
    let unknown = setup.release.upgrades.iter().find(|one| one.name == UNKNOWN_NAME);
    match unknown.map(|one| &one.read) {
        Some(Outcome::External) => format!(
            "{} says nothing, and makes it a call of an external function, which ptxas rejects.",
            setup.llvm()
        ),
        _ => format!("{} refuses to lower it.", setup.llvm()),
    }
}

/// The known name that is nearest, with this one's suffixes.
fn meant(release: &Release, name: &str) -> Option<String> {
    let generic = release.features.iter().filter_map(|one| one.name.strip_prefix("intrinsic "));
    let known: Vec<String> = match name.starts_with(PREFIX) {
        true => release.nvvm().iter().map(|one| format!("{PREFIX}{}", one.name())).collect(),
        false => generic.map(|one| one.trim_end_matches(".*").to_owned()).collect(),
    };
    let pairs = stems(name).take(3).flat_map(|stem| known.iter().map(move |known| (stem, known)));
    let near = pairs.filter(|(stem, known)| stem.len().abs_diff(known.len()) <= MOST_SLIPS);
    let ranked = near
        .map(|(stem, known)| (strsim::osa_distance(stem, known), name.len() - stem.len(), known));
    let (slips, cut, known) = ranked.filter(|one| one.0 > 0).min()?;
    let best = format!("{known}{}", &name[name.len() - cut..]);
    let longer = release.nvvm().iter().find(|one| {
        name.strip_prefix(PREFIX).is_some_and(|name| {
            one.name().strip_prefix(name).is_some_and(|rest| rest.starts_with('.'))
        })
    });
    (slips <= MOST_SLIPS).then_some(best).or(longer.map(|one| format!("{PREFIX}{}", one.name())))
}

fn calling(setup: &Setup<'_, '_>, shape: &Shape, name: &str) -> Option<Rewrite> {
    let direct = Rewrite::renaming(Safe::OldName, shape, name, format!("Call `{name}`"));
    if direct.passes(setup, shape) { Some(direct) } else { port(setup, &shape.named(name)) }
}

/// `has` tells whether a release has the name.
pub fn judge(setup: &Setup<'_, '_>, shape: &Shape, has: impl Fn(&Release) -> bool) -> Judgement {
    let (mut judgement, name, llvm) = (Judgement::new(setup), &shape.name, setup.llvm());
    if setup.is_trial {
        judgement.add(Finding::error(
            Code::UnknownIntrinsic,
            format!("`{name}` does not exist in {llvm}"),
        ));
        return judgement;
    }
    let major = setup.release.major();
    let reads = |other: &Release| {
        upgrades::measured(other, shape).is_some_and(|one| one.read.ptx().is_some())
    };
    let holder = setup.shelf.around(major).find(|other| has(other) || reads(other));
    let landed = || Some(format!("{PREFIX}{}", written::landed(name.strip_prefix(PREFIX)?)?));
    let (code, cause) = match (holder, written::renamed(name)) {
        (Some(holder), _) => {
            let code = if holder.major() > major { Code::TooNew } else { Code::Removed };
            judgement.rewrite = port(setup, shape);
            let those =
                setup.shelf.those(&has).or_else(|| setup.shelf.those(reads)).unwrap_or_default();
            (code, format!("; it is in {those}"))
        }
        (None, Some(new)) => {
            judgement.rewrite = calling(setup, shape, &new);
            (Code::Removed, format!(": it was renamed `{new}` before LLVM 15"))
        }
        (None, None) => {
            let (new, how) = match landed() {
                Some(new) => (Some(new), "it was only proposed, and landed as"),
                None => (meant(setup.release, name), "the nearest name is"),
            };
            judgement.rewrite =
                new.as_ref().and_then(|new| calling(setup, shape, new)).map(Rewrite::guess);
            let cause = new.map(|new| format!("; {how} `{new}`")).unwrap_or_default();
            (Code::UnknownIntrinsic, format!(" or in any other release{cause}"))
        }
    };
    judgement.add(
        Finding::late_error(code, format!("`{name}` does not exist in {llvm}{cause}"))
            .help(fate(setup)),
    );
    judgement
}
