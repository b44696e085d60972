//! The shipped releases and the user's own, each read when it is first needed.

use crate::{
    embedded::{EmbeddedRelease, RELEASES},
    failure::{Failure, Result},
    own::Own,
};
use ptx_explorer_catalog::target::{PtxChoice, Target, default_ptx};
use ptx_explorer_check::Releases;
use ptx_explorer_install::{Store, Tool};
use ptx_explorer_measured::{Release, ReleaseId, Stage, version_numbers};
use ptx_explorer_protocol::site::Listed;
use ptx_explorer_ptx::Sm;
use ptx_explorer_survey::read_release;
use ptx_explorer_toolchain::Engine;
use std::sync::{LazyLock, OnceLock};

pub enum Origin {
    Shipped(&'static EmbeddedRelease),
    Own(Own),
}

pub struct Entry {
    pub id: ReleaseId,
    pub origin: Origin,
    borrowed: OnceLock<Result<Release>>,
    measured: OnceLock<Result<Release>>,
}

/// An LLVM that can lower.
pub struct Lowering {
    pub engine: Engine,
    pub version: String,
}

impl Entry {
    fn new(id: ReleaseId, origin: Origin) -> Self {
        Self { id, origin, borrowed: OnceLock::new(), measured: OnceLock::new() }
    }

    pub fn own(&self) -> Option<&Own> {
        match &self.origin {
            Origin::Shipped(_) => None,
            Origin::Own(own) => Some(own),
        }
    }

    pub fn version(&self) -> &str {
        match &self.origin {
            Origin::Shipped(shipped) => shipped.version,
            Origin::Own(own) => &own.installation.version,
        }
    }

    pub fn listed(&self) -> Listed {
        Listed { llvm: self.id, version: self.version().into() }
    }

    /// The shipped release whose registry stands in for an own LLVM that has none.
    pub fn borrows(&self) -> Option<&'static EmbeddedRelease> {
        let major = version_numbers(self.version())[0];
        self.own().filter(|own| !own.has(Stage::Signatures))?;
        RELEASES.iter().min_by_key(|shipped| shipped.llvm.abs_diff(major))
    }

    /// What was measured of this very LLVM. For one that borrows, that is its targets.
    pub fn measured(&self) -> Result<&Release> {
        let read = || match &self.origin {
            Origin::Shipped(shipped) => shipped.open().map_err(Failure::machine),
            Origin::Own(own) => Ok(Release { id: self.id, ..read_release(&own.folder)? }),
        };
        self.measured.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    /// What its questions are answered from.
    pub fn release(&self) -> Result<&Release> {
        let Some(shipped) = self.borrows() else { return self.measured() };
        let read = || {
            Ok(Release { id: self.id, borrowed: true, ..shipped.open().map_err(Failure::machine)? })
        };
        self.borrowed.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    /// An LLVM that borrows its registry may know targets that the registry does not.
    pub fn lowering_target(&self, sm: Option<Sm>, ptx: Option<PtxChoice>) -> Result<Target> {
        let measured = self.measured()?;
        let usual =
            default_ptx(self.release()?).filter(|ptx| measured.targets.versions.contains(ptx));
        Ok(Target::resolve(measured, sm, ptx.or(usual.map(PtxChoice::Version)))?)
    }

    /// A shipped release that is not installed is lowered by an own LLVM of its major version.
    pub fn stand_in(&self, store: &Store) -> Option<&'static Own> {
        let llvm = self.id.shipped().filter(|&llvm| store.libllvm(llvm).is_none())?;
        all().iter().filter_map(Entry::own).find(|Own { installation, .. }| {
            installation.engine.is_some() && version_numbers(&installation.version)[0] == llvm
        })
    }

    pub fn lowering(&self, store: &Store) -> Option<Lowering> {
        if let Some(llvm) = self.id.shipped()
            && let Some(library) = store.libllvm(llvm)
        {
            let version = Tool::Llvm(llvm).version().into();
            return Some(Lowering { engine: Engine::Library(library), version });
        }
        let Own { installation, .. } = self.own().or_else(|| self.stand_in(store))?;
        Some(Lowering {
            engine: installation.engine.clone()?,
            version: installation.version.clone(),
        })
    }
}

/// Oldest first. The user's own are those that were there when this was first called.
pub fn all() -> &'static [Entry] {
    static ALL: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let shipped = RELEASES.iter().map(|one| Entry::new(one.llvm.into(), Origin::Shipped(one)));
        let own = Store::from_env().map(|store| Own::all(&store)).unwrap_or_default();
        let mut all: Vec<_> = shipped
            .chain(own.into_iter().map(|one| Entry::new(one.id, Origin::Own(one))))
            .collect();
        all.sort_by_key(|entry| entry.listed().order());
        all
    });
    &ALL
}

/// `None` is the newest shipped release.
pub fn entry(llvm: Option<ReleaseId>) -> Result<&'static Entry> {
    let found =
        all().iter().rfind(|entry| llvm.map_or(entry.own().is_none(), |llvm| llvm == entry.id));
    found.ok_or_else(|| {
        let known: Vec<_> = all().iter().map(|entry| entry.id.to_string()).collect();
        let llvm = llvm.unwrap_or_default();
        Failure::usage(format!(
            "LLVM {llvm} is not among the shipped releases or your own: {}",
            known.join(", ")
        ))
    })
}

pub fn release(llvm: Option<ReleaseId>) -> Result<&'static Release> {
    entry(llvm)?.release()
}

/// Oldest first. A user's own whose registry cannot be read is reported and left out, so that it
/// stops no question about the others.
pub fn readable() -> &'static [&'static Entry] {
    static READABLE: LazyLock<Vec<&Entry>> = LazyLock::new(|| {
        let report = |failure: &Failure| eprintln!("warning: {}", failure.message);
        all()
            .iter()
            .filter(|entry| entry.own().is_none() || entry.release().inspect_err(report).is_ok())
            .collect()
    });
    &READABLE
}

/// The readable ones.
pub fn every_release() -> Result<Vec<&'static Release>> {
    readable().iter().map(|entry| entry.release()).collect()
}

pub fn shipped_releases() -> Result<Vec<&'static Release>> {
    all().iter().filter(|entry| entry.own().is_none()).map(Entry::release).collect()
}

/// For the checker, which reads a release only when it speaks of it.
pub fn on_demand() -> Releases<'static> {
    Releases::new(all().iter().map(|entry| entry.id).collect(), |id| release(Some(id)).ok())
}
