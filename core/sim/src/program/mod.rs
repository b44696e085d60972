//! A kernel as the machine runs it: flat operations on 64-bit registers, and the memory it starts with.

mod action;
mod op;
mod special;
pub mod tcgen05;
mod together;

pub use action::*;
pub use op::{
    Binary, Bits, Cast, Collective, Effect, Formula, Op, Part, Pc, Reach, Reg, Semantics, Transfer,
};
pub use special::{Axes, Special};
pub use together::*;

use crate::{address::Space, architecture::Architecture, stop::Stop};
use ptx_explorer_launch::{Element, Outcome, Places, RunDiagnostic, Shape};
use ptx_explorer_source::{SourceMap, SourcePlace};

/// The instruction that an operation belongs to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Site {
    pub line: u32,
    pub column: u32,
}

impl From<(u32, u32)> for Site {
    fn from((line, column): (u32, u32)) -> Self {
        Self { line, column }
    }
}

/// A local value, for the debugger.
pub struct Named {
    pub name: String,
    pub line: u32,
    pub shown: Shown,
    pub registers: Vec<Reg>,
}

#[derive(Debug, Clone, Copy)]
pub enum Shown {
    Number(Element),
    Pointer(Space),
}

/// A function.
#[derive(Default)]
pub struct Routine {
    pub name: String,
    pub entry: Pc,
    /// What a new frame holds.
    pub frame: Vec<u64>,
    /// The registers in it to which a block adds its rank.
    pub shared_addresses: Vec<Reg>,
    pub parameters: Vec<Reg>,
    pub values: Vec<Named>,
    pub facts: Facts,
}

/// What the analyses know of a routine.
#[derive(Default)]
pub struct Facts {
    /// The registers that may be read before they are written. No other needs its first value.
    pub initialised: Vec<Reg>,
    /// The registers that can change which way a thread goes.
    pub steering: Vec<Reg>,
    /// The places on its stack that cannot.
    pub idle: Vec<Slot>,
}

/// Bytes of a variable on the stack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// Holds the variable's pointer.
    pub variable: Reg,
    pub offset: usize,
    pub size: usize,
}

/// A buffer, a global variable, or the constant or parameter bank.
pub struct Object {
    pub name: String,
    pub bytes: Vec<u8>,
    pub writable: bool,
    pub buffer: bool,
}

/// A variable in shared memory.
#[derive(Debug, Clone)]
pub struct Variable {
    pub name: String,
    pub start: usize,
    pub size: usize,
    /// Its elements are 8 bytes, so that a barrier in it can be named by an index.
    pub of_words: bool,
    /// The launch gives its size.
    pub is_dynamic: bool,
}

pub struct LooselyAligned {
    pub name: String,
    pub addresses: std::ops::Range<u64>,
    pub alignment: u64,
}

pub struct Program {
    pub ops: Vec<Op>,
    /// One for each operation.
    pub sites: Vec<Site>,
    /// From the lines of the sites to the author's.
    pub source: SourceMap,
    /// So many operations at the start are notes on the whole run, which have no place.
    pub opening_notes: usize,
    /// The kernel is first.
    pub routines: Vec<Routine>,
    pub objects: Vec<Object>,
    /// Ascending.
    pub shared: Vec<Variable>,
    pub grid: Shape,
    pub block: Shape,
    pub cluster: Option<Shape>,
    pub dynamic_shared: u32,
    pub architecture: Architecture,
    /// Of each thread, where ptxas can tell that from the kernel's attributes.
    pub registers_at_entry: Option<u32>,
    /// Whether a tensor core reads shared memory by descriptors anywhere in it.
    pub has_descriptors: bool,
    /// The parameters and variables that could hold a tensor map, but for their alignment.
    pub loosely_aligned: Vec<LooselyAligned>,
}

impl Program {
    /// That of the last operation before this one, in its function, that has any.
    pub fn place_before(&self, pc: Pc) -> Option<SourcePlace> {
        if self.source.is_empty() {
            return None;
        }
        let entry = self.routines.iter().map(|it| it.entry).filter(|&entry| entry <= pc).max();
        self.sites[entry.unwrap_or(0)..pc].iter().rev().find_map(|it| self.source.place(it.line))
    }

    pub fn unsupported(&self) -> Vec<RunDiagnostic> {
        let unknown = |(op, site): (&Op, &Site)| match op {
            Op::Stop(Stop(cause)) if cause.outcome == Outcome::Unsupported => Some(RunDiagnostic {
                line: Some(site.line),
                column: Some(site.column),
                detail: Places { source: self.source.place(site.line), ..Places::default() },
                ..cause.finding.clone()
            }),
            _ => None,
        };
        self.ops.iter().zip(&self.sites).filter_map(unknown).collect()
    }

    pub fn object_bytes(&self) -> usize {
        self.objects.iter().map(|object| object.bytes.len()).sum()
    }

    pub fn clusters(&self) -> u64 {
        self.grid.count() / self.cluster.map_or(1, Shape::count)
    }

    /// The last variable that starts at or before a shared address.
    pub fn variable_before(&self, offset: usize) -> Option<&Variable> {
        self.shared[..self.shared.partition_point(|variable| variable.start <= offset)].last()
    }
}
