//! The two releases that are compared, and the targets that both have.

use fixedbitset::FixedBitSet;
use ptx_explorer_measured::{Cell, Cells, Intrinsic, Release, SmSupport, Targets};
use ptx_explorer_written::OperandDoc;
use std::{cell::RefCell, collections::HashMap, rc::Rc};

/// An intrinsic in one of the two releases.
pub(super) struct InRelease<'a> {
    pub(super) release: &'a Release,
    pub(super) intrinsic: &'a Intrinsic,
    pub(super) docs: Vec<OperandDoc>,
}

impl InRelease<'_> {
    pub(super) fn operand(&self, position: usize) -> &str {
        self.docs.get(position).map_or("operand", |doc| &doc.name)
    }
}

pub struct Comparison<'a> {
    pub(super) old: &'a Release,
    pub(super) new: &'a Release,
    /// What both take.
    pub(super) targets: Targets,
    pub(super) cells: Vec<Cell>,
    /// Sets of targets as bits for `cells`.
    masks: RefCell<HashMap<&'a Cells, Rc<FixedBitSet>>>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Release, new: &'a Release) -> Self {
        let common = |support: &SmSupport| {
            let other = old.targets.sm(support.sm)?;
            let takes: Vec<_> =
                support.takes.iter().copied().filter(|ptx| other.takes.contains(ptx)).collect();
            (!takes.is_empty()).then(|| SmSupport { takes, ..support.clone() })
        };
        let targets = Targets {
            sms: new.targets.sms.iter().filter_map(common).collect(),
            ..Targets::default()
        };
        Self { old, new, cells: targets.cells().collect(), targets, masks: RefCell::default() }
    }

    pub(super) fn mask(&self, set: &'a Cells) -> Rc<FixedBitSet> {
        let bits = || {
            let mut mask = FixedBitSet::with_capacity(self.cells.len());
            mask.extend((0..self.cells.len()).filter(|&at| set.contains(self.cells[at])));
            Rc::new(mask)
        };
        self.masks.borrow_mut().entry(set).or_insert_with(bits).clone()
    }
}
