//! Resolves an sm and a PTX version against a release, with the defaults of every command.

use ptx_explorer_measured::{Cell, Release, ReleaseId, SmSupport};
use ptx_explorer_ptx::{Header, PtxVersion, Sm, SmKind, is_ptx};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, str::FromStr};

pub const DEFAULT_SM: Sm = Sm::new(90, SmKind::Architecture);

/// In JSON, a number such as `86` or `"default"`; `"8.6"` and `8.6` are read too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, schemars::JsonSchema)]
#[schemars(with = "serde_json::Value", extend("type" = ["number", "string"]))]
pub enum PtxChoice {
    Version(PtxVersion),
    /// Left to LLVM, as `llc` without `-mattr` does.
    Default,
}

/// An sm and a PTX version that a release knows, though it may refuse to combine them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub llvm: ReleaseId,
    pub sm: Sm,
    pub ptx: PtxChoice,
    /// The `.version` that LLVM writes; `None` where it refuses the pair.
    #[serde(rename = "ptx_version")]
    pub written: Option<PtxVersion>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    #[error("LLVM {llvm} does not know {sm}; it knows {known}")]
    UnknownSm { llvm: ReleaseId, sm: Sm, known: String },
    #[error("LLVM {llvm} does not know PTX {ptx}; it knows {known}")]
    UnknownPtx { llvm: ReleaseId, ptx: PtxVersion, known: String },
    #[error("the registry of LLVM {0} lists no targets")]
    NoTargets(ReleaseId),
}

fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The newest version that both this LLVM and the surveyed ptxas know.
pub fn default_ptx(release: &Release) -> Option<PtxVersion> {
    let known = release.assembler.as_ref().map(|assembler| assembler.newest_ptx);
    known.or(release.targets.versions.last().copied())
}

impl Target {
    pub fn resolve(
        release: &Release,
        sm: Option<Sm>,
        ptx: Option<PtxChoice>,
    ) -> Result<Self, TargetError> {
        let (llvm, targets) = (release.id, &release.targets);
        let support = match sm {
            Some(sm) => targets.sm(sm).ok_or_else(|| TargetError::UnknownSm {
                llvm,
                sm,
                known: listed(targets.sms.iter().map(|support| support.sm)),
            })?,
            None => {
                targets.sm(DEFAULT_SM).or(targets.sms.last()).ok_or(TargetError::NoTargets(llvm))?
            }
        };
        match ptx.or(default_ptx(release).map(PtxChoice::Version)) {
            Some(PtxChoice::Version(ptx)) if !targets.versions.contains(&ptx) => {
                Err(TargetError::UnknownPtx { llvm, ptx, known: listed(&targets.versions) })
            }
            Some(ptx) => Ok(Self::on(llvm, support, ptx)),
            None => Err(TargetError::NoTargets(llvm)),
        }
    }

    /// As [`Self::resolve`] for IR. PTX names its own target, which the release need not know, and
    /// `sm` and `ptx` take the place of that.
    pub fn of_module(
        release: &Release,
        text: &str,
        sm: Option<Sm>,
        ptx: Option<PtxChoice>,
    ) -> Result<Self, TargetError> {
        if !is_ptx(text) {
            return Self::resolve(release, sm, ptx);
        }
        let own = Header::parse(text);
        let written = ptx.and_then(PtxChoice::version).or(own.version);
        let ptx = written.map_or(PtxChoice::Default, PtxChoice::Version);
        Ok(Self { llvm: release.id, sm: sm.or(own.target).unwrap_or(DEFAULT_SM), ptx, written })
    }

    fn on(llvm: ReleaseId, support: &SmSupport, ptx: PtxChoice) -> Self {
        let written = match ptx {
            PtxChoice::Version(ptx) => support.writes(ptx),
            PtxChoice::Default => Some(support.default_ptx),
        };
        Self { llvm, sm: support.sm, ptx, written }
    }

    /// A cell that the release takes as it is.
    pub fn at(release: &Release, cell: Cell) -> Self {
        let ptx = PtxChoice::Version(cell.ptx);
        Self { llvm: release.id, sm: cell.sm, ptx, written: Some(cell.ptx) }
    }

    /// For a change of release: keeps what `release` knows of the pair, and takes the nearest older
    /// sm or the default version for the rest. The caller says what changed.
    pub fn nearest(release: &Release, sm: Sm, ptx: PtxChoice) -> Result<Self, TargetError> {
        let sms = || release.targets.sms.iter().map(|support| support.sm);
        let sm = sms().rfind(|&known| known <= sm).or(sms().next());
        Self::resolve(release, sm, Some(ptx)).or_else(|_| Self::resolve(release, sm, None))
    }

    /// The cell whose measurements apply; `None` where LLVM refuses the pair.
    pub fn cell(&self) -> Option<Cell> {
        self.written.map(|ptx| Cell { sm: self.sm, ptx })
    }

    /// What to tell the user when LLVM does not take the pair as it is.
    pub fn caveat(&self, release: &Release) -> Option<String> {
        let (Self { llvm, sm, .. }, PtxChoice::Version(asked)) = (self, self.ptx) else {
            return None;
        };
        match self.written {
            Some(written) if written == asked => None,
            Some(written) => Some(format!(
                "LLVM {llvm} writes PTX {written} instead of {asked}, which is too old for {sm}."
            )),
            None => {
                let oldest = release.targets.sm(*sm)?.takes.first()?;
                Some(format!(
                    "LLVM {llvm} refuses PTX {asked} on {sm}, which needs {oldest} or later."
                ))
            }
        }
    }
}

impl PtxChoice {
    pub fn version(self) -> Option<PtxVersion> {
        match self {
            Self::Version(version) => Some(version),
            Self::Default => None,
        }
    }
}

impl fmt::Display for PtxChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => version.fmt(f),
            Self::Default => f.pad("default"),
        }
    }
}

impl FromStr for PtxChoice {
    type Err = ptx_explorer_ptx::TargetError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "default" { Ok(Self::Default) } else { text.parse().map(Self::Version) }
    }
}

impl Serialize for PtxChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Version(version) => version.serialize(serializer),
            Self::Default => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for PtxChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = PtxChoice;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a PTX version such as 86, \"8.6\" or \"default\"")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<PtxChoice, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<PtxChoice, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<PtxChoice, E> {
                self.visit_str(&format!("{number:?}"))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}
