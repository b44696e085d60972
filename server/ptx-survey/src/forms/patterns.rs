//! Folds a list of forms into few patterns.

use ptx_explorer_measured::grammar::{Choices, Pattern};
use std::collections::BTreeMap;

/// The choices of each part, and last the layouts.
fn column(pattern: &mut Pattern, at: usize) -> &mut Choices {
    pattern.choices.get_mut(at).unwrap_or(&mut pattern.layouts)
}

/// Joins patterns that differ in one column alone, until none do. They stand for the same forms
/// with the same values as before.
pub fn folded(mut patterns: Vec<Pattern>) -> Vec<Pattern> {
    let columns = patterns.first().map_or(0, |first| first.choices.len() + 1);
    loop {
        let before = patterns.len();
        for at in (0..columns).rev() {
            let mut joined = BTreeMap::<Pattern, Choices>::new();
            for mut pattern in patterns {
                let own = std::mem::take(column(&mut pattern, at));
                let all = joined.entry(pattern).or_default();
                *all = *all | own;
            }
            let whole = |(mut pattern, all): (Pattern, Choices)| {
                *column(&mut pattern, at) = all;
                pattern
            };
            patterns = joined.into_iter().map(whole).collect();
        }
        if patterns.len() == before {
            patterns.sort();
            return patterns;
        }
    }
}

/// The pattern of one form.
pub fn single(pick: &[u8], layout: u8, value: Vec<u16>) -> Pattern {
    Pattern {
        choices: pick.iter().map(|&choice| Choices::of(choice)).collect(),
        layouts: Choices::of(layout),
        value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn folding_keeps_every_form_once_and_adds_none() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..100 {
            let mut form = |_| {
                (
                    (vec![rng.u8(0..3), rng.u8(0..2), rng.u8(0..4)], rng.u8(0..2)),
                    vec![rng.u16(0..2)],
                )
            };
            let forms: BTreeMap<_, _> = (0..60).map(&mut form).collect();
            let patterns = folded(
                forms
                    .iter()
                    .map(|((pick, layout), value)| single(pick, *layout, value.clone()))
                    .collect(),
            );
            let mut again = Vec::new();
            for pattern in &patterns {
                for pick in pattern.picks() {
                    again.extend(
                        pattern
                            .layouts
                            .iter()
                            .map(|layout| ((pick.clone(), layout), pattern.value.clone())),
                    );
                }
            }
            assert!(patterns.len() < forms.len());
            assert_eq!(
                (again.len(), BTreeSet::from_iter(again)),
                (forms.len(), forms.into_iter().collect())
            );
        }
    }
}
