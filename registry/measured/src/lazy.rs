//! A part of a release that is read from its lines when it is first used.

use serde::de::DeserializeOwned;
use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::OnceLock,
};

/// Lines of a stage file, without their endings.
pub type StoredLines = &'static [&'static [u8]];

pub fn json_bytes<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    let line = str::from_utf8(line).map_err(|error| error.to_string())?;
    serde_json::from_str(line).map_err(|error| error.to_string())
}

/// It dereferences to the value, and compares and prints as that does.
#[derive(Clone)]
pub struct Lazy<T> {
    value: OnceLock<Box<T>>,
    /// Of the intrinsic that the lines are about, if they are about one.
    name: &'static str,
    pub(crate) lines: StoredLines,
    read: fn(&str, StoredLines) -> T,
}

impl<T> Lazy<T> {
    pub(crate) fn new(
        name: &'static str,
        lines: StoredLines,
        read: fn(&str, StoredLines) -> T,
    ) -> Self {
        Self { value: OnceLock::new(), name, lines, read }
    }

    /// The value if it has been read, or else the name that goes with its lines.
    pub(crate) fn value_or_name(&self) -> Result<&T, &'static str> {
        self.value.get().map(Box::as_ref).ok_or(self.name)
    }
}

impl<T: Default> Default for Lazy<T> {
    fn default() -> Self {
        Self::new("", &[], |_, _| T::default())
    }
}

impl<T: Default> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self { value: Box::new(value).into(), ..Self::default() }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.get_or_init(|| Box::new((self.read)(self.name, self.lines)))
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
