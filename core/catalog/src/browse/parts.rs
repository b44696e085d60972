//! Picks a member of a big family by its parts, such as shape, layout and types.

use super::families::{Catalog, Member};
use ptx_explorer_measured::Release;
use ptx_explorer_written as written;
use std::cmp::Reverse;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PartPicker {
    pub label: &'static str,
    pub options: Vec<PartOption>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PartOption {
    pub value: String,
    pub chosen: bool,
    /// The member with this value that is nearest to the current one.
    pub leads_to: String,
    /// The labels of the other parts that differ there; none where the value combines with them.
    pub also_changes: Vec<&'static str>,
}

/// Puts `none` first, and `x2` before `x16`.
fn natural_key(value: &str) -> (bool, String) {
    let runs = value.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let padded = runs.map(|run| match String::from_utf8_lossy(run) {
        number if run[0].is_ascii_digit() => format!("{number:0>8}"),
        text => text.into_owned(),
    });
    (value != "none", padded.collect())
}

impl Catalog {
    /// One picker for each part in which the members of this intrinsic's family differ.
    pub fn pickers(&self, release: &Release, name: &str) -> Vec<PartPicker> {
        let (labels, current): (Vec<_>, Vec<_>) = written::parts(name).into_iter().unzip();
        let (Some(index), false) = (release.position(name), labels.is_empty()) else {
            return Vec::new();
        };
        let members = self.members(release, self.leaves[index]);
        let differences = |member: &Member| -> Vec<usize> {
            (0..current.len()).filter(|&at| member.values.get(at) != current.get(at)).collect()
        };
        // The first parts of a name matter most, so they are the last to give way.
        let distances: Vec<_> = members
            .iter()
            .map(|member| (member.index != index, differences(member)))
            .map(|(is_other, parts)| (is_other, parts.len(), Reverse(parts)))
            .collect();

        let picker = |(part, &label): (usize, &&'static str)| {
            let mut nearest: Vec<(&String, usize)> = Vec::new();
            for (at, member) in members.iter().enumerate() {
                let value = member.values.get(part)?;
                match nearest.iter_mut().find(|(other, _)| *other == value) {
                    Some((_, best)) if distances[at] < distances[*best] => *best = at,
                    Some(_) => {}
                    None => nearest.push((value, at)),
                }
            }
            nearest.sort_by_cached_key(|(value, _)| natural_key(value));
            let options = nearest.into_iter().map(|(value, at)| {
                let others = differences(&members[at]).into_iter().filter(|&other| other != part);
                PartOption {
                    value: value.clone(),
                    chosen: *value == current[part],
                    leads_to: release.intrinsics[members[at].index].name().to_owned(),
                    also_changes: others.map(|other| labels[other]).collect(),
                }
            });
            (options.len() > 1).then(|| PartPicker { label, options: options.collect() })
        };
        labels.iter().enumerate().filter_map(picker).collect()
    }
}
