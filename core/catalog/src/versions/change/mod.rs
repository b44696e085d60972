//! What differs in one intrinsic between two releases. Only meaning counts: not how a release spells
//! an attribute, nor a target that one of the two does not know.

mod attributes;
mod immediates;
mod lowering;
mod ptx;
mod signature;
mod variants;

use crate::answer::{Pick, operand_docs};
use fixedbitset::FixedBitSet;
use ptx_explorer_measured::{Cell, Cells, Intrinsic, Release, SmSupport, Targets};
use ptx_explorer_ptx::Sm;
use ptx_explorer_written::OperandDoc;
use serde::Serialize;
use std::{cell::RefCell, collections::HashMap, rc::Rc};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Operand,
    AddressSpace,
    VectorType,
    Type,
    Immediate,
    Ignored,
    Target,
    Ptxas,
    Ptx,
    Attribute,
}

impl Kind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Operand => "operand",
            Self::AddressSpace => "address space",
            Self::VectorType => "vector type",
            Self::Type => "type",
            Self::Immediate => "immediate",
            Self::Ignored => "spelling",
            Self::Target => "target",
            Self::Ptxas => "ptxas",
            Self::Ptx => "PTX",
            Self::Attribute => "attribute",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    pub kind: Kind,
    /// A caller that worked may not work now, if auto-upgrade does not save it.
    pub breaks: bool,
    /// The same for every intrinsic that changed in the same way.
    pub summary: String,
    /// The operand or the variant in which it shows, where the summary does not say.
    pub example: Option<String>,
    /// PTX for the kinds that have it, and otherwise one line or none.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// What shows the example in Explore.
    #[serde(skip)]
    pub showing: Option<(Sm, Pick)>,
}

impl Change {
    fn new(kind: Kind, breaks: bool, summary: String) -> Self {
        Self {
            kind,
            breaks,
            summary,
            example: None,
            before: Vec::new(),
            after: Vec::new(),
            showing: None,
        }
    }

    pub fn has_ptx(&self) -> bool {
        matches!(self.kind, Kind::Ptx | Kind::Ptxas | Kind::Ignored)
    }
}

/// An intrinsic in one of the two releases.
struct InRelease<'a> {
    release: &'a Release,
    intrinsic: &'a Intrinsic,
    docs: Vec<OperandDoc>,
}

impl InRelease<'_> {
    fn operand(&self, position: usize) -> &str {
        self.docs.get(position).map_or("operand", |doc| &doc.name)
    }
}

pub struct Comparison<'a> {
    old: &'a Release,
    new: &'a Release,
    /// What both take.
    targets: Targets,
    cells: Vec<Cell>,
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

    fn mask(&self, set: &'a Cells) -> Rc<FixedBitSet> {
        let bits = || {
            let mut mask = FixedBitSet::with_capacity(self.cells.len());
            mask.extend((0..self.cells.len()).filter(|&at| set.contains(self.cells[at])));
            Rc::new(mask)
        };
        self.masks.borrow_mut().entry(set).or_insert_with(bits).clone()
    }

    /// Those that break a caller come first. There are none unless both releases have the name.
    pub fn changes(&self, name: &str) -> Vec<Change> {
        let (Some(old), Some(new)) = (self.old.intrinsic(name), self.new.intrinsic(name)) else {
            return Vec::new();
        };
        if old == new {
            return Vec::new();
        }
        let side = |release, intrinsic: &'a Intrinsic| InRelease {
            release,
            intrinsic,
            docs: operand_docs(&intrinsic.signature),
        };
        let (old, new) = (side(self.old, old), side(self.new, new));
        let mut changes = signature::changes(&old, &new);
        changes.extend(immediates::changes(&old, &new));
        changes.extend(self.lowering_changes(&old, &new));
        changes.extend(attributes::changes(&old, &new));
        changes.sort_by_key(|change| (!change.breaks, change.kind));
        changes
    }
}
