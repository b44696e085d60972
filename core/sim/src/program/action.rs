//! What operations do beyond computing. A comment lists an action's inputs, and after `→` its
//! outputs. An address is a generic one.

use super::{special::Special, tcgen05};
use crate::{
    address::Space,
    bits::little_endian,
    float::{F32, Rounding, TF32},
    order::{Order, Scope},
    race::Operation,
    stored_map::Field,
    update::Update,
};
use ptx_explorer_launch::tensor_map::{GATHERED_ROWS, Mode};
pub use ptx_explorer_layout::shuffle::Shuffle;
use ptx_explorer_source::Code;

/// What one thread does.
pub enum Action {
    /// → value
    Read(Special),
    /// Made when a thread first comes here.
    Note {
        code: Code,
        message: String,
        help: &'static str,
    },
    /// function, arguments… → results…
    Call,
    /// results…
    Return,
    Exit,
    /// nanoseconds
    Sleep,
    Stack(Stack),
    Library(Library),
    /// to, from or a byte, size. The numbers are the alignments that the two addresses claim.
    MoveBytes {
        sets: bool,
        alignments: [usize; 2],
    },
    /// address, size. It is `st.bulk`.
    Clear,
    /// address, operands… → old values…
    Atomic(Atomic),
    Fence(Fence),
    ArriveAtCluster {
        releases: bool,
        is_aligned: bool,
    },
    WaitForCluster,
    /// pointer, rank → pointer
    MapToRank(Space),
    /// pointer → rank
    RankOf(Space),
    /// address, …
    Mbarrier(MbarrierAction, Order),
    Copy(Copy),
    Commit(Queue),
    /// how many groups may stay pending
    WaitForGroups {
        queue: Queue,
        reads_only: bool,
    },
    /// map, value
    ReplaceInMap {
        field: Field,
        entry: usize,
    },
    Tcgen05(tcgen05::ByThread),
    /// where the answer goes, mbarrier
    CancelCluster {
        multicasts: bool,
    },
}

/// Its pointers are into local memory.
#[derive(Debug, Clone, Copy)]
pub enum Stack {
    /// size → pointer
    Allocate { alignment: u64 },
    /// → pointer
    Save,
    /// pointer
    Restore,
}

/// The functions that the driver or the compiler supplies.
pub enum Library {
    /// format, arguments → count
    Print,
    /// message
    FailAssertion,
    /// size → address
    Allocate,
    /// address
    Free,
    /// name → value. Any name that is not here gives 0.
    Reflect(Vec<(String, u64)>),
}

#[derive(Debug, Clone, Copy)]
pub struct Atomic {
    pub kind: AtomicKind,
    /// Of one element, which is atomic by itself. One of 16 bytes takes two registers.
    pub size: usize,
    pub order: Order,
}

#[derive(Debug, Clone, Copy)]
pub enum AtomicKind {
    /// It has an operand for each element. With no outputs it is a `red`.
    Update(Update),
    /// The same, by a loop that computes with the function's own arithmetic.
    Loop(Update),
    /// Its operands are the expected value and the new one.
    CompareAndSwap,
}

#[derive(Debug, Clone, Copy)]
pub enum Fence {
    Memory(Order),
    /// With `.sync_restrict`.
    Restricted(Order, Space),
    Initialisations(Scope),
    /// Generic for all memory.
    AsyncProxy(Space),
    ReleaseMaps(Scope),
    /// map
    AcquireMap(Scope),
}

#[derive(Debug, Clone, Copy)]
pub enum MbarrierAction {
    /// count
    Init {
        layout: u8,
    },
    /// → whether it was initialised with this layout
    HasLayout(u8),
    Invalidate,
    /// bytes
    Transact {
        expects: bool,
    },
    /// count or bytes → state
    Arrive {
        expects: bool,
        drops: bool,
        must_not_complete: bool,
    },
    /// parity or state → whether the phase is over
    Test {
        by_parity: bool,
    },
    /// Once the thread's `cp.async`s so far have landed.
    ArriveAfterCopies {
        increments: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    Copy,
    Bulk,
    Wgmma,
}

#[derive(Debug, Clone, Copy)]
pub enum Combine {
    Overwrite,
    RoundToTf32,
    /// Takes the low six bits of each byte.
    PackSixBits,
    /// With the width of an element in bytes.
    Reduce(Update, usize),
}

impl Combine {
    /// Makes of the bytes that were read those that are written.
    pub fn convert(self, bytes: &mut Vec<u8>) {
        match self {
            Self::RoundToTf32 => {
                for word in bytes.chunks_exact_mut(4) {
                    let rounded = F32.convert(little_endian(word), TF32, Rounding::Nearest) << 13;
                    word.copy_from_slice(&rounded.to_le_bytes()[..4]);
                }
            }
            Self::PackSixBits => {
                let packed =
                    bytes.iter().rfold(0u128, |all, byte| all << 6 | u128::from(byte & 63));
                *bytes = packed.to_le_bytes()[..bytes.len() * 6 / 8].to_vec();
            }
            Self::Overwrite | Self::Reduce(..) => {}
        }
    }
}

/// An asynchronous copy. A *delivery* is an address in shared memory, an mbarrier, and for a
/// multicast a mask of ranks.
#[derive(Debug, Clone, Copy)]
pub enum Copy {
    /// to, from, the bytes to take from there
    Small { size: usize },
    /// from, size, delivery
    Bulk { operation: Operation, combine: Combine },
    /// from, size, delivery, and how many bytes at each end are left alone
    BulkTrimmed,
    /// from, size, to, and perhaps a mask of the bytes in every 16
    BulkStore { combine: Combine },
    /// from, size
    BulkPrefetch,
    /// to, mbarrier, values…
    Remote { width: usize, combine: Combine },
    /// the box, delivery. In a pair, the mbarrier may be in the other block.
    TensorLoad { shape: TensorBox, is_in_pair: bool },
    /// the box, from. It names the reduction, if it is one.
    TensorStore(TensorBox, Option<&'static str>),
    /// the box
    TensorPrefetch(TensorBox),
}

/// The inputs that pick a box: a map, the coordinates of a corner, and offsets.
#[derive(Debug, Clone, Copy)]
pub struct TensorBox {
    pub mode: Mode,
    pub rank: usize,
    pub offsets: usize,
    /// `gather4` or `scatter4`: its coordinates are a column and four rows.
    pub is_gathered: bool,
    /// It is loaded into `.shared::cluster`.
    pub reaches_cluster: bool,
}

impl TensorBox {
    pub fn coordinates(self) -> usize {
        if self.is_gathered { 1 + GATHERED_ROWS } else { self.rank }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Exchange {
    /// value, lane or distance, bounds → value, whether it was in range
    Shuffle(Shuffle),
    /// predicate → result
    Vote(Vote),
    /// value → lanes, whether all are alike
    Match { wants_all: bool, bits: u32 },
    /// value → result
    Reduce(Update),
    /// → leader, whether that is this lane
    Elect,
    /// → lanes
    ActiveMask,
}

#[derive(Debug, Clone, Copy)]
pub enum Vote {
    All,
    Any,
    Uniform,
    Ballot,
}

/// What a barrier makes of its threads' predicates.
#[derive(Debug, Clone, Copy)]
pub enum Tally {
    Count,
    All,
    Any,
}
