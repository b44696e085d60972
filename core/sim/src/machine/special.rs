//! The values of the special registers.

use super::{Group, Machine, grid::coordinates};
use crate::{
    bits::mask,
    lanes::{Row, WARP},
    program::{Axes, Special},
    stop::Result,
};

fn divided(a: [u32; 3], b: [u32; 3]) -> [u32; 3] {
    std::array::from_fn(|at| a[at] / b[at])
}

impl Machine<'_> {
    pub(super) fn read_special(&mut self, group: Group, special: Special) -> Result<Row> {
        let (program, cluster) = (self.program, self.cluster_shape());
        let (block, first) = (self.block_of(group.first()), self.threads[group.thread(0)].index);
        let by_lane =
            |value: &dyn Fn(u32) -> u64| Ok(std::array::from_fn(|lane| value(lane as u32)));
        let value = match special {
            Special::Axis(_, 3..) => 0,
            Special::Axis(axes, axis) => u64::from(match axes {
                Axes::Thread
                    if axis == 0 && program.block.count() == u64::from(program.block.0[0]) =>
                {
                    return by_lane(&|lane| (first + lane).into());
                }
                Axes::Thread => {
                    let position = |lane: u32| coordinates((first + lane).into(), program.block);
                    return by_lane(&|lane| position(lane)[axis].into());
                }
                Axes::Threads => program.block.0[axis],
                Axes::Block => block.position[axis],
                Axes::Blocks => program.grid.0[axis],
                Axes::Cluster => divided(block.position, cluster.0)[axis],
                Axes::Clusters => divided(program.grid.0, cluster.0)[axis],
                Axes::BlockInCluster => coordinates(block.rank as u64, cluster)[axis],
                Axes::BlocksInCluster => cluster.0[axis],
            }),
            Special::Lane => return by_lane(&u64::from),
            Special::LanesEqual => return by_lane(&|lane| 1 << lane),
            Special::LanesBelow => return by_lane(&mask),
            Special::LanesUpTo => return by_lane(&|lane| mask(lane + 1)),
            Special::LanesFrom => return by_lane(&|lane| mask(32) ^ mask(lane)),
            Special::LanesAbove => return by_lane(&|lane| mask(32) ^ mask(lane + 1)),
            Special::Warp => (first / WARP as u32).into(),
            Special::Rank => block.rank as u64,
            Special::Ranks => cluster.count(),
            Special::HasCluster => program.cluster.is_some().into(),
            Special::DynamicShared => program.dynamic_shared.into(),
            Special::TotalShared => program.shared.iter().map(|it| it.size as u64).sum(),
            Special::Sm => block.number % program.architecture.card().multiprocessors,
            Special::Sms => program.architecture.card().multiprocessors,
            Special::Warps => program.architecture.card().threads / WARP as u64,
            Special::Time { shift, bits } => self.read_timer() >> shift & mask(bits),
            Special::Workspace { shift } => self.workspace()? >> shift & mask(32),
            Special::Constant(value) => value,
        };
        Ok([value; WARP])
    }
}
