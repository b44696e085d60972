//! The operations. Each is a value that names the registers that it reads and writes.

use super::{action::Action, together::Together};
use crate::{
    address::Space,
    lanes::{Lanes, Row},
    order::Order,
    stop::Stop,
};

/// An index into a frame. Constants are registers too, and a value is zero-extended in its own.
pub type Reg = usize;
/// An index into [`Program::ops`](super::Program).
pub type Pc = usize;

pub enum Op {
    Move {
        to: Reg,
        from: Reg,
    },
    /// Gathers the bits of a value that is split or joined.
    Pack {
        to: Reg,
        parts: Vec<Bits>,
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
    /// Makes another kind of address of a pointer.
    Cast {
        to: Reg,
        from: Reg,
        cast: Cast,
    },
    /// All other arithmetic.
    Compute(Box<Formula>),
    Jump(Pc),
    Branch {
        condition: Reg,
        yes: Pc,
        no: Pc,
    },
    Transfer(Box<Transfer>),
    Effect(Box<Effect>),
    Collective(Box<Collective>),
    Stop(Stop),
}

/// The registers of `to = a op b`.
#[derive(Debug, Clone, Copy)]
pub struct Binary {
    pub to: Reg,
    pub a: Reg,
    pub b: Reg,
    /// Of the width of the operands.
    pub mask: u64,
}

/// `(from >> right & mask) << left`
#[derive(Debug, Clone, Copy)]
pub struct Bits {
    pub from: Reg,
    pub right: u32,
    pub mask: u64,
    pub left: u32,
}

#[derive(Debug, Clone, Copy)]
pub enum Cast {
    /// See [`Space::accessed`].
    Accessed(Space),
    ToGeneric(Space),
    FromGeneric(Space),
}

/// Computes in some lanes of a frame.
pub type Function = Box<dyn Fn(&mut [Row], Lanes) + Send + Sync>;

/// A register as a function of others, and of nothing else.
pub struct Formula {
    pub to: Reg,
    pub from: Vec<Reg>,
    pub function: Function,
}

/// A load or a store.
pub struct Transfer {
    pub loads: bool,
    pub pointer: Reg,
    pub space: Space,
    /// Ascending. Each is volatile or atomic by itself.
    pub parts: Vec<Part>,
    pub alignment: usize,
    pub semantics: Semantics,
}

/// A register, and its bytes in what is loaded or stored.
#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub register: Reg,
    pub offset: usize,
    pub size: usize,
}

/// How a load or a store takes part in the memory model.
#[derive(Debug, Clone, Copy)]
pub enum Semantics {
    Weak,
    /// As that, of a part of a matrix whose rows lie plainly.
    WmmaLoad,
    /// Through the cache for memory that the kernel does not write.
    ReadOnly,
    Volatile,
    /// A volatile load whose value decides when a loop ends.
    Polling,
    Atomic(Order),
}

/// What each thread does to the machine by itself.
pub struct Effect {
    pub action: Action,
    pub inputs: Vec<Reg>,
    pub outputs: Vec<Reg>,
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
    pub action: Together,
    pub inputs: Vec<Reg>,
    pub outputs: Vec<Reg>,
}

impl Cast {
    #[inline]
    pub fn apply(self, pointer: u64) -> u64 {
        match self {
            Self::Accessed(space) => space.accessed(pointer),
            Self::ToGeneric(space) => space.to_generic(pointer),
            Self::FromGeneric(space) => space.narrow(pointer),
        }
    }
}

impl Transfer {
    /// From its first byte through its last.
    pub fn size(&self) -> usize {
        self.parts.last().map_or(0, |last| last.offset + last.size)
    }

    fn registers(&self) -> impl Iterator<Item = Reg> {
        self.parts.iter().map(|part| part.register)
    }
}

impl Collective {
    pub fn meets(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.opcode == other.opcode && self.inputs.len() == other.inputs.len()
    }
}

/// Matches every operation that is a [`Binary`].
macro_rules! binary {
    ($it:pat) => {
        Op::Add($it)
            | Op::Sub($it)
            | Op::Mul($it)
            | Op::And($it)
            | Op::Or($it)
            | Op::Xor($it)
            | Op::Shl($it)
            | Op::Shr($it)
            | Op::Less($it)
            | Op::LessOrEqual($it)
            | Op::Equal($it)
            | Op::NotEqual($it)
            | Op::Index { three: $it, .. }
    };
}

impl Op {
    /// Visits every register that it reads.
    pub fn reads(&self, mut visit: impl FnMut(Reg)) {
        match self {
            Self::Move { from, .. } | Self::Cast { from, .. } => visit(*from),
            Self::Pack { parts, .. } => parts.iter().for_each(|part| visit(part.from)),
            binary!(Binary { a, b, .. }) => [*a, *b].into_iter().for_each(visit),
            Self::Select { condition, yes, no, .. } => {
                [*condition, *yes, *no].into_iter().for_each(visit)
            }
            Self::Compute(formula) => formula.from.iter().copied().for_each(visit),
            Self::Branch { condition, .. } => visit(*condition),
            Self::Transfer(it) => {
                visit(it.pointer);
                it.registers().filter(|_| !it.loads).for_each(visit);
            }
            Self::Effect(it) => it.inputs.iter().copied().for_each(visit),
            Self::Collective(it) => {
                if let Reach::Mask(members) = it.reach {
                    visit(members);
                }
                it.inputs.iter().copied().for_each(visit);
            }
            Self::Jump(_) | Self::Stop(_) => {}
        }
    }

    /// Visits every register that it writes.
    pub fn writes(&self, mut visit: impl FnMut(Reg)) {
        match self {
            Self::Move { to, .. }
            | Self::Pack { to, .. }
            | Self::Select { to, .. }
            | Self::Cast { to, .. }
            | binary!(Binary { to, .. }) => visit(*to),
            Self::Compute(formula) => visit(formula.to),
            Self::Transfer(it) => it.registers().filter(|_| it.loads).for_each(visit),
            Self::Effect(it) => it.outputs.iter().copied().for_each(visit),
            Self::Collective(it) => it.outputs.iter().copied().for_each(visit),
            Self::Jump(_) | Self::Branch { .. } | Self::Stop(_) => {}
        }
    }

    pub fn action(&self) -> Option<&Action> {
        match self {
            Self::Effect(effect) => Some(&effect.action),
            _ => None,
        }
    }

    /// Whether it only makes registers of registers.
    pub fn is_pure(&self) -> bool {
        use Op::*;
        !matches!(self, Jump(_) | Branch { .. } | Transfer(_) | Effect(_) | Collective(_) | Stop(_))
    }

    /// Where a thread can go next in its routine, from this one at `pc`.
    pub fn successors(&self, pc: Pc) -> impl Iterator<Item = Pc> + use<> {
        let (first, second) = match *self {
            Self::Jump(target) => (Some(target), None),
            Self::Branch { yes, no, .. } => (Some(yes), Some(no)),
            Self::Stop(_) => (None, None),
            _ if matches!(self.action(), Some(Action::Return | Action::Exit)) => (None, None),
            _ => (Some(pc + 1), None),
        };
        first.into_iter().chain(second)
    }
}
