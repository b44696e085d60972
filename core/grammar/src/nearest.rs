//! Finds the valid names that lie near one that may not be.

use ptx_explorer_measured::{
    Cell,
    grammar::{Choices, Entry, Pattern, Pick},
};

/// The choices for one part that make a form with the rest of `pick`, on `cell` if there is one.
pub fn allowed(entry: &Entry, pick: &[u8], part: usize, cell: Option<Cell>) -> Choices {
    let has_rest = |form: &&Pattern| differing(form, pick).all(|at| at == part);
    let is_there = |form: &&Pattern| cell.is_none_or(|cell| entry.support(form).contains(cell));
    entry
        .forms
        .iter()
        .filter(has_rest)
        .filter(is_there)
        .fold(Choices::default(), |all, form| all | form.choices[part])
}

/// The valid pick that differs from `pick` in the fewest parts, and not in the part `keep`. Of
/// several, it is one that `cell` has, and then the one with the fewest modifiers.
pub fn nearest(
    entry: &Entry,
    pick: &[u8],
    keep: Option<usize>,
    cell: Option<Cell>,
) -> Option<Pick> {
    let keeps = |form: &&Pattern| keep.is_none_or(|part| form.choices[part].contains(pick[part]));
    let ranked = entry.forms.iter().filter(keeps).map(|form| {
        let moved = moved_into(form, pick);
        let is_elsewhere = cell.is_some_and(|cell| !entry.support(form).contains(cell));
        (differing(form, pick).count(), is_elsewhere, entry.words(&moved).count(), moved)
    });
    Some(ranked.min()?.3)
}

/// The parts in which `form` lacks the choice of `pick`.
pub(crate) fn differing(form: &Pattern, pick: &[u8]) -> impl Iterator<Item = usize> {
    (0..pick.len()).filter(|&at| !form.choices[at].contains(pick[at]))
}

/// `pick`, with the first choice of `form` wherever that lacks its own.
pub(crate) fn moved_into(form: &Pattern, pick: &[u8]) -> Pick {
    let moved = |(choices, &own): (&Choices, &u8)| match choices.contains(own) {
        true => own,
        false => choices.iter().next().unwrap_or(own),
    };
    form.choices.iter().zip(pick).map(moved).collect()
}

/// A valid pick, and the slips that would make another of it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbour {
    pub slips: usize,
    pub pick: Pick,
}

/// `pick`, and what it would be but for a slip among parts that are filled in order. One type that
/// is left out moves all the later ones, and still counts as one slip.
fn readings(entry: &Entry, pick: &[u8]) -> Vec<(usize, Pick)> {
    let mut all = vec![(0, pick.to_vec())];
    for (first, part) in entry.parts.iter().enumerate().filter(|&(at, _)| pick[at] != 0) {
        let alike = (first..pick.len()).filter(|&at| entry.parts[at].words == part.words);
        let alike: Vec<usize> = alike.collect();
        let (mut with_gap, mut without) = (pick.to_vec(), pick.to_vec());
        for pair in alike.windows(2) {
            (with_gap[pair[1]], without[pair[0]]) = (pick[pair[0]], pick[pair[1]]);
            let mut swapped = pick.to_vec();
            swapped.swap(first, pair[1]);
            all.push((1, swapped));
        }
        if let [_, .., last] = alike[..] {
            (with_gap[first], without[last]) = (0, 0);
            all.push((1, without));
            all.extend((pick[last] == 0).then_some((0, with_gap)));
        }
    }
    all
}

/// Every valid pick that is at most one slip away, and the nearest if none is. The nearest first.
pub(crate) fn neighbours(entry: &Entry, pick: &[u8]) -> Vec<Neighbour> {
    let mut all = Vec::new();
    for (slips, reading) in readings(entry, pick) {
        all.extend(
            (!entry.forms_of(&reading).is_empty())
                .then(|| Neighbour { slips, pick: reading.clone() }),
        );
        for part in (0..reading.len()).filter(|_| slips == 0) {
            for choice in allowed(entry, &reading, part, None).iter() {
                let mut changed = reading.clone();
                changed[part] = choice;
                all.push(Neighbour { slips: 1, pick: changed });
            }
        }
    }
    if all.is_empty() {
        all.extend(nearest(entry, pick, None, None).map(|pick| Neighbour { slips: 2, pick }));
    }
    all.sort();
    all.dedup();
    all
}
