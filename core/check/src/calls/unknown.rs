//! Judges a call of an `llvm.*` name that this release does not have.

use super::{CallShape, Judgement, Rewrite, port::port, upgrades};
use crate::{SafeFix, callees::stems, finding::Finding, setup::Setup};
use ptx_explorer_measured::{FeatureName, Outcome, PREFIX, Release, UNKNOWN_NAME};
use ptx_explorer_source::Code;
use ptx_explorer_written as written;

/// A name that is further than this from every known one is no slip of the keyboard.
const MOST_SLIPS: usize = 3;

/// What the release does with such a call.
fn fate(setup: &Setup<'_, '_>) -> String {
    let unknown = setup
        .release
        .upgrades
        .mentioning(UNKNOWN_NAME)
        .into_iter()
        .find(|one| one.name == UNKNOWN_NAME);
    match unknown.map(|one| &one.read) {
        Some(Outcome::External) => format!(
            "{} says nothing, and makes it a call of an external function, which ptxas rejects.",
            setup.llvm()
        ),
        _ => format!("{} refuses to lower it.", setup.llvm()),
    }
}

/// The slips between two names, if they are few. Most names differ too much in their length or in
/// their letters, which is far quicker to see.
fn slips(a: &str, b: &str) -> Option<usize> {
    (a.len().abs_diff(b.len()) <= MOST_SLIPS).then_some(())?;
    let mut spare = [0u16; 256];
    for byte in a.bytes() {
        spare[usize::from(byte)] = spare[usize::from(byte)].saturating_add(1);
    }
    let mut lacking = 0;
    for byte in b.bytes() {
        match &mut spare[usize::from(byte)] {
            0 if lacking == MOST_SLIPS => return None,
            0 => lacking += 1,
            count => *count -= 1,
        }
    }
    Some(strsim::osa_distance(a, b)).filter(|slips| (1..=MOST_SLIPS).contains(slips))
}

/// The known name that is nearest, with this one's suffixes.
fn meant(release: &Release, name: &str) -> Option<String> {
    let (start, known): (_, Vec<&str>) = match name.starts_with(PREFIX) {
        true => (PREFIX, release.nvvm().iter().map(|one| one.name()).collect()),
        false => {
            let generic = release.family(FeatureName::Intrinsic(""));
            ("", generic.map(|(name, _)| name.trim_end_matches(".*")).collect())
        }
    };
    let rest = &name[start.len()..];
    let pairs = stems(rest).take(3).flat_map(|stem| known.iter().map(move |known| (stem, known)));
    let ranked = pairs
        .filter_map(|(stem, known)| Some((slips(stem, known)?, rest.len() - stem.len(), known)));
    let nearest =
        ranked.min().map(|(_, cut, known)| format!("{start}{known}{}", &rest[rest.len() - cut..]));
    let longer = release.nvvm().iter().find(|one| {
        name.strip_prefix(PREFIX).is_some_and(|name| {
            one.name().strip_prefix(name).is_some_and(|rest| rest.starts_with('.'))
        })
    });
    nearest.or(longer.map(|one| format!("{PREFIX}{}", one.name())))
}

fn calling(setup: &Setup<'_, '_>, shape: &CallShape, name: &str) -> Option<Rewrite> {
    let direct = Rewrite::renaming(SafeFix::OldName, shape, name, format!("Call `{name}`"));
    if direct.passes(setup, shape) { Some(direct) } else { port(setup, &shape.named(name)) }
}

/// `has` tells whether a release has the name.
pub fn judge(
    setup: &Setup<'_, '_>,
    shape: &CallShape,
    has: impl Fn(&Release) -> bool,
) -> Judgement {
    let (mut judgement, name, llvm) = (Judgement::new(setup), &shape.name, setup.llvm());
    if setup.is_trial {
        let message = format!("`{name}` does not exist in {llvm}");
        return Judgement::of(setup, Finding::error(Code::UnknownIntrinsic, message));
    }
    let major = setup.release.major();
    let reads = |other: &Release| {
        upgrades::measured(other, shape).is_some_and(|one| one.read.ptx().is_some())
    };
    let holder = setup.releases.around(major).find(|other| has(other) || reads(other));
    let landed = || Some(format!("{PREFIX}{}", written::landed(name.strip_prefix(PREFIX)?)?));
    let (code, cause) = match (holder, written::renamed(name)) {
        (Some(holder), _) => {
            let code = if holder.major() > major { Code::TooNew } else { Code::Removed };
            judgement.rewrite = port(setup, shape);
            let those = setup.releases.those(&has).or_else(|| setup.releases.those(reads));
            (code, format!("; it is in {}", those.unwrap_or_default()))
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
    let message = format!("`{name}` does not exist in {llvm}{cause}");
    judgement.add(Finding::late_error(code, message).help(fate(setup)));
    judgement
}
