//! One release's intrinsics by family, and filters on them.

use crate::{search::Hit, target::Target};
use ptx_explorer_measured::Release;
use ptx_explorer_written::{self as written, Family};
use std::sync::OnceLock;

/// One release's intrinsics by family. Its methods take the release that it was made from.
pub struct Catalog {
    /// For each intrinsic, a position in [`written::families`].
    pub(super) leaves: Vec<usize>,
    /// For each family, once it is asked for.
    members: Vec<OnceLock<Vec<Member>>>,
}

/// An intrinsic with the values of its parts.
pub(super) struct Member {
    pub index: usize,
    pub values: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Filter<'a> {
    /// The id of a family or of a group.
    pub family: Option<&'a str>,
    /// Keeps what has a variant that lowers there.
    pub works_on: Option<Target>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    pub family: &'static Family,
    pub count: usize,
    pub children: Vec<Node>,
}

pub struct Listing<H = Hit> {
    /// The families that have hits. The family filter does not narrow it, since it is the way to
    /// choose another.
    pub tree: Vec<Node>,
    pub hits: Vec<H>,
    /// How many hits the filters took away.
    pub hidden: usize,
}

impl Catalog {
    pub fn new(release: &Release) -> Self {
        let families = written::families();
        let leaves = release.intrinsics.iter().map(|intrinsic| {
            let leaf = written::family(intrinsic.name());
            families.iter().position(|family| std::ptr::eq(family, leaf)).unwrap_or(0)
        });
        Self {
            leaves: leaves.collect(),
            members: families.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Every intrinsic, in the order of the tree.
    pub fn all(&self) -> Vec<Hit> {
        let mut by_family = vec![Vec::new(); self.members.len()];
        for (index, &leaf) in self.leaves.iter().enumerate() {
            by_family[leaf].push(index);
        }
        by_family.into_iter().flatten().map(Hit::new).collect()
    }

    /// Filters hits and counts them by family, keeping their order.
    pub fn list(&self, release: &Release, mut hits: Vec<Hit>, filter: Filter) -> Listing {
        let families = written::families();
        let is_wanted = |family: &Family| filter.family.is_none_or(|id| family.is_within(id));
        let wanted: Vec<bool> = families.iter().map(is_wanted).collect();
        let (mut counts, found) = (vec![0; families.len()], hits.len());
        hits.retain(|hit| {
            let (lowering, leaf) =
                (&release.intrinsics[hit.index].lowering, self.leaves[hit.index]);
            // What was not surveyed, or not loaded yet, is not known to fail.
            let works = |target: Target| {
                lowering.variants.is_empty()
                    || target.cell().is_some_and(|cell| lowering.lowers_on(cell))
            };
            let works = filter.works_on.is_none_or(works);
            counts[leaf] += usize::from(works);
            works && wanted[leaf]
        });
        Listing { tree: tree(families, &counts), hidden: found - hits.len(), hits }
    }

    pub(super) fn members(&self, release: &Release, leaf: usize) -> &[Member] {
        self.members[leaf].get_or_init(|| {
            let indices = (0..self.leaves.len()).filter(|&index| self.leaves[index] == leaf);
            let member = |index: usize| {
                let parts = written::parts(release.intrinsics[index].name());
                Member { index, values: parts.into_iter().map(|(_, value)| value).collect() }
            };
            indices.map(member).collect()
        })
    }
}

/// `families` has each group and then its leaves.
pub(crate) fn tree(families: &'static [Family], counts: &[usize]) -> Vec<Node> {
    let mut groups: Vec<Node> = Vec::new();
    for (family, &count) in families.iter().zip(counts) {
        let node = Node { family, count, children: Vec::new() };
        match groups.last_mut().filter(|_| family.parent.is_some()) {
            None => groups.push(node),
            Some(group) if count > 0 => {
                group.count += count;
                group.children.push(node);
            }
            Some(_) => {}
        }
    }
    groups.retain(|group| group.count > 0);
    groups
}
