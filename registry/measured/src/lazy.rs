//! A part of a release that is read from its lines when it is first used.

use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::{Arc, OnceLock},
};

/// It dereferences to the value, and compares and prints as that does.
#[derive(Clone)]
pub struct Lazy<T> {
    value: OnceLock<Box<T>>,
    /// Of the intrinsic that the value is about, if it is about one.
    name: &'static str,
    read: Arc<dyn Fn() -> T + Send + Sync>,
}

impl<T> Lazy<T> {
    pub(crate) fn new(read: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self { value: OnceLock::new(), name: "", read: Arc::new(read) }
    }

    pub(crate) fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// The value if it has been read, or else the name that it will have.
    pub(crate) fn value_or_name(&self) -> Result<&T, &'static str> {
        self.value.get().map(Box::as_ref).ok_or(self.name)
    }
}

impl<T: Default + 'static> Default for Lazy<T> {
    fn default() -> Self {
        Self::new(T::default)
    }
}

impl<T: Default + 'static> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self { value: Box::new(value).into(), ..Self::default() }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.get_or_init(|| Box::new((self.read)()))
    }
}

impl<T> DerefMut for Lazy<T> {
    fn deref_mut(&mut self) -> &mut T {
        let _read: &T = self;
        self.value.get_mut().expect("it has just been read")
    }
}

impl<T: PartialEq> PartialEq for Lazy<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Lazy<T> {}

impl<T: fmt::Debug> fmt::Debug for Lazy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<'a, T> IntoIterator for &'a Lazy<Vec<T>> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
