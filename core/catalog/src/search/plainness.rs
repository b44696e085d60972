//! Breaks ties: of intrinsics that match equally well, the one with the fewest extras comes first.

use super::spelling::parts;
use ptx_explorer_measured::{Intrinsic, Release, Run};
use ptx_explorer_written::{self as written, Family};

/// Parts of names that ask for the usual thing, and so are no extra.
const USUAL: &str = "aligned rn tile scope space cta all x y z f f32 i32 b16 f16 row col m16n8k16 \
                     m16n16k16 m8n8 32x32b cg1 add read ptx sreg";

/// What an extra weighs, against the 1 of a usual part.
const EXTRA: u32 = 4;

/// What it weighs to work on no current target, as `shfl` without `.sync` does.
const OBSOLETE: u32 = 100;

/// The first sm that dropped instructions.
const VOLTA: u16 = 70;

/// Two sort keys for each intrinsic.
#[derive(Debug, Clone)]
pub struct Orders {
    pub plainest: Vec<u32>,
    /// The family tree's order, and then the plainest. Words such as `tma` match whole families,
    /// and the tree has the main ones first.
    pub by_family: Vec<u32>,
}

impl Orders {
    pub fn new(release: &Release, families: &[&'static Family]) -> Self {
        let usual: Vec<_> = USUAL.split(' ').collect();
        let mut orders = Self { plainest: Vec::new(), by_family: Vec::new() };
        for (intrinsic, &family) in release.nvvm().iter().zip(families) {
            let place = written::families().iter().position(|other| std::ptr::eq(other, family));
            let place = place.unwrap_or(0) as u32;
            let weigh = |part| match part {
                "sync" => 0,
                _ if usual.contains(&part) => 1,
                _ => EXTRA,
            };
            // Of twins such as `vote.all` and `vote.all.sync`, the first is the legacy form.
            let unsynced = !intrinsic.name().contains(".sync");
            let weight = parts(intrinsic.name()).map(weigh).sum::<u32>()
                + u32::from(unsynced)
                + if is_obsolete(intrinsic) { OBSOLETE } else { 0 };
            orders.plainest.push(weight << 16 | place);
            orders.by_family.push(place << 16 | weight);
        }
        orders
    }
}

fn is_obsolete(intrinsic: &Intrinsic) -> bool {
    let current =
        |run: &Run| run.last_ptx.is_none() && run.last_sm.is_none_or(|sm| sm.number >= VOLTA);
    let mut runs = intrinsic.lowering.supports.iter().flat_map(|cells| cells.runs());
    !runs.any(current)
}
