//! The target that the user asked for, while the release that is shown does not know it.

use super::{Link, Settled};
use ptx_explorer_catalog::target::{PtxChoice, TargetError, default_ptx};
use ptx_explorer_measured::Release;
use ptx_explorer_ptx::Sm;

/// Each part is `None` while the link has what was asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wanted {
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
}

impl Wanted {
    /// For a move that asks for this target, and gets that of `shown`.
    pub fn of(sm: Option<Sm>, ptx: Option<PtxChoice>, shown: &Link) -> Self {
        Self { sm: sm.filter(|_| sm != shown.sm), ptx: ptx.filter(|_| ptx != shown.ptx) }
    }

    /// To choose a part of the target is to want it.
    #[must_use]
    pub fn after_edit(self, old: &Link, new: &Link) -> Self {
        Self {
            sm: self.sm.filter(|_| old.sm == new.sm),
            ptx: self.ptx.filter(|_| old.ptx == new.ptx),
        }
    }

    /// Takes a link to another release, with as much of the wanted target as that knows.
    pub fn carry(
        self,
        link: Link,
        from: &Release,
        to: &Release,
    ) -> Result<(Settled, Self), TargetError> {
        let (sm, ptx) = (self.sm.or(link.sm), self.ptx.or(link.ptx));
        let follows_default =
            self.ptx.is_none() && ptx == default_ptx(from).map(PtxChoice::Version);
        let link = Link { sm, ptx, ..link };
        let settled = if follows_default { link.carry(from, to) } else { link.settle(to) }?;
        let wanted = Self::of(sm, ptx.filter(|_| !follows_default), &settled.link);
        Ok((settled, wanted))
    }
}
