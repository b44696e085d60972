//! One call on one target. The other files here each add a part of its answer.

use super::{Pick, selection::Selection};
use crate::{
    call::{Argument, BadType, Call, GUARDS},
    overlays::overlays,
    target::Target,
};
use ptx_explorer_measured::{Intrinsic, Release, Slot, Template};
use ptx_explorer_written::{self as written, Lack};

/// A pick, applied to an intrinsic on a target.
pub struct Question<'a> {
    pub(super) release: &'a Release,
    pub(super) intrinsic: &'a Intrinsic,
    pub(super) target: Target,
    pub(super) selection: Selection<'a>,
}

impl<'a> Question<'a> {
    pub fn new(
        release: &'a Release,
        intrinsic: &'a Intrinsic,
        target: Target,
        pick: &Pick,
    ) -> Result<Self, BadType> {
        let mut selection = Selection::new(release, intrinsic, target, pick)?;
        if overlays(release, &intrinsic.signature).any(|one| one.lacks == Lack::Convergent) {
            selection.call.attributes = &GUARDS;
        }
        Ok(Self { release, intrinsic, target, selection })
    }

    pub fn call(&self) -> &Call<'a> {
        &self.selection.call
    }

    pub fn operand_names(&self) -> impl Iterator<Item = &str> {
        self.selection.docs.iter().map(|doc| doc.name.as_str())
    }

    pub fn operand_docs(&self) -> &[written::OperandDoc] {
        &self.selection.docs
    }

    /// The same pick with nothing left to a default, by operand name and without what was ignored:
    /// what a link should hold.
    pub fn explicit_pick(&self) -> Pick {
        let selection = &self.selection;
        let value = |(position, doc): (usize, &written::OperandDoc)| {
            Some((doc.name.clone(), selection.value_text(position)?))
        };
        Pick {
            args: selection.docs.iter().enumerate().filter_map(value).collect(),
            overloads: selection.call.overloads.iter().map(|ty| ty.mangled()).collect(),
            short_ptr: selection.short_ptr,
        }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.constant_operands().next().is_none()
    }

    /// The ordinary operands that were given a constant.
    pub(super) fn constant_operands(&self) -> impl Iterator<Item = usize> {
        let operands = &self.call().operands;
        (0..operands.len()).filter(|position| {
            matches!(operands[*position].1, Argument::Constant(_))
                && !self.intrinsic.is_immediate(*position)
        })
    }

    pub(super) fn slot_text(&self, slot: Slot) -> String {
        let docs = &self.selection.docs;
        let Slot::Hole { position } = slot else {
            let name = |at: usize| Some(docs.get(at).map_or("operand", |doc| &doc.name));
            return slot.named(name).unwrap_or_else(|| slot.to_string());
        };
        let value = self.selection.immediate(position);
        let hole = self.intrinsic.lowering.hole(position);
        hole.map_or_else(|| value.to_string(), |hole| hole.spelling.spell(value))
    }

    pub(super) fn print(&self, template: &Template) -> Vec<String> {
        template.filled(|slot| Some(self.slot_text(slot))).into()
    }
}
