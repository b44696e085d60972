//! A diff, or a table of what to write, for what was found in a compiler's source.

use super::{Diff, DiffFilter, Error, Found, Spell, Timeline, lost_targets};
use ptx_explorer_measured::ReleaseId;

impl Timeline<'_> {
    /// Targets are of no family, so a diff of one leaves them out.
    pub fn review(
        &self,
        [from, to]: [ReleaseId; 2],
        family: Option<&str>,
        found: Option<&Found>,
    ) -> Result<Diff, Error> {
        let names = found.map(|found| &found.names[..]);
        let mut diff = self.diff(from, to, DiffFilter { family, names })?;
        let Some(Found { unread, uses, .. }) = found else { return Ok(diff) };
        (diff.unread, diff.uses) = (unread.clone(), self.name_uses(uses));
        if family.is_none() {
            let (old, new) = (self.get(from)?, self.get(to)?);
            diff.targets = lost_targets::lost(&uses.targets, old, new);
            diff.breaking += diff.targets.iter().filter(|one| one.breaks && !one.guess).count();
        }
        Ok(diff)
    }

    /// `args` are as for [`Self::spell_with`].
    pub fn spell_found(
        &self,
        found: &Found,
        args: &[(String, String)],
        range: [ReleaseId; 2],
    ) -> Result<Spell, Error> {
        let spell = self.spell_with(&found.names, args, range)?;
        Ok(Spell { unread: found.unread.clone(), uses: self.name_uses(&found.uses), ..spell })
    }
}
