//! Finds the sms and PTX versions that a source names, and which of them go together.

use super::pieces::{QUOTES, is_in_identifier, split_while};
use crate::versions::{
    Timeline,
    uses::{NamedTarget, Pairing, Place},
};
use ptx_explorer_ptx::{PtxVersion, Sm};
use std::collections::{BTreeMap, BTreeSet};

/// A feature such as `ptx60` stands after one of these. After `-` it is switched off.
const BEFORE_FEATURE: [char; 5] = ['+', '"', '\'', '=', ','];
const INTERPOLATIONS: [char; 6] = ['$', '{', '%', '#', '\\', '@'];
const JOINERS: [&str; 6] = ["+", "*", "<<", "..", ",", ".to_"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Half {
    Sm(Sm),
    Version(PtxVersion),
}

type Mention = (Half, Place);

/// Such a word is no name, even in a list.
pub fn is_target(word: &str) -> bool {
    word.starts_with("sm_") && word.parse::<Sm>().is_ok()
        || word.starts_with("ptx") && word.parse::<PtxVersion>().is_ok()
}

/// Whether a program adds to the text that ends where `rest` starts.
fn is_continued(rest: &str) -> bool {
    let after_string = rest.strip_prefix(QUOTES).map(|rest| rest.trim_start_matches([' ', ')']));
    rest.starts_with(INTERPOLATIONS)
        || after_string.is_some_and(|rest| JOINERS.iter().any(|one| rest.starts_with(one)))
}

/// As in `(sm, version), (sm, version)`, or the other way round.
fn alternates(mentions: &[Mention]) -> bool {
    let is_sm = |(half, _): &Mention| matches!(half, Half::Sm(_));
    mentions.len().is_multiple_of(2)
        && mentions.windows(2).all(|pair| is_sm(&pair[0]) != is_sm(&pair[1]))
}

#[derive(Default)]
struct Halves {
    sms: BTreeMap<Sm, BTreeSet<Place>>,
    versions: BTreeMap<PtxVersion, BTreeSet<Place>>,
}

impl Halves {
    fn of(mentions: &[Mention]) -> Self {
        let mut halves = Self::default();
        for (half, place) in mentions {
            match *half {
                Half::Sm(sm) => halves.sms.entry(sm).or_default(),
                Half::Version(ptx) => halves.versions.entry(ptx).or_default(),
            }
            .insert(place.clone());
        }
        halves
    }
}

#[derive(Default)]
pub struct Targets {
    found: BTreeMap<NamedTarget, BTreeSet<Place>>,
    /// Those of the present line, with the lines that a backslash joins to it.
    in_line: Vec<Mention>,
    /// Those that found no partner in their line, and then none in their file.
    in_file: Vec<Mention>,
    elsewhere: Vec<Mention>,
    /// Some program puts the name of an sm together.
    has_open_sm: bool,
    mentions: usize,
}

impl Targets {
    /// How many sms and versions it has come across.
    pub fn mentions(&self) -> usize {
        self.mentions
    }

    fn add<'p>(&mut self, target: NamedTarget, places: impl IntoIterator<Item = &'p Place>) {
        self.found.entry(target).or_default().extend(places.into_iter().cloned());
    }

    fn cross(&mut self, Halves { sms, versions }: &Halves, pairing: Pairing) {
        for (&sm, of_sm) in sms {
            for (&ptx, of_version) in versions {
                let target = NamedTarget { pairing, sm: Some(sm), ptx: Some(ptx) };
                self.add(target, of_sm.union(of_version));
            }
        }
    }

    /// Gives them back if they are all sms, or all versions.
    fn pair(&mut self, mentions: Vec<Mention>, pairing: Pairing) -> Vec<Mention> {
        let halves = Halves::of(&mentions);
        match halves.sms.len().min(halves.versions.len()) {
            0 => return mentions,
            1 => self.cross(&halves, pairing),
            _ if alternates(&mentions) => {
                mentions.chunks(2).for_each(|pair| self.cross(&Halves::of(pair), pairing));
            }
            _ => self.cross(&halves, Pairing::File),
        }
        Vec::new()
    }

    fn mention(&mut self, timeline: &Timeline<'_>, half: Half, place: Place) {
        let mut known = timeline.releases().iter().map(|release| &release.targets);
        let (sm, ptx, is_known) = match half {
            Half::Sm(sm) => (Some(sm), None, known.any(|one| one.sm(sm).is_some())),
            Half::Version(ptx) => (None, Some(ptx), known.any(|one| one.versions.contains(&ptx))),
        };
        self.add(NamedTarget { pairing: Pairing::Alone, sm, ptx }, [&place]);
        self.mentions += 1;
        self.in_line.extend(is_known.then_some((half, place)));
    }

    /// Gives the rest of the line from where it puts a target together, if it does.
    pub fn line<'t>(
        &mut self,
        timeline: &Timeline<'_>,
        line: &'t str,
        place: impl Fn() -> Place,
    ) -> Option<&'t str> {
        let sms =
            line.match_indices("sm_").filter(|(at, _)| !line[..*at].ends_with(is_in_identifier));
        let versions =
            line.match_indices("ptx").filter(|(at, _)| line[..*at].ends_with(BEFORE_FEATURE));
        let mut starts: Vec<_> = sms.chain(versions).collect();
        starts.sort_unstable();
        let mut open = None;
        for (at, start) in starts {
            let (number, rest) = split_while(&line[at + start.len()..], is_in_identifier);
            let is_sm = start == "sm_";
            if number.is_empty() && (is_sm || line[..at].ends_with('+')) && is_continued(rest) {
                self.has_open_sm |= is_sm;
                open.get_or_insert(&line[at..]);
            } else if number.starts_with(|c: char| c.is_ascii_digit()) {
                let half = match is_sm {
                    true => number.parse().map(Half::Sm),
                    false => number.parse().map(Half::Version),
                };
                half.into_iter().for_each(|half| self.mention(timeline, half, place()));
            }
        }
        if !line.trim_end().ends_with('\\') {
            self.end_line();
        }
        open
    }

    fn end_line(&mut self) {
        let mentions = std::mem::take(&mut self.in_line);
        let left = self.pair(mentions, Pairing::Line);
        self.in_file.extend(left);
    }

    pub fn end_file(&mut self) {
        self.end_line();
        let mentions = std::mem::take(&mut self.in_file);
        let left = self.pair(mentions, Pairing::File);
        self.elsewhere.extend(left);
    }

    pub fn finish(mut self) -> BTreeMap<NamedTarget, BTreeSet<Place>> {
        let halves = Halves::of(&self.elsewhere);
        self.cross(&halves, Pairing::OtherFile);
        if halves.sms.is_empty() || self.has_open_sm {
            for (&ptx, places) in &halves.versions {
                self.add(NamedTarget { pairing: Pairing::AnySm, sm: None, ptx: Some(ptx) }, places);
            }
        }
        self.found
    }
}
