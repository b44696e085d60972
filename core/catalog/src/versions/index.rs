//! Derives the small index of names and their states that the page's strips are drawn from.

use super::{Timeline, change::Comparison, history::state};
use crate::name_index::Names;
use std::collections::BTreeMap;

impl Timeline<'_> {
    pub fn index(&self) -> Names {
        let current =
            self.releases.iter().flat_map(|release| &release.intrinsics).map(|one| one.name());
        let names = current.chain(self.upgrades().map(|upgrade| upgrade.name.as_str()));
        let mut marks: BTreeMap<&str, String> = names.map(|name| (name, String::new())).collect();
        for &release in &self.releases {
            let before = self.before(release);
            let comparison = before.map(|before| Comparison::new(before, release));
            for (name, marks) in &mut marks {
                let is_changed =
                    comparison.as_ref().is_some_and(|both| !both.changes(name).is_empty());
                marks.push(state(name, before, release, is_changed).mark());
            }
        }
        Names {
            releases: self.releases.iter().map(|release| release.id).collect(),
            marks: marks.into_iter().map(|(name, marks)| (name.to_owned(), marks)).collect(),
        }
    }
}
