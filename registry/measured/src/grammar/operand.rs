//! What ptxas takes as one operand of one form.

use super::kind::{Kind, Kinds};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OperandRule {
    Scalar {
        usual: Usual,
        takes: Kinds,
        /// `None` if ptxas takes every integer that was tried, or none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        values: Option<Values>,
    },
    /// `{a, b}`. `takes` is of vectors whose elements are all of one kind.
    Vector {
        length: u16,
        usual: Usual,
        takes: Kinds,
        /// The other lengths that ptxas takes, of those that were tried.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        also: Vec<u16>,
    },
    /// `[a]`, or with `rest` `[a, {x, y}]`.
    Address {
        usual: Usual,
        takes: Kinds,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rest: Vec<OperandRule>,
    },
    /// `d|p`
    Pair(Box<[OperandRule; 2]>),
}

/// What the form was found with. ptxas takes odd things too, which make no good example.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Usual {
    Integer(i64),
    Of(Kind),
}

impl OperandRule {
    /// Every length of a vector up to this is tried, and some near its own.
    pub const SHORT_LENGTHS: u16 = 4;

    /// Of a pair, that of its first half.
    pub fn takes(&self) -> Kinds {
        match self {
            Self::Scalar { takes, .. }
            | Self::Vector { takes, .. }
            | Self::Address { takes, .. } => *takes,
            Self::Pair(halves) => halves[0].takes(),
        }
    }

    /// Whether it must be an integer constant.
    pub fn is_immediate(&self) -> bool {
        let takes = self.takes();
        takes.has(Kind::Integer) && takes.registers().next().is_none()
    }
}

/// The values that an immediate may have.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Values {
    /// Each is the first value, the last, and the step between them. They ascend.
    pub runs: Vec<(i64, i64, i64)>,
    /// ptxas takes some value below [`Self::TRIED`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub below: bool,
    /// Likewise above.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub above: bool,
}

impl Values {
    /// Each of these is tried, and only some beyond them.
    pub const TRIED: RangeInclusive<i64> = -2..=1100;

    /// `taken` are the tried values that ptxas takes, ascending.
    pub fn new(taken: &[i64]) -> Self {
        let mut runs: Vec<(i64, i64, i64)> = Vec::new();
        for &value in taken.iter().filter(|value| Self::TRIED.contains(value)) {
            match runs.last_mut() {
                Some((first, last, step)) if first == last || value - *last == *step => {
                    (*step, *last) = (value - *last, value)
                }
                _ => runs.push((value, value, 1)),
            }
        }
        Self {
            runs,
            below: taken.first().is_some_and(|first| first < Self::TRIED.start()),
            above: taken.last().is_some_and(|last| last > Self::TRIED.end()),
        }
    }

    /// `None` if that is not known.
    pub fn allow(&self, value: i64) -> Option<bool> {
        let is_in = |&(first, last, step): &(i64, i64, i64)| {
            (first..=last).contains(&value) && (value - first).checked_rem(step) == Some(0)
        };
        let is_open =
            self.below && value < *Self::TRIED.start() || self.above && value > *Self::TRIED.end();
        (!is_open).then(|| self.runs.iter().any(is_in))
    }

    /// Those within [`Self::TRIED`], ascending.
    pub fn iter(&self) -> impl Iterator<Item = i64> {
        Self::TRIED.filter(|&value| self.allow(value) == Some(true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_hold_exactly_the_values_that_were_taken() {
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..200 {
            let (step, density) = (rng.i64(1..40), rng.f32() * 2.0);
            let taken: Vec<i64> =
                Values::TRIED.filter(|value| value % step == 0 && rng.f32() < density).collect();
            assert_eq!(Values::new(&taken).iter().collect::<Vec<_>>(), taken);
        }
    }

    #[test]
    fn beyond_what_was_tried_is_unknown_only_on_the_side_that_has_a_taken_value() {
        let values = Values::new(&[32, 64, 4096]);
        assert_eq!(
            [64, 65, 2000, -9].map(|value| values.allow(value)),
            [Some(true), Some(false), None, Some(false)]
        );
    }
}
