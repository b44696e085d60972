//! Every release there is. One is read only when a diagnostic wants to speak of it.

use ptx_explorer_measured::{Release, ReleaseId};

type Load<'r> = Box<dyn Fn(ReleaseId) -> Option<&'r Release> + Sync + 'r>;

pub struct Releases<'r> {
    ids: Vec<ReleaseId>,
    load: Load<'r>,
}

impl<'r> Releases<'r> {
    /// `ids` are oldest first.
    pub fn new(
        ids: Vec<ReleaseId>,
        load: impl Fn(ReleaseId) -> Option<&'r Release> + Sync + 'r,
    ) -> Self {
        Self { ids, load: Box::new(load) }
    }

    pub fn of(releases: Vec<&'r Release>) -> Self {
        let ids = releases.iter().map(|release| release.id).collect();
        Self::new(ids, move |id| releases.iter().copied().find(|release| release.id == id))
    }

    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = &'r Release> {
        self.ids.iter().filter_map(|&id| (self.load)(id))
    }

    fn majors(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.ids.iter().filter_map(|id| id.shipped())
    }

    /// The shipped ones, nearest first.
    pub(crate) fn around(&self, major: u32) -> impl Iterator<Item = &'r Release> {
        let mut majors: Vec<_> = self.majors().collect();
        majors.sort_by_key(|other| other.abs_diff(major));
        majors.into_iter().filter_map(|other| (self.load)(other.into()))
    }

    /// The shipped releases of which `holds` is true, as `LLVM 20 and later`.
    pub(super) fn those(&self, holds: impl Fn(&'r Release) -> bool) -> Option<String> {
        let is_member = |&major: &u32| (self.load)(major.into()).is_some_and(&holds);
        let members: Vec<u32> = self.majors().filter(is_member).collect();
        let stretch = |run: &[u32]| match *run {
            [first, .., last] if Some(last) == self.majors().next_back() => {
                format!("{first} and later")
            }
            [first, last] => format!("{first} and {last}"),
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        };
        let stretches: Vec<_> = members.chunk_by(|a, b| a + 1 == *b).map(stretch).collect();
        (!stretches.is_empty()).then(|| format!("LLVM {}", stretches.join(", and ")))
    }
}
