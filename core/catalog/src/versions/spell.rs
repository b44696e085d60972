//! What to write for some names on each of a range of releases.

use super::{
    Advice, Error, NameUse, Timeline, Unread,
    attributes::AttributeUse,
    resolve::Expanded,
    spelling::{Spelling, Works},
    subject::Subject,
};
use ptx_explorer_measured::{Release, ReleaseId, Stage, full_name};
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Spell {
    pub releases: Vec<ReleaseId>,
    pub names: Vec<Spelt>,
    /// Those that no release has or upgrades.
    pub unknown: Vec<String>,
    pub attributes: Vec<AttributeUse>,
    /// These two are of the text that the names came from.
    pub unread: Vec<Unread>,
    pub uses: Vec<NameUse>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Spelt {
    pub name: String,
    /// The suffixes that were asked for.
    pub overloads: Vec<String>,
    /// The name that was asked for, if it was only ever proposed.
    pub proposed: Option<String>,
    pub releases: Vec<Written>,
    pub everywhere: Vec<Universal>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Written {
    pub llvm: ReleaseId,
    /// Best first, and never empty.
    pub write: Vec<Advice>,
}

/// A spelling that works on every release of the range.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Universal {
    #[serde(flatten)]
    pub advice: Advice,
    /// Where it needs auto-upgrade, and so does not work in a module that is built in memory.
    pub as_text_only: Vec<ReleaseId>,
    /// Where it becomes other instructions than the best spelling there does.
    pub other_ptx: Vec<ReleaseId>,
    /// What it becomes on the last of those.
    pub other_ptx_example: Vec<String>,
    /// A user's own releases that were surveyed too little to tell.
    pub not_surveyed: Vec<ReleaseId>,
}

fn opcodes(advice: &Advice) -> Vec<&str> {
    advice.ptx.iter().filter_map(|line| line.split([' ', ';']).next()).collect()
}

fn universal(
    spelling: &Spelling<'_>,
    range: &[&Release],
    written: &[Written],
) -> Option<Universal> {
    let verdicts: Vec<Works> = range.iter().map(|release| spelling.works_on(release)).collect();
    let known = range.iter().zip(&verdicts).position(|(_, &verdict)| verdict != Works::Unknown);
    let first = known.filter(|_| !verdicts.contains(&Works::No))?;
    let with = |wanted| {
        range
            .iter()
            .zip(&verdicts)
            .filter(|&(_, &verdict)| verdict == wanted)
            .map(|(one, _)| one.id)
            .collect()
    };
    let differs = range.iter().zip(written).filter_map(|(release, Written { write, .. })| {
        // An upgrade was lowered with the usual values of its immediates.
        let is_measured = spelling.works_on(release) == Works::Yes
            || spelling.subject.picked.iter().all(|one| one.is_default);
        let own = Some(spelling.advice(release))
            .filter(|_| is_measured && !spelling.is_partial && release.has(Stage::Replacements))?;
        write.iter().all(|best| opcodes(best) != opcodes(&own)).then_some((release.id, own.ptx))
    });
    let (other_ptx, mut examples): (Vec<_>, Vec<_>) = differs.unzip();
    Some(Universal {
        advice: spelling.advice(range[first]),
        as_text_only: with(Works::AsText),
        other_ptx,
        other_ptx_example: examples.pop().unwrap_or_default(),
        not_surveyed: with(Works::Unknown),
    })
}

impl<'a> Timeline<'a> {
    pub(super) fn spelt(&self, subject: &Subject, range: &[&'a Release]) -> Spelt {
        let spellings = self.spellings(subject);
        let written = |&release: &&'a Release| Written {
            llvm: release.id,
            write: self.advise(subject, release, &spellings),
        };
        let releases: Vec<Written> = range.iter().map(written).collect();
        let mut everywhere: Vec<_> =
            spellings.iter().filter_map(|one| universal(one, range, &releases)).collect();
        everywhere.sort_by_key(|one| !one.as_text_only.is_empty());
        let (name, proposed) =
            (full_name(&subject.name), subject.proposed.as_deref().map(full_name));
        Spelt { name, overloads: subject.types.clone(), proposed, releases, everywhere }
    }

    /// The ends may come in either order.
    pub(super) fn range(&self, from: ReleaseId, to: ReleaseId) -> Result<&[&'a Release], Error> {
        let (from, to) = (self.position(from)?, self.position(to)?);
        Ok(&self.releases[from.min(to)..=from.max(to)])
    }

    /// `names` are as [`Self::names_in`] gives them.
    pub fn spell(&self, names: &[String], from: ReleaseId, to: ReleaseId) -> Result<Spell, Error> {
        self.spell_with(names, &[], [from, to])
    }

    /// `args` are constants for operands, as in a [`Pick`](crate::answer::Pick).
    pub fn spell_with(
        &self,
        names: &[String],
        args: &[(String, String)],
        [from, to]: [ReleaseId; 2],
    ) -> Result<Spell, Error> {
        let range = self.range(from, to)?;
        let Expanded { subjects, attributes, unknown } = self.expand(names);
        Ok(Spell {
            releases: range.iter().map(|release| release.id).collect(),
            names: subjects
                .into_iter()
                .map(|one| self.spelt(&self.picking(one, args), range))
                .collect(),
            unknown,
            attributes: attributes.iter().map(|name| AttributeUse::new(name, range)).collect(),
            unread: Vec::new(),
            uses: Vec::new(),
        })
    }
}
