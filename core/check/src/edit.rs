//! Turns repairs into edits that can be applied together.

use super::finding::Repair;
use ptx_explorer_source::{Edit, newline};
use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

impl Repair {
    /// In the order of the text, with the declarations for which `is_wanted` holds.
    pub fn placed(&self, source: &str, mut is_wanted: impl FnMut(&str) -> bool) -> Vec<Edit> {
        let lines: Vec<_> =
            self.declarations.iter().filter(|one| is_wanted(one)).cloned().collect();
        let mut edits = self.edits.clone();
        edits.extend((!lines.is_empty()).then(|| match self.declare_at {
            Some(at) => Edit::insert(at, lines.join(newline(source)) + newline(source)),
            None => Edit::append(source, &lines),
        }));
        edits.sort_by_key(|edit| (edit.start, edit.end));
        edits
    }
}

/// The edits of as many of `repairs` as do not touch each other, and those repairs.
pub fn compatible<'f>(
    source: &str,
    repairs: impl Iterator<Item = &'f Rc<Repair>>,
) -> (Vec<Edit>, Vec<&'f Repair>) {
    let (mut taken, mut chosen) = (BTreeMap::<(usize, usize, usize), Edit>::new(), Vec::new());
    let (mut seen, mut declared, mut appends) = (HashSet::new(), HashSet::new(), false);
    for repair in repairs.filter(|repair| seen.insert(Rc::as_ptr(repair))) {
        let collides = |edit: &Edit| {
            let mut earlier = taken.range(..(edit.end, 0, 0)).map(|(_, other)| other);
            earlier.next_back().is_some_and(|other| other.end > edit.start)
        };
        // Each numbers its new metadata from the same start.
        let adds_lines = repair.edits.iter().any(|edit| edit.start == source.len());
        if repair.edits.iter().any(collides) || adds_lines && appends {
            continue;
        }
        appends |= adds_lines;
        for edit in repair.placed(source, |line| declared.insert(line.to_owned())) {
            taken.insert((edit.start, edit.end, taken.len()), edit);
        }
        chosen.push(&**repair);
    }
    (taken.into_values().collect(), chosen)
}
