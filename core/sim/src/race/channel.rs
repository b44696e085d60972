//! The ways in which an agent's past can be known, and what fences do to them.

use std::ops::Range;

/// A thread or a barrier. The lanes of a warp are consecutive, from a multiple of 32.
pub type Agent = u32;

/// Which memory an access goes to, as the thread that makes or issues it sees that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Global,
    OwnShared,
    PeerShared,
}

const MEMORIES: [Memory; 3] = [Memory::Global, Memory::OwnShared, Memory::PeerShared];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    /// It has been executed, as after a shuffle or a relaxed arrival. So an ordinary write may
    /// follow its reads.
    Executed,
    /// Its reads have been performed, as after a block barrier or a proxy fence. So a write of the
    /// async proxy may follow them.
    Drained,
    /// It happens before: its writes to this memory are visible.
    Visible(Memory),
    /// They were visible to a thread that then fenced the async proxy for this memory.
    Fenced(Memory),
}

/// For each channel, the last epoch of one agent that is known.
pub(super) type Entry = [u32; 8];

impl Channel {
    pub(super) fn index(self) -> usize {
        match self {
            Self::Executed => 0,
            Self::Drained => 1,
            Self::Visible(memory) => 2 + memory as usize,
            Self::Fenced(memory) => 5 + memory as usize,
        }
    }

    pub(super) fn visible_until(epoch: u32) -> Entry {
        let mut entry = Entry::default();
        entry[Self::Executed.index()] = epoch;
        for memory in MEMORIES {
            entry[Self::Visible(memory).index()] = epoch;
        }
        entry
    }
}

/// The state spaces that a fence is for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Spaces {
    All,
    Global,
    /// The shared memory of every block of the cluster.
    Cluster,
    /// The shared memory of the block with these threads.
    Block(Range<Agent>),
    Nothing,
}

impl Spaces {
    fn hold(&self, agent: Agent, memory: Memory) -> bool {
        match (self, memory) {
            (Self::All, _) | (Self::Global, Memory::Global) => true,
            (Self::Global | Self::Nothing, _) | (_, Memory::Global) => false,
            (Self::Block(threads), Memory::PeerShared) => !threads.contains(&agent),
            _ => true,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// Only writes to these spaces stay visible.
    Restrict(Spaces),
    FenceProxy(Spaces),
}

impl Change {
    /// What is left of a release that is relaxed, or whose scope is too narrow.
    pub const SIGNAL: Self = Self::Restrict(Spaces::Nothing);

    /// The entry is of `agent`, or of another of its block.
    pub(super) fn applied(&self, agent: Agent, mut entry: Entry) -> Entry {
        let mut raise = |to: Channel, from: Channel| {
            entry[to.index()] = entry[to.index()].max(entry[from.index()]);
        };
        match self {
            Self::FenceProxy(spaces) => {
                for memory in MEMORIES.into_iter().filter(|&memory| spaces.hold(agent, memory)) {
                    raise(Channel::Fenced(memory), Channel::Visible(memory));
                }
                if *spaces != Spaces::Global {
                    raise(Channel::Drained, Channel::Executed);
                }
            }
            Self::Restrict(spaces) => {
                for memory in MEMORIES.into_iter().filter(|&memory| !spaces.hold(agent, memory)) {
                    entry[Channel::Visible(memory).index()] = 0;
                }
            }
        }
        entry
    }
}
