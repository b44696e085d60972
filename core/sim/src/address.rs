//! State spaces, and the addresses in them.

use crate::bits::mask;

/// A generic address is a window, above bit 32, and a place in it.
pub mod window {
    pub const SHARED: u64 = 1;
    pub const LOCAL: u64 = 2;
    pub const CODE: u64 = 3;
    /// It holds nothing. An address comes there when an instruction for global memory is given it.
    pub const NOT_GLOBAL: u64 = 4;
    /// Shared memory as `.shared::cta` reaches it: only the thread's own block is there.
    pub const OWN_SHARED: u64 = 5;
    /// From here on, one for each of [`Program::objects`](crate::program::Program).
    pub const OBJECTS: u64 = 16;
    pub const CONSTANT: u64 = OBJECTS;
    pub const PARAMETER: u64 = OBJECTS + 1;
    /// From here on, one for each allocation on the heap.
    pub const HEAP: u64 = 1 << 24;
}

/// The address of a function that the module only declares, as in a table of virtual functions.
pub const UNDEFINED_FUNCTION: u64 = window::CODE << 32 | mask(32);

/// The number of the routine that a function's address stands for.
pub fn routine_at(address: u64) -> Option<usize> {
    (address >> 32 == window::CODE).then_some(address as u32 as usize)
}

/// Whether an object, by its number, is in global memory and not one of the two banks.
pub fn is_global(object: usize) -> bool {
    window::OBJECTS + object as u64 > window::PARAMETER
}

/// Where a state space starts in its window. As on the card, that is not at 0, so a generic address
/// that is cut to 32 bits is no address in the space.
pub const BASE: u64 = 1 << 30;
/// From this bit on a shared address has its block's rank, as on the card. Kernels for pairs of
/// blocks clear the bit to reach the first of the pair.
pub const RANK_SHIFT: u32 = 24;
/// The shared memory before a kernel's own. It exists for a module that asks where it is.
pub const RESERVED_SHARED: std::ops::Range<usize> = 128..1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Generic,
    Global,
    /// The shared memory of the thread's own block.
    Shared,
    /// That of every block in its cluster.
    Cluster,
    Constant,
    Local,
    Parameter,
}

/// How far into its state space, its buffer or its variable a generic address points.
#[inline]
pub fn offset_of(address: u64) -> usize {
    let base = if address >> 32 <= window::PARAMETER { BASE } else { 0 };
    (address.wrapping_sub(base) & mask(32)) as usize
}

/// The same place in the shared memory of the block with this rank. Any address but a shared one
/// stays as it is.
pub fn in_rank(address: u64, rank: usize) -> u64 {
    match address >> 32 {
        window::SHARED | window::OWN_SHARED => {
            let place = offset_of(address) as u64 & !(mask(4) << RANK_SHIFT);
            Space::Cluster.to_generic(place | (rank as u64) << RANK_SHIFT)
        }
        _ => address,
    }
}

impl Space {
    pub fn numbered(number: u32) -> Option<Self> {
        Some(match number {
            0 | 10..=13 => Self::Generic,
            1 => Self::Global,
            3 => Self::Shared,
            4 => Self::Constant,
            5 => Self::Local,
            7 => Self::Cluster,
            101 => Self::Parameter,
            _ => return None,
        })
    }

    /// `None` where its pointers are generic addresses already.
    #[inline]
    pub fn window(self) -> Option<u64> {
        match self {
            Self::Generic | Self::Global => None,
            Self::Shared | Self::Cluster => Some(window::SHARED),
            Self::Constant => Some(window::CONSTANT),
            Self::Local => Some(window::LOCAL),
            Self::Parameter => Some(window::PARAMETER),
        }
    }

    /// As `cvta` does it, which checks nothing.
    #[inline]
    pub fn to_generic(self, pointer: u64) -> u64 {
        self.window().map_or(pointer, |window| window << 32 | pointer.wrapping_add(BASE) & mask(32))
    }

    /// The generic address that an access in this space goes to.
    #[inline]
    pub fn accessed(self, pointer: u64) -> u64 {
        let place = pointer & mask(32);
        match self {
            Self::Global if matches!(pointer >> 32, window::SHARED | window::LOCAL) => {
                window::NOT_GLOBAL << 32 | place
            }
            Self::Shared => window::OWN_SHARED << 32 | place.wrapping_add(BASE) & mask(32),
            _ => self.to_generic(pointer),
        }
    }

    /// A pointer into another window becomes one that faults.
    pub fn narrow(self, address: u64) -> u64 {
        match self.window() {
            None => address,
            Some(window) if address >> 32 == window => offset_of(address) as u64,
            Some(_) => 0,
        }
    }

    /// As `isspacep` tells it, in the block whose shared memory starts at `own`.
    pub fn holds(self, address: u64, own: u64) -> bool {
        match self.window() {
            Some(window) if address >> 32 != window => false,
            Some(_) => self != Self::Shared || (offset_of(address) as u64 ^ own) >> RANK_SHIFT == 0,
            None => address >> 32 >= window::PARAMETER,
        }
    }
}
