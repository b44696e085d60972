//! A text as the lines in which it differs from another.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// So many lines stay, then so many go, and then this text comes.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hunk(usize, usize, String);

pub(super) fn between(old: &str, new: &str) -> Vec<Hunk> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let (mut hunks, mut kept) = (Vec::new(), 0);
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        match operation.as_tag_tuple() {
            (DiffTag::Equal, same, _) => kept += same.len(),
            (_, gone, come) => {
                hunks.push(Hunk(std::mem::take(&mut kept), gone.len(), new[come].concat()));
            }
        }
    }
    hunks
}

pub(super) fn applied(old: &str, hunks: &[Hunk]) -> String {
    let (mut lines, mut new) = (old.split_inclusive('\n'), String::new());
    for Hunk(kept, gone, text) in hunks {
        new.extend(lines.by_ref().take(*kept));
        lines.by_ref().take(*gone).for_each(drop);
        new += text;
    }
    new.extend(lines);
    new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hunks_hold_only_what_changed_and_make_any_text_of_any_other() {
        assert_eq!(between("a\nb\nc\n", "a\nx\nc\n"), [Hunk(1, 1, "x\n".into())]);
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let [old, new]: [String; 2] = std::array::from_fn(|_| {
                (0..rng.usize(..24)).filter_map(|_| rng.choice(['a', 'é', '\n', '\n'])).collect()
            });
            assert_eq!(applied(&old, &between(&old, &new)), new);
        }
    }
}
