//! The special registers.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Special {
    /// With an axis from 0 to 3.
    Axis(Axes, usize),
    Lane,
    LanesEqual,
    LanesBelow,
    LanesUpTo,
    LanesFrom,
    LanesAbove,
    Warp,
    Rank,
    Ranks,
    HasCluster,
    DynamicShared,
    TotalShared,
    Sm,
    Sms,
    /// That an SM has room for.
    Warps,
    /// The clock, shifted down and cut to so many bits.
    Time {
        shift: u32,
        bits: u32,
    },
    /// A half of the address of the words that cooperative groups use for a grid's barrier.
    Workspace {
        shift: u32,
    },
    Constant(u64),
}

/// Those that have an x, a y and a z.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axes {
    Thread,
    Threads,
    Block,
    Blocks,
    Cluster,
    Clusters,
    BlockInCluster,
    BlocksInCluster,
}
