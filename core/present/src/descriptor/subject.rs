//! What the designer is about.

use super::{
    instruction::Instruction,
    operand::{Element, Operand},
    tile::Tile,
};
use ptx_explorer_launch::tensor_map::TensorMap;
use ptx_explorer_layout::descriptor::{Descriptor, Reader};

pub const MOST_STEPS: u64 = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subject {
    pub operand: Operand,
    pub value: u64,
    pub map: TensorMap,
    /// The shared address of the box.
    pub lands_at: u64,
    /// The strip of the box at which the operand starts.
    pub first: u64,
    /// How many instructions have gone before this one along K.
    pub step: u64,
    pub instruction: Instruction,
}

pub fn hexadecimal(value: u64) -> String {
    format!("{value:#018x}")
}

impl Subject {
    /// Only `tcgen05.mma` has an instruction descriptor.
    pub fn has_instruction(&self) -> bool {
        self.operand.reader == Reader::Tcgen05
    }

    /// With the operand of this step along K in it.
    pub fn tile(&self, step: u64) -> Result<Tile, String> {
        let origin = Element { strip: self.first, k: step * self.operand.k };
        Tile::new(&self.map, self.lands_at, self.operand, origin)
    }

    /// For each step along K, where the box would land if the value were of that step.
    fn landings(&self) -> impl Iterator<Item = (u64, u64)> {
        let steps = self.tile(0).map_or(0, |tile| tile.steps().clamp(1, MOST_STEPS));
        (0..steps).filter_map(|step| {
            let start = Descriptor::decode(self.operand.reader, self.value).ok()?.start;
            let within = self.tile(step).ok()?.descriptor().start - self.lands_at;
            Some((step, start.checked_sub(within)?))
        })
    }

    /// The step at which the value starts, so that one from the middle of a loop is judged as that.
    pub(super) fn step_of_value(&self) -> Option<u64> {
        self.landings().find(|&(_, at)| at == self.lands_at).map(|(step, _)| step)
    }

    /// A step and an address of the box that would make the value's start right.
    pub(super) fn other_landing(&self) -> Option<(u64, u64)> {
        let period = self.map.swizzle.period();
        self.landings().find(|&(_, at)| at != self.lands_at && at.is_multiple_of(period))
    }
}
