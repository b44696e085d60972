//! What a kernel does with its parameters, read from its text.
//!
//! IR and PTX both become a `graph` of how values flow. `origins` follows the parameters through it
//! to the accesses, and `types` follows what is accessed to the instructions that name a type. The
//! order of instructions hardly counts, and a function is the same for all its callers. So an
//! answer can be wrong, and is a guess wherever the launch shows it.

mod graph;
mod intrinsics;
mod ir;
mod origins;
mod ptx;
mod types;

pub use graph::{Field, MapUse, Traits};

use crate::Element;
use graph::Graph;
use origins::{Access, Origins};
use std::collections::BTreeMap;
use types::Types;

/// What a kernel does with some bytes of a parameter.
#[derive(Debug, Clone)]
pub enum Use {
    Number(NumberUse),
    Address(MemoryUse),
    TensorMap(MapUse, MemoryUse),
    /// It is the address of a tensor map that the kernel does not make itself.
    MapAddress(MapUse, MemoryUse),
}

#[derive(Debug, Clone, Default)]
pub struct NumberUse {
    pub bytes: u64,
    /// The type, if it is used as a float.
    pub float: Option<Element>,
    pub is_compared: bool,
    /// The pointers to which something is added that depends on it.
    pub moves: Vec<Field>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct MemoryUse {
    /// `None` if no instruction tells.
    pub element: Option<Element>,
    /// Only instructions on the far side of shared memory or another buffer tell the type.
    pub is_indirect: bool,
    /// No element is wider.
    pub widest: Option<u64>,
    pub is_read: bool,
    pub is_written: bool,
}

pub struct Flow {
    pub uses: BTreeMap<Field, Use>,
    pub traits: Traits,
}

impl Flow {
    /// `pointers` are the parameters that are known to be such.
    pub fn of_ptx<'a>(
        module: &ptx_explorer_ptx::Module<'a>,
        kernel: &ptx_explorer_ptx::Function<'a>,
        pointers: &[usize],
    ) -> Self {
        Self::of(ptx::graph(module, kernel), pointers)
    }

    pub fn of_ir<'a>(
        module: &llvm_ir_parser::tree::Module<'a>,
        kernel: &llvm_ir_parser::tree::Function<'a>,
        pointers: &[usize],
    ) -> Self {
        Self::of(ir::graph(module, kernel), pointers)
    }

    fn of(mut graph: Graph, pointers: &[usize]) -> Self {
        let origins = Origins::of(&mut graph, pointers);
        let types = Types::new(&graph, &origins);
        let memory = |access: &Access| {
            let (element, is_indirect) = types.of_memory(access);
            let Access { widest, is_read, is_written, .. } = *access;
            MemoryUse { element, is_indirect, widest, is_read, is_written }
        };
        let mut uses = BTreeMap::new();
        for (&field, value) in &origins.values {
            let moved = origins.accesses.iter().filter(|(_, it)| it.depends_on & value.bit != 0);
            let number = NumberUse {
                bytes: value.bytes,
                float: types.of_number(value.node, value.bytes),
                is_compared: origins.compared & value.bit != 0,
                moves: moved.map(|(&pointer, _)| pointer).collect(),
            };
            uses.insert(field, Use::Number(number));
        }
        for &field in &origins.pointers {
            uses.insert(field, Use::Address(MemoryUse::default()));
        }
        for (&field, access) in &origins.accesses {
            let how = match access.map {
                Some(needs) if access.is_by_value => Use::TensorMap(needs, memory(access)),
                Some(needs) if !access.makes_map => Use::MapAddress(needs, memory(access)),
                Some(_) => {
                    Use::Address(MemoryUse { element: Some(Element::U8), ..Default::default() })
                }
                None => Use::Address(memory(access)),
            };
            uses.insert(field, how);
        }
        Self { uses, traits: graph.traits }
    }
}
