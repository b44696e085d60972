//! A launch that is being made for one kernel, a parameter at a time.

use super::uses::MapUse;
use crate::{
    Argument, Buffer, Element, Fill, Launch,
    properties::Demands,
    slot::Slot,
    tensor_map::{Mode, Swizzle, TensorMap},
};

/// The side of a new tensor, whose square is the count of every new buffer.
const SIDE: u64 = 32;
const BOX_ROWS: u64 = 8;

pub struct Start<'l> {
    pub symbol: String,
    pub launch: Launch,
    old: &'l Launch,
    parameters: Vec<String>,
}

impl<'l> Start<'l> {
    /// With the shapes of `old`, as far as the kernel allows them, and no argument yet.
    pub fn new(old: &'l Launch, symbol: &str, own: Demands) -> Self {
        let allowed = old
            .block
            .filter(|block| own.largest_block.is_none_or(|most| most.count() >= block.count()));
        let mut launch = Launch {
            block: own.block.or(allowed).or(own.largest_block),
            cluster: own.cluster.or(old.cluster),
            args: Vec::new(),
            ..old.clone()
        };
        for (blocks, side) in launch.grid.0.iter_mut().zip(own.cluster.map_or([1; 3], |it| it.0)) {
            *blocks = blocks.checked_next_multiple_of(side).unwrap_or(side);
        }
        Self { symbol: symbol.into(), launch, old, parameters: Vec::new() }
    }

    /// Gives the next parameter its old argument if that fits, and else a `new` one.
    pub fn pass(&mut self, text: String, slot: &Slot, new: impl FnOnce(&mut Self) -> Argument) {
        let old = self.old.args.get(self.parameters.len()).filter(|old| slot.takes(old));
        let argument = old.cloned().unwrap_or_else(|| new(self));
        self.launch.args.push(argument);
        self.parameters.push(text);
    }

    fn add_buffer(&mut self, name: &str) -> String {
        let fill = Fill::Ramp { start: 0.into(), step: 1.into() };
        let new = Buffer::new(Element::U32, SIDE * SIDE, fill);
        self.launch.buffers.entry(name.into()).or_insert(new);
        name.into()
    }

    pub fn pointer(&mut self, buffer: &str) -> Argument {
        Argument::Buffer { name: self.add_buffer(buffer), offset: 0 }
    }

    pub fn tensor_map(
        &mut self,
        buffer: &str,
        MapUse { rank, mode, is_gathered }: MapUse,
    ) -> Argument {
        let (mut dims, mut box_dims) = match rank {
            1 => (vec![SIDE * SIDE], vec![SIDE * BOX_ROWS]),
            _ => (vec![SIDE; 2], vec![SIDE, if is_gathered { 1 } else { BOX_ROWS }]),
        };
        dims.resize(rank, 1);
        box_dims.resize(rank, 1);
        let buffer = Some(self.add_buffer(buffer));
        let tensor = TensorMap { buffer, dims, mode, ..TensorMap::default() };
        let corner = vec![0; mode.corners(rank)];
        Argument::TensorMap(Box::new(match mode {
            Mode::Tile => TensorMap { box_dims, ..tensor },
            _ => TensorMap {
                lower: corner.clone(),
                upper: corner,
                channels: SIDE,
                pixels: BOX_ROWS,
                swizzle: if mode.is_wide() { Swizzle::B128 } else { Swizzle::None },
                ..tensor
            },
        }))
    }

    /// The parameters' texts, and the launch without the buffers that it does not pass.
    pub fn finish(self) -> (Vec<String>, Launch) {
        let Self { mut launch, parameters, .. } = self;
        let passed = launch.leaves().filter_map(|leaf| Some(leaf.argument.target()?.0.to_owned()));
        let passed: Vec<_> = passed.collect();
        launch.buffers.retain(|name, _| passed.contains(name));
        (parameters, launch)
    }
}

/// The type of a new integer.
pub fn integer(bytes: u64) -> Option<Element> {
    match bytes {
        1 => Some(Element::U8),
        2 => Some(Element::I16),
        4 => Some(Element::I32),
        8 => Some(Element::I64),
        _ => None,
    }
}
