//! A set of small numbers, written as `0-2,5`.

use std::{fmt, ops::BitOr, str::FromStr};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Choices([u64; 4]);

impl Choices {
    pub fn of(choice: u8) -> Self {
        let mut words = [0; 4];
        words[usize::from(choice / 64)] = 1 << (choice % 64);
        Self(words)
    }

    pub fn contains(self, choice: u8) -> bool {
        self.0[usize::from(choice / 64)] >> (choice % 64) & 1 == 1
    }

    /// Ascending.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let of_word = |(mut word, first): (u64, u8)| {
            std::iter::from_fn(move || {
                let lowest = (word != 0).then(|| word.trailing_zeros() as u8)?;
                word &= word - 1;
                Some(first + lowest)
            })
        };
        self.0.into_iter().zip([0, 64, 128, 192]).flat_map(of_word)
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl BitOr for Choices {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl FromIterator<u8> for Choices {
    fn from_iter<I: IntoIterator<Item = u8>>(all: I) -> Self {
        all.into_iter().map(Self::of).fold(Self::default(), Self::bitor)
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<u8> = self.iter().collect();
        let run = |run: &[u8]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        f.write_str(&all.chunk_by(|a, b| b - a == 1).map(run).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Choices {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split(',').try_fold(Self::default(), |all, run| {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            Ok(all | (first.parse()?..=last.parse()?).collect())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_set_survives_being_written_and_read() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..500 {
            let (density, sure) = (rng.f32(), rng.u8(..));
            let members: Vec<u8> =
                (0..=255).filter(|&n| n == sure || rng.f32() < density).collect();
            let read: Choices = Choices::from_iter(members.clone()).to_string().parse().unwrap();
            assert_eq!(
                (read.iter().collect::<Vec<_>>(), read.count()),
                (members.clone(), members.len())
            );
        }
        assert!(["", "1-", "256", "a", "1,,2"].iter().all(|text| text.parse::<Choices>().is_err()));
    }
}
