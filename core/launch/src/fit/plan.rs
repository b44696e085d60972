//! A launch in the making, which knows what in it is a guess.

use super::{
    choice::Choice,
    flow::{Field, Traits},
    memory::{Integers, Memory},
    tensor::Tensor,
};
use crate::{Argument, Buffer, Element, Number, Shape, slot::Slot};
use indexmap::IndexMap;
use std::rc::Rc;

#[derive(Debug, Clone)]
pub struct Plan {
    /// As a launch spells it.
    pub kernel: String,
    pub grid: Choice<Shape>,
    pub block: Choice<Shape>,
    pub cluster: Choice<Option<Shape>>,
    pub shared_bytes: Choice<u32>,
    /// In the order of their places in the parameters.
    pub inputs: Vec<Input>,
    pub traits: Traits,
    pub most_threads: Option<u64>,
    pub is_from_triton: bool,
    /// What every size is, where no array tells.
    pub size: u64,
    /// Whether the last of an array's several strides is taken to be 1. Triton drops such a one.
    pub has_unit_strides: bool,
    pub integers: Integers,
    /// Each parameter, and whether it is made of members.
    pub(super) slots: Rc<[(Slot, bool)]>,
    /// The buffers and the guesses of the arguments that were kept from another launch.
    pub(super) kept: Rc<(IndexMap<String, Buffer>, IndexMap<String, String>)>,
}

/// A parameter, or a member of one.
#[derive(Debug, Clone)]
pub struct Input {
    pub(super) field: Field,
    /// No other input has it.
    pub name: String,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub enum Value {
    /// Nothing changes it.
    Fixed(Argument),
    Number(Scalar),
    Pointer(Memory),
    Map(Memory, Box<Tensor>),
    /// What Triton passes after a map: a side or a stride of that input, counted from the outermost.
    Side {
        map: usize,
        axis: usize,
    },
    Stride {
        map: usize,
        axis: usize,
    },
    /// A buffer with so many bytes for each block.
    Scratch(u64),
}

#[derive(Debug, Clone)]
pub struct Scalar {
    pub element: Element,
    pub number: Choice<Number>,
    pub role: Role,
    /// The pointers to which something is added that depends on it.
    pub(super) moves: Vec<Field>,
}

/// What a number seems to be for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Size,
    Stride,
    /// How often a loop goes round.
    Rounds,
    Other,
}

impl Input {
    pub fn memory(&self) -> Option<&Memory> {
        match &self.value {
            Value::Pointer(memory) | Value::Map(memory, _) => Some(memory),
            _ => None,
        }
    }

    pub fn memory_mut(&mut self) -> Option<&mut Memory> {
        match &mut self.value {
            Value::Pointer(memory) | Value::Map(memory, _) => Some(memory),
            _ => None,
        }
    }

    /// The buffer that the user gave for it.
    pub fn array(&self) -> Option<&Buffer> {
        self.memory()?.given.as_deref()
    }
}

impl Plan {
    pub fn has_arrays(&self) -> bool {
        self.inputs.iter().any(|input| input.array().is_some())
    }

    /// The blocks that it may have, the likeliest first.
    pub fn blocks(&self) -> Vec<Shape> {
        let Traits { thread_axes, uses_warpgroups, .. } = self.traits;
        let sides: &[&[u32]] = match thread_axes {
            // Libraries read all three to number the threads of a flat block.
            [_, _, true] => &[&[256], &[128], &[64], &[32], &[512], &[8, 8, 4], &[4, 4, 4]],
            [_, true, _] => {
                &[&[16, 16], &[32, 32], &[32, 8], &[32, 4], &[8, 8], &[128, 2], &[32, 2]]
            }
            _ if uses_warpgroups => {
                &[&[128], &[256], &[384], &[192], &[160], &[512], &[288], &[32]]
            }
            [true, ..] => {
                &[&[256], &[128], &[64], &[32], &[512], &[1024], &[96], &[160], &[192], &[384]]
            }
            _ => &[&[32], &[1]],
        };
        let is_flat = !thread_axes[1] || thread_axes[2];
        let bound = self.most_threads.filter(|_| is_flat).map(|most| [most.min(1024) as u32, 1, 1]);
        let all = sides.iter().filter_map(|sides| Shape::padded(sides));
        let all = all.filter(|block| self.most_threads.is_none_or(|most| block.count() <= most));
        let mut all: Vec<_> = bound.map(Shape).into_iter().chain(all).collect();
        all.sort_by_key(|block| Some(block.count()) != self.most_threads);
        all.dedup();
        all
    }

    /// The least grid.
    pub fn one_cluster(&self) -> Shape {
        self.cluster.value.unwrap_or(Shape::ONE)
    }
}
