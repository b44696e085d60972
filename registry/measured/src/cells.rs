//! Sets of targets, written so that a person can read them: `70-75@6.3+ 80+`.

use crate::{Cell, Targets};
use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// A rectangle of the grid. Bounds are inclusive, and an absent one is open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Run {
    pub first_sm: Sm,
    pub last_sm: Option<Sm>,
    pub first_ptx: Option<PtxVersion>,
    pub last_ptx: Option<PtxVersion>,
}

/// A set of cells. It speaks only of the cells that its release takes (see [`Targets`]), which
/// is what lets one rectangle cover sms that start at different PTX versions.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cells(Vec<Run>);

impl Run {
    fn has_version(&self, ptx: PtxVersion) -> bool {
        self.first_ptx.is_none_or(|first| first <= ptx)
            && self.last_ptx.is_none_or(|last| ptx <= last)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.has_sm(cell.sm) && self.has_version(cell.ptx)
    }

    fn has_sm(&self, sm: Sm) -> bool {
        self.first_sm <= sm && self.last_sm.is_none_or(|last| sm <= last)
    }
}

impl Cells {
    /// The cells of `targets` for which `member` holds.
    pub fn new(targets: &Targets, member: impl Fn(Cell) -> bool) -> Self {
        let mut done: Vec<Run> = Vec::new();
        let mut growing: Vec<Run> = Vec::new();
        for support in &targets.sms {
            let sm = support.sm;
            let has = |ptx: PtxVersion| member(Cell { sm, ptx });
            let covered = |ptx| growing.iter().any(|run| run.has_version(ptx));
            if support.takes.iter().all(|&ptx| has(ptx) == covered(ptx)) {
                growing.iter_mut().for_each(|run| run.last_sm = Some(sm));
                continue;
            }
            done.append(&mut growing);
            for stretch in support.takes.split(|&ptx| !has(ptx)) {
                let (Some(&first), Some(&last)) = (stretch.first(), stretch.last()) else {
                    continue;
                };
                growing.push(Run {
                    first_sm: sm,
                    last_sm: Some(sm),
                    first_ptx: Some(first),
                    last_ptx: (Some(&last) != support.takes.last()).then_some(last),
                });
            }
        }
        done.extend(growing.into_iter().map(|run| Run { last_sm: None, ..run }));
        for run in &mut done {
            let mut versions =
                targets.sms.iter().filter(|s| run.has_sm(s.sm)).flat_map(|s| &s.takes);
            if versions.all(|&ptx| Some(ptx) >= run.first_ptx) {
                run.first_ptx = None;
            }
        }
        Self(done)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0.iter().any(|run| run.contains(cell))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn runs(&self) -> &[Run] {
        &self.0
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, run) in self.0.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " " }, run.first_sm.short())?;
            match run.last_sm {
                None => f.write_str("+")?,
                Some(last) if last != run.first_sm => write!(f, "-{}", last.short())?,
                Some(_) => {}
            }
            match (run.first_ptx, run.last_ptx) {
                (None, None) => {}
                (Some(first), None) => write!(f, "@{first}+")?,
                (None, Some(last)) => write!(f, "@-{last}")?,
                (Some(first), Some(last)) => write!(f, "@{first}-{last}")?,
            }
        }
        Ok(())
    }
}

/// Reads `a`, `a+`, `a-b` or `-b`.
fn bounds<T: FromStr>(text: &str) -> Option<(Option<T>, Option<T>)> {
    let (first, last) = match text.strip_suffix('+') {
        Some(first) => (first, ""),
        None => text.split_once('-').unwrap_or((text, text)),
    };
    let bound = |text: &str| if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) };
    Some((bound(first)?, bound(last)?))
}

impl TryFrom<String> for Cells {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let run = |word: &str| {
            let (sms, versions) = word.split_once('@').unwrap_or((word, ""));
            let ((first_sm, last_sm), (first_ptx, last_ptx)) = (bounds(sms)?, bounds(versions)?);
            Some(Run { first_sm: first_sm?, last_sm, first_ptx, last_ptx })
        };
        text.split_whitespace()
            .map(|word| run(word).ok_or_else(|| format!("`{word}` is not a range of targets")))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl From<Cells> for String {
    fn from(cells: Cells) -> Self {
        cells.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SmSupport;
    use std::collections::BTreeSet;

    fn targets() -> Targets {
        let versions = [60, 63, 64, 70, 80, 86].map(PtxVersion);
        let sms = [("70", 60), ("75", 63), ("80", 70), ("90", 80), ("90a", 80), ("100", 86)];
        let sms = sms.map(|(sm, first)| SmSupport {
            sm: sm.parse().unwrap(),
            default_ptx: PtxVersion(first),
            takes: versions.into_iter().filter(|ptx| ptx.0 >= first).collect(),
            raises: Vec::new(),
        });
        Targets { versions: versions.into(), short_spaces: Vec::new(), sms: sms.into() }
    }

    #[test]
    fn common_sets_are_short() {
        let text = |member: fn(Cell) -> bool| Cells::new(&targets(), member).to_string();
        assert_eq!(text(|_| true), "70+");
        assert_eq!(text(|_| false), "");
        assert_eq!(text(|cell| cell.ptx.0 >= 64), "70+@6.4+");
        assert_eq!(text(|cell| cell.sm.short() == "90a"), "90a");
        assert_eq!(text(|cell| cell.sm.number == 75 && cell.ptx.0 < 64), "75+@-6.3");
        assert_eq!(text(|cell| cell.sm.number == 90 && cell.ptx.0 > 80), "90-90a@8.6+");
    }

    #[test]
    fn any_set_survives_being_written_and_read() {
        let (targets, mut rng) = (targets(), fastrand::Rng::with_seed(3));
        for _ in 0..2000 {
            let density = rng.f32();
            let set: BTreeSet<Cell> = targets.cells().filter(|_| rng.f32() < density).collect();
            let text = Cells::new(&targets, |cell| set.contains(&cell)).to_string();
            let read = Cells::try_from(text.clone()).unwrap();
            assert_eq!(targets.cells().filter(|&c| read.contains(c)).collect::<BTreeSet<_>>(), set);
            assert_eq!(read.to_string(), text);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["@8.0+", "90@x", "-90", "90-x", "+"] {
            assert!(Cells::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
