//! A sorted list of records, of which a search reads only those that it looks at.

use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::{Arc, OnceLock},
};

type Read<T> = Arc<dyn Fn(usize) -> T + Send + Sync>;

/// It dereferences to the whole list, which reads every record.
#[derive(Clone)]
pub struct Records<T> {
    whole: OnceLock<Vec<T>>,
    single: Vec<OnceLock<Box<T>>>,
    read: Read<T>,
}

impl<T> Records<T> {
    pub(crate) fn new(count: usize, read: impl Fn(usize) -> T + Send + Sync + 'static) -> Self {
        let single = (0..count).map(|_| OnceLock::new()).collect();
        Self { whole: OnceLock::new(), single, read: Arc::new(read) }
    }

    pub fn len(&self) -> usize {
        self.whole.get().map_or(self.single.len(), Vec::len)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn at(&self, position: usize) -> &T {
        match self.whole.get() {
            Some(whole) => &whole[position],
            None => self.single[position].get_or_init(|| Box::new((self.read)(position))),
        }
    }

    /// The records from the first for which `is_before` is false.
    pub(crate) fn starting_at(&self, is_before: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if is_before(self.at(middle)) { low = middle + 1 } else { high = middle }
        }
        (low..self.len()).map(|position| self.at(position))
    }
}

impl<T: Default + 'static> Default for Records<T> {
    fn default() -> Self {
        Self::new(0, |_| T::default())
    }
}

impl<T> Deref for Records<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        self.whole.get_or_init(|| (0..self.single.len()).map(&*self.read).collect())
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
