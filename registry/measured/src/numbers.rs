//! Sets of integers, as sorted inclusive intervals.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Numbers(pub Vec<(i64, i64)>);

impl Numbers {
    /// The members among ascending `samples`. What lies between two neighbouring samples that are
    /// both members is taken to be a member too.
    pub fn spanning(samples: &[i64], member: impl Fn(i64) -> bool) -> Self {
        let stretches = samples.split(|&sample| !member(sample));
        Self(stretches.filter_map(|stretch| Some((*stretch.first()?, *stretch.last()?))).collect())
    }

    pub fn contains(&self, value: i64) -> bool {
        self.0.iter().any(|&(low, high)| (low..=high).contains(&value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The smallest member that is not negative, or else the largest.
    pub fn simplest(&self) -> Option<i64> {
        let natural = self.0.iter().find(|&&(_, high)| high >= 0).map(|&(low, _)| low.max(0));
        natural.or(self.0.last().map(|&(_, high)| high))
    }
}
