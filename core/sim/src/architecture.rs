//! What differs between GPUs.
//!
//! The driver compiles code for a plain sm for any later card. So a limit is that of the roomiest
//! card that can run the code, and a value that a kernel reads is that of the target's own card.

use crate::words::grouped;
use ptx_explorer_ptx::{Sm, SmKind};

/// The GPUs whose tensor cores compute alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Generation {
    Volta,
    Turing,
    Ampere,
    Ada,
    Hopper,
    /// sm_100 to sm_110, which have tensor memory.
    Blackwell,
    /// sm_120 and sm_121.
    RtxBlackwell,
}

/// The card that stands for an sm, by NVIDIA's specifications.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Card {
    /// The first sm that it stands for.
    sm: u16,
    pub multiprocessors: u64,
    /// Of one multiprocessor.
    pub threads: u64,
    /// Of one block.
    shared_bytes: u64,
    /// The largest cluster that it is documented to start.
    cluster_blocks: u64,
}

const fn card(
    sm: u16,
    multiprocessors: u64,
    threads: u64,
    shared_kib: u64,
    cluster_blocks: u64,
) -> Card {
    Card { sm, multiprocessors, threads, shared_bytes: shared_kib << 10, cluster_blocks }
}

/// Ascending.
const CARDS: [Card; 13] = [
    card(0, 56, 2048, 48, 1),      // P100, and all before it
    card(70, 80, 2048, 96, 1),     // V100
    card(75, 40, 1024, 64, 1),     // T4
    card(80, 108, 2048, 163, 1),   // A100
    card(86, 84, 1536, 99, 1),     // A40
    card(87, 16, 1536, 163, 1),    // AGX Orin
    card(89, 142, 1536, 99, 1),    // L40S
    card(90, 132, 2048, 227, 16),  // H100 and H200
    card(100, 148, 2048, 227, 16), // B200
    card(103, 160, 2048, 227, 16), // B300
    card(110, 20, 1536, 227, 8),   // Thor
    card(120, 188, 1536, 99, 8),   // RTX PRO 6000
    card(121, 48, 1536, 99, 8),    // GB10
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Architecture {
    pub sm: Sm,
    pub generation: Generation,
}

impl Architecture {
    pub fn of(sm: Sm) -> Self {
        let generation = match sm.number {
            ..75 => Generation::Volta,
            75..80 => Generation::Turing,
            80..89 => Generation::Ampere,
            89 => Generation::Ada,
            90..100 => Generation::Hopper,
            100..120 => Generation::Blackwell,
            120.. => Generation::RtxBlackwell,
        };
        Self { sm, generation }
    }

    pub fn card(self) -> Card {
        CARDS[CARDS.partition_point(|card| card.sm <= self.sm.renamed().number) - 1]
    }

    /// Those that can run code for this target.
    fn cards(self) -> impl Iterator<Item = Card> {
        let own = self.card();
        CARDS.into_iter().filter(move |card| match self.sm.kind {
            SmKind::Architecture => card.sm == own.sm,
            SmKind::Family => card.sm >= own.sm && card.sm / 10 == own.sm / 10,
            SmKind::Plain => card.sm >= own.sm,
        })
    }

    pub fn may_run_on_blackwell(self) -> bool {
        self.cards().any(|card| card.sm >= 100)
    }

    /// The most that a block can have.
    pub fn shared_bytes(self) -> u64 {
        self.cards().map(|card| card.shared_bytes).fold(0, u64::max)
    }

    /// Threads that have started and not ended. Further blocks start only when there is room.
    pub fn resident_threads(self) -> usize {
        self.cards().map(|card| card.multiprocessors * card.threads).fold(0, u64::max) as usize
    }

    /// What a launch needs that the target's own card lacks.
    pub fn excess(self, shared_bytes: u64, cluster_blocks: u64) -> Option<String> {
        let (own, sm) = (self.card(), self.sm);
        if shared_bytes > own.shared_bytes {
            let (needed, most) = (grouped(shared_bytes), grouped(own.shared_bytes));
            return Some(format!(
                "a block needs {needed} bytes of shared memory, and a card of {sm} gives it {most}"
            ));
        }
        (cluster_blocks > own.cluster_blocks).then(|| {
            let most = own.cluster_blocks;
            format!(
                "the cluster has {cluster_blocks} blocks, and {sm} is documented to take {most}"
            )
        })
    }
}
