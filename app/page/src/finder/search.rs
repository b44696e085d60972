//! What the search box, its results and the family tree share.

use leptos::prelude::*;
use ptx_explorer_catalog::{
    browse::{Filter, Listing, Row},
    instruction::{InstructionHit, InstructionIndex, ListRow, as_entry, merged_rows},
    search::{Hit, Results},
};
use ptx_explorer_kit::{
    dom,
    state::{Page, instruction_index},
};
use std::ops::Range;

/// Rows are added so many at a time, as the list is scrolled or walked through.
pub const BATCH: usize = 14;
const USUAL_SCREENFUL: usize = 10;

#[derive(Clone, Copy)]
pub struct Search {
    pub page: Page,
    pub query: Memo<String>,
    pub family: Memo<Option<String>>,
    pub only_working: Memo<bool>,
    /// `None` until the first intrinsic is painted.
    pub found: Memo<Option<Found>>,
    /// The families whose variants the user has asked for.
    pub unfolded: RwSignal<Vec<usize>>,
    pub rows: Memo<Vec<ListRow>>,
    index: RwSignal<Option<InstructionIndex>>,
    /// The row that Enter opens.
    pub active: RwSignal<usize>,
    /// The rows that are in the document.
    pub drawn: RwSignal<Range<usize>>,
    /// How many rows are known to fill the list.
    pub screenful: StoredValue<usize>,
    /// On a narrow screen, the lists show only while this is set.
    pub open: RwSignal<bool>,
}

pub struct Found {
    pub listing: Listing,
    pub instructions: Listing<InstructionHit>,
    pub note: Option<String>,
    pub is_exact: bool,
}

fn open_index(page: Page) -> Option<usize> {
    page.loaded.get().release.position(&page.name.read())
}

impl Search {
    pub fn new(page: Page) -> Self {
        let query = page.watch(|link| link.query.clone());
        let family = page.watch(|link| link.family.clone());
        let only_working = page.watch(|link| link.only_working);
        let index = instruction_index(page);
        let find = move |_: Option<&_>| {
            page.painted.get().then(|| {
                let (loaded, family) = (page.loaded.get(), family.get());
                let Results { hits, note, is_exact } = match query.read().trim() {
                    "" => Results { hits: loaded.catalog().all(), note: None, is_exact: true },
                    query => loaded.index().search_all(query),
                };
                let works_on = only_working.get().then(|| page.target.get());
                let filter = Filter { family: family.as_deref(), works_on };
                let instructions = index.read().as_ref().map(|all| all.list(&query.read(), filter));
                Found {
                    instructions: instructions.unwrap_or(Listing {
                        tree: Vec::new(),
                        hits: Vec::new(),
                        hidden: 0,
                    }),
                    listing: loaded.catalog().list(&loaded.release, hits, filter),
                    note,
                    is_exact,
                }
            })
        };
        let (found, unfolded) =
            (Memo::new_with_compare(find, |_, _| true), RwSignal::new(Vec::new()));
        let rows = move |_: Option<&_>| match &*found.read() {
            Some(Found { listing, instructions, is_exact, .. }) => {
                let catalog = page.loaded.get().catalog();
                let rows = catalog.rows(&listing.hits, open_index(page), &unfolded.read());
                merged_rows(rows, *is_exact, &instructions.hits)
            }
            None => Vec::new(),
        };
        Self {
            page,
            query,
            family,
            only_working,
            found,
            unfolded,
            index,
            rows: Memo::new_with_compare(rows, |_, _| true),
            active: RwSignal::new(0),
            drawn: RwSignal::new(0..USUAL_SCREENFUL),
            screenful: StoredValue::new(USUAL_SCREENFUL),
            open: RwSignal::new(false),
        }
    }

    pub fn count(self) -> usize {
        self.found
            .read()
            .as_ref()
            .map_or(0, |found| found.listing.hits.len() + found.instructions.hits.len())
    }

    /// The row of the entry that is open.
    pub fn open_row(self) -> Option<usize> {
        let (found, index, intrinsic) =
            (self.found.read(), self.index.read(), open_index(self.page));
        let Found { listing, instructions, .. } = found.as_ref()?;
        let instruction = index.as_ref().and_then(|all| all.instruction_of(&self.page.name.read()));
        self.rows.read().iter().position(|row| match *row {
            ListRow::Intrinsic(row) => Some(listing.hits[row.hit].index) == intrinsic,
            ListRow::Instruction(hit) => Some(&*instructions.hits[hit].instruction) == instruction,
        })
    }

    /// Shows or hides the variants that a row stands for. False if it stands for none.
    pub fn flip_fold(self, row: usize) -> bool {
        let row = self.rows.read_untracked().get(row).copied();
        let Some(ListRow::Intrinsic(Row { fold: Some(fold), .. })) = row else {
            return false;
        };
        let mut unfolded = self.unfolded.write();
        if unfolded.extract_if(.., |family| *family == fold.family).count() == 0 {
            unfolded.push(fold.family);
        }
        true
    }

    pub fn open_result(self, row: usize) {
        let Some(listed) = self.rows.read_untracked().get(row).copied() else { return };
        self.active.set(row);
        match listed {
            ListRow::Intrinsic(Row { hit, .. }) => {
                let hit =
                    self.found.read_untracked().as_ref().map(|all| all.listing.hits[hit].clone());
                hit.into_iter().for_each(|hit| self.open_intrinsic(&hit));
            }
            ListRow::Instruction(hit) => self.open_instruction(hit),
        }
    }

    /// By its position among the instructions that were found.
    pub fn open_instruction(self, hit: usize) {
        let found = |all: &Option<Found>| all.as_ref()?.instructions.hits.get(hit).cloned();
        let Some(InstructionHit { opcode, args, .. }) = self.found.with_untracked(found) else {
            return;
        };
        self.open.set(false);
        self.page.pick(|link| {
            link.set_name(&as_entry(&opcode));
            link.args = args;
        });
        dom::scroll_to_top();
    }

    fn open_intrinsic(self, hit: &Hit) {
        let (release, target) =
            (&self.page.loaded.get_untracked().release, self.page.target.get_untracked());
        let name = release.intrinsics[hit.index].name();
        self.open.set(false);
        self.page.pick(|link| {
            link.set_name(name);
            if !hit.operands.is_empty() {
                hit.operands
                    .iter()
                    .for_each(|(operand, value)| link.set_arg(operand, Some(value.clone())));
                link.set_sibling(release, target, name);
            }
        });
        dom::scroll_to_top();
    }
}
