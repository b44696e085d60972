//! Where the names of a report are used.

use super::parts::counted;
use ptx_explorer_catalog::{
    document::{Block, Cell, Span},
    versions::{NameUse, Place},
};
use std::collections::{BTreeSet, HashMap};

/// Of one name or target, unless all is asked for.
const MOST_PLACES: usize = 200;

pub struct Places<'r> {
    by_name: HashMap<&'r str, Vec<&'r BTreeSet<Place>>>,
    pub is_whole: bool,
}

impl<'r> Places<'r> {
    pub fn new(uses: &'r [NameUse], is_whole: bool) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for one in uses {
            one.stands_for
                .iter()
                .for_each(|name| by_name.entry(&**name).or_default().push(&one.places));
        }
        Self { by_name, is_whole }
    }

    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// One to a line.
    pub fn listed<'p>(&self, all: impl ExactSizeIterator<Item = &'p Place>) -> Cell {
        let most = if self.is_whole { usize::MAX } else { MOST_PLACES };
        let more = all.len().checked_sub(most).filter(|&more| more > 0);
        let more = more.map(|more| Span::Plain(format!("and {}", counted(more, "other line"))));
        let places = all.take(most).map(|place| Span::Code(place.to_string()));
        places.chain(more).map(|span| Block::Paragraph(vec![span])).collect()
    }

    pub fn of(&self, name: &str) -> Cell {
        let all = self.by_name.get(name).into_iter().flatten().copied().flatten();
        self.listed(all.collect::<BTreeSet<_>>().into_iter())
    }

    /// With a last column for the places of each row's name, if any places are known.
    pub fn table<'n, const N: usize>(
        &self,
        head: [&str; N],
        rows: impl IntoIterator<Item = (&'n str, [Cell; N])>,
    ) -> Block {
        let column = (!self.is_empty()).then_some("Used at");
        let row = |(name, cells): (&str, [Cell; N])| {
            cells.into_iter().chain(column.map(|_| self.of(name))).collect()
        };
        Block::Table {
            head: head.into_iter().chain(column).map(str::to_owned).collect(),
            rows: rows.into_iter().map(row).collect(),
            is_outline: false,
        }
    }
}
