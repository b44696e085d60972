//! One PTX module against every sm and PTX version.

use super::{
    examine::examine,
    needs::{Need, unmet},
};
use crate::{Lowest, Settings};
use ptx_explorer_grammar::shipped;
use ptx_explorer_measured::{Cell, ReleaseId, SmSupport};
use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_source::Lines;
use ptx_explorer_written::first_release;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TargetMatrix {
    /// The version of ptxas that was measured.
    pub ptxas: String,
    /// What the module is for.
    pub sm: Sm,
    pub ptx: PtxVersion,
    /// Whether it works there. `None` if that ptxas does not know the sm or the version.
    pub works: Option<bool>,
    /// Oldest first.
    pub sms: Vec<SmRow>,
    pub lowest: Option<Lowest>,
    /// An error that no target would mend, or what could not be judged. No sm has a version then.
    pub fault: Option<Reason>,
    /// For each PTX version of which it is written down. These are not measured.
    pub drivers: Vec<Driver>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SmRow {
    pub sm: Sm,
    /// Those with which nothing in the module is known to fail, ascending.
    pub versions: Vec<PtxVersion>,
    /// Of those that ptxas takes with this sm.
    pub oldest: PtxVersion,
    pub newest: PtxVersion,
    /// What rules the sm out, or else the version before the first of `versions`.
    pub reason: Option<Reason>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub line: Option<u32>,
    pub message: String,
}

/// The first CUDA release that has a PTX version, and the branch of the driver that came with it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Driver {
    pub ptx: PtxVersion,
    pub cuda: String,
    pub driver: u32,
}

impl SmRow {
    /// What to put to ptxas to confirm the row: its oldest version that works, or else its newest.
    pub fn telling_version(&self) -> PtxVersion {
        self.versions.first().copied().unwrap_or(self.newest)
    }

    /// Such as `PTX 8.0+`. Empty if none works.
    pub fn versions_in_words(&self) -> String {
        match self.versions[..] {
            [] => String::new(),
            [first, ..] if self.versions.last() == Some(&self.newest) => format!("PTX {first}+"),
            [first, .., last] => format!("PTX {first}–{last}"),
            [only] => format!("PTX {only}"),
        }
    }
}

impl TargetMatrix {
    /// Such as `driver 570 or later (CUDA 12.8)`.
    pub fn driver_in_words(&self, ptx: PtxVersion) -> String {
        match self.drivers.iter().find(|one| one.ptx == ptx) {
            Some(Driver { cuda, driver, .. }) => format!("driver {driver} or later (CUDA {cuda})"),
            None => "a driver that is not known here".into(),
        }
    }
}

fn row(support: &SmSupport, needs: Option<&[Need]>, lines: &Lines<'_>) -> Option<SmRow> {
    let (sm, oldest, newest) = (support.sm, *support.takes.first()?, *support.takes.last()?);
    let Some(needs) = needs else {
        return Some(SmRow { sm, versions: Vec::new(), oldest, newest, reason: None });
    };
    let lacks = |ptx| unmet(needs, shipped(), Cell { sm, ptx });
    let versions: Vec<_> =
        support.takes.iter().copied().filter(|&ptx| lacks(ptx).is_none()).collect();
    let failing =
        support.takes.iter().rfind(|&ptx| versions.first().is_none_or(|first| ptx < first));
    let reason = failing.and_then(|&ptx| lacks(ptx)).map(|need| Reason {
        line: Some(lines.line(need.span.start)),
        message: match versions.first() {
            Some(first) => format!("it needs PTX {first} for {}", need.what),
            None => format!("{sm} does not have {}", need.what),
        },
    });
    Some(SmRow { sm, versions, oldest, newest, reason })
}

pub fn target_matrix(source: &str, settings: Settings) -> TargetMatrix {
    let (grammar, lines) = (shipped(), Lines::new(source));
    let examined = examine(source, ReleaseId::default(), settings);
    let unjudged = examined.findings.last().filter(|_| !examined.is_whole);
    let fault = examined.fault().or(unjudged).map(|one| Reason {
        line: one.span.map(|span| lines.line(span.start)),
        message: one.message.clone(),
    });
    let needs = fault.is_none().then_some(&examined.needs[..]);
    let ptx = examined.target.written.unwrap_or(PtxVersion(0));
    let own = Cell { sm: examined.target.sm, ptx };
    let is_known = grammar.targets.sm(own.sm).is_some() && grammar.targets.versions.contains(&ptx);
    let is_met = |needs| grammar.judges(own) && unmet(needs, grammar, own).is_none();
    let mut versions = grammar.targets.versions.clone();
    versions.extend((!versions.contains(&ptx)).then_some(ptx));
    let driver = |ptx: PtxVersion| {
        let (cuda, driver) = first_release(&ptx.to_string())?;
        Some(Driver { ptx, cuda: cuda.into(), driver })
    };
    TargetMatrix {
        ptxas: grammar.ptxas.into(),
        sm: own.sm,
        ptx,
        works: is_known.then(|| needs.is_some_and(is_met)),
        sms: grammar.targets.sms.iter().filter_map(|support| row(support, needs, &lines)).collect(),
        lowest: examined.lowest(),
        fault,
        drivers: versions.into_iter().filter_map(driver).collect(),
    }
}
