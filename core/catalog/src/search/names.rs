//! Matches a query against whole names and their starts.

use super::query::{Kind, Query};
use super::ranking::{BY_NAME, Ranking, Tier};
use super::spelling::{is_type, joined, one_slip_apart};
use super::typos;
use ptx_explorer_measured::{Release, ReleaseId};

/// A shorter query is one slip away from too much.
const SHORTEST_MISSPELT: usize = 3;

#[derive(Debug, Clone)]
pub struct Names(Vec<Name>);

#[derive(Debug, Clone)]
struct Name {
    text: String,
    /// Spelt as [`Query::key`] is.
    key: String,
    overloaded: bool,
}

impl Names {
    pub fn new(release: &Release) -> Self {
        let names = release.nvvm().iter().map(|intrinsic| Name {
            text: intrinsic.name().to_owned(),
            key: joined(intrinsic.name(), "."),
            overloaded: !intrinsic.signature.overloads.is_empty(),
        });
        Self(names.collect())
    }

    pub fn offer(&self, query: &Query, ranking: &mut Ranking) {
        let Some(first) = query.key.bytes().next() else { return };
        for (index, name) in self.0.iter().enumerate() {
            if name.key.bytes().next() != Some(first) {
                continue;
            }
            if let Some(rest) = name.key.strip_prefix(&query.key) {
                let tier = match rest.bytes().next() {
                    None => Tier::Name,
                    Some(b'.') => Tier::NameParts,
                    Some(_) => Tier::NameStart,
                };
                ranking.offer(index, tier, u32::from(name.text != query.text), BY_NAME);
            } else if let Some(suffix) = query.key.strip_prefix(&name.key)
                && suffix.strip_prefix('.').is_some_and(|types| types.split('.').all(is_type))
            {
                let tier = if name.overloaded { Tier::Name } else { Tier::Suffixed };
                ranking.offer(index, tier, suffix.len() as u32, BY_NAME);
            }
        }
    }

    pub fn offer_misspelt(&self, query: &Query, llvm: ReleaseId, ranking: &mut Ranking) {
        if query.key.len() < SHORTEST_MISSPELT {
            return;
        }
        let slip =
            |&index: &usize| one_slip_apart(self.0[index].key.as_bytes(), query.key.as_bytes());
        let near: Vec<_> = (0..self.0.len()).filter(slip).collect();
        for &index in &near {
            ranking.offer(index, Tier::Misspelt, 0, BY_NAME);
            // A name from a program is less likely a typo than another release's.
            ranking.remark(Tier::Misspelt, || match near.len() {
                1 if query.kind != Kind::Name => typos::note(&query.text, &self.0[index].text),
                _ => format!("LLVM {llvm} has no `{}`. These are nearest.", query.text),
            });
        }
    }
}
