//! A kernel as the machine runs it: flat operations on 64-bit registers, and the memory it starts with.

use crate::{
    address::Space,
    machine::{Lanes, Machine, ThreadId},
    stop::{Result, Stop},
};
use ptx_explorer_launch::{Element, Outcome, RunDiagnostic, Shape};

/// An index into a frame. Constants are registers too, and a value is zero-extended in its own.
pub type Reg = usize;
/// An index into [`Program::ops`].
pub type Pc = usize;

pub type Pure = Box<dyn Fn(&mut [u64])>;
pub type Effect = Box<dyn Fn(&mut Machine<'_>, ThreadId) -> Result>;
pub type Together = Box<dyn Fn(&mut Machine<'_>, &Lanes<'_>) -> Result>;

/// The registers of `to = a op b`.
#[derive(Debug, Clone, Copy)]
pub struct Binary {
    pub to: Reg,
    pub a: Reg,
    pub b: Reg,
    /// Of the width of the operands.
    pub mask: u64,
}

/// A load or a store of one scalar.
#[derive(Debug, Clone, Copy)]
pub struct Transfer {
    pub value: Reg,
    pub pointer: Reg,
    pub space: Space,
    pub size: u8,
    pub alignment: u8,
}

/// What is common enough to deserve it has a variant; the rest is a closure.
pub enum Op {
    Move {
        to: Reg,
        from: Reg,
    },
    Add(Binary),
    Sub(Binary),
    Mul(Binary),
    And(Binary),
    Or(Binary),
    Xor(Binary),
    Shl(Binary),
    Shr(Binary),
    /// `mask` is what the operands are XORed with first, which makes a signed order unsigned.
    Less(Binary),
    LessOrEqual(Binary),
    Equal(Binary),
    NotEqual(Binary),
    /// `to = a + sign_extended(b) * scale`, where `b` has `64 - unused` bits.
    Index {
        three: Binary,
        scale: u64,
        unused: u32,
    },
    Select {
        to: Reg,
        condition: Reg,
        yes: Reg,
        no: Reg,
    },
    Jump(Pc),
    Branch {
        condition: Reg,
        yes: Pc,
        no: Pc,
    },
    Load(Transfer),
    Store(Transfer),
    Pure(Pure),
    Effect(Effect),
    Collective(Box<Collective>),
    Stop(Stop),
}

/// Which threads an instruction waits for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The lanes of a member mask.
    Mask(Reg),
    /// Every lane of the warp that has not exited.
    Warp,
    /// As `Warp`, and all give the same value for this register.
    WarpOn(Reg),
    Warpgroup,
    /// Those that come to it together.
    Converged,
}

/// An instruction that several threads execute as one.
pub struct Collective {
    /// Threads meet if this is the same, even at different places.
    pub opcode: String,
    pub reach: Reach,
    /// It is undefined for the lanes of a warp to meet at different places.
    pub is_aligned: bool,
    pub inputs: Vec<Reg>,
    pub outputs: Vec<Reg>,
    pub run: Together,
}

/// The IR instruction that an operation belongs to.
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
    pub parameters: Vec<Reg>,
    /// The registers that can change which way a thread goes.
    pub steering: Vec<Reg>,
    /// The addresses and sizes of the variables on its stack that cannot.
    pub idle: Vec<(Reg, usize)>,
    pub values: Vec<Named>,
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
    /// The kernel is first.
    pub routines: Vec<Routine>,
    pub objects: Vec<Object>,
    /// Ascending.
    pub shared: Vec<Variable>,
    pub grid: Shape,
    pub block: Shape,
    pub cluster: Option<Shape>,
    pub dynamic_shared: u32,
    /// Of each thread, where ptxas can tell that from the kernel's attributes.
    pub registers_at_entry: Option<u32>,
    /// The parameters and variables that could hold a tensor map, but for their alignment.
    pub loosely_aligned: Vec<LooselyAligned>,
}

impl Program {
    pub fn unsupported(&self) -> Vec<RunDiagnostic> {
        let unknown = |(op, site): (&Op, &Site)| match op {
            Op::Stop(Stop(cause)) if cause.outcome == Outcome::Unsupported => Some(RunDiagnostic {
                line: Some(site.line),
                column: Some(site.column),
                ..cause.finding.clone()
            }),
            _ => None,
        };
        self.ops.iter().zip(&self.sites).filter_map(unknown).collect()
    }

    /// The last variable that starts at or before a shared address.
    pub fn variable_before(&self, offset: usize) -> Option<&Variable> {
        self.shared.iter().rfind(|variable| variable.start <= offset)
    }

    /// `@tile`, `@tile+64` or `@full[1]`.
    pub fn shared_name(&self, offset: usize) -> String {
        match self.variable_before(offset).map(|variable| (variable, offset - variable.start)) {
            Some((Variable { name, of_words: true, size: 16.., .. }, at)) if at % 8 == 0 => {
                format!("{name}[{}]", at / 8)
            }
            Some((variable, 0)) => variable.name.clone(),
            Some((variable, at)) => format!("{}+{at}", variable.name),
            None => format!("shared address {offset}"),
        }
    }
}
