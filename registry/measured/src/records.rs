//! A sorted list of records, of which a search reads only those that it looks at.

use crate::json_line::{StoredLines, json_bytes};
use serde::de::DeserializeOwned;
use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::{Arc, OnceLock},
};

/// `None` for a damaged record, which is left out.
type Read<T> = Arc<dyn Fn(usize) -> Option<T> + Send + Sync>;

/// It dereferences to the whole list, which reads every record.
#[derive(Clone)]
pub struct Records<T> {
    whole: OnceLock<Vec<T>>,
    single: Vec<OnceLock<Option<Box<T>>>>,
    read: Read<T>,
    /// One for each record, or none if a record is made from several.
    lines: StoredLines,
}

impl<T: DeserializeOwned> Records<T> {
    pub(crate) fn of_lines(lines: StoredLines) -> Self {
        Self { lines, ..Self::new(lines.len(), |at| json_bytes(lines[at]).ok()) }
    }
}

impl<T> Records<T> {
    pub(crate) fn new(
        count: usize,
        read: impl Fn(usize) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        let single = (0..count).map(|_| OnceLock::new()).collect();
        Self { whole: OnceLock::new(), single, read: Arc::new(read), lines: &[] }
    }

    pub fn len(&self) -> usize {
        self.whole.get().map_or(self.single.len(), Vec::len)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn at(&self, position: usize) -> Option<&T> {
        match self.whole.get() {
            Some(whole) => whole.get(position),
            None => {
                self.single[position].get_or_init(|| (self.read)(position).map(Box::new)).as_deref()
            }
        }
    }

    /// Every record that has `text` in it, and perhaps others. It spares reading the rest.
    pub fn mentioning(&self, text: &str) -> Vec<&T> {
        let lacks = |line: &&[u8]| str::from_utf8(line).is_ok_and(|line| !line.contains(text));
        let is_spared =
            |&at: &usize| self.whole.get().is_none() && self.lines.get(at).is_some_and(lacks);
        (0..self.len()).filter(|at| !is_spared(at)).filter_map(|at| self.at(at)).collect()
    }

    /// The records from the first for which `is_before` is false.
    pub(crate) fn starting_at(&self, is_before: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.at(middle).is_none_or(&is_before) { low = middle + 1 } else { high = middle }
        }
        (low..self.len()).filter_map(|position| self.at(position))
    }
}

impl<T> Default for Records<T> {
    fn default() -> Self {
        Self::new(0, |_| None)
    }
}

impl<'a, T> IntoIterator for &'a Records<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T> Deref for Records<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        self.whole.get_or_init(|| (0..self.single.len()).filter_map(&*self.read).collect())
    }
}

impl<T> DerefMut for Records<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        let _read: &Vec<T> = self;
        self.whole.get_mut().expect("it has just been read")
    }
}

impl<T: PartialEq> PartialEq for Records<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Records<T> {}

impl<T: fmt::Debug> fmt::Debug for Records<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T> FromIterator<T> for Records<T> {
    fn from_iter<I: IntoIterator<Item = T>>(records: I) -> Self {
        Self { whole: Vec::from_iter(records).into(), ..Self::default() }
    }
}
