//! The special registers, and other values that are the card's to choose.

use super::decoder::Decoder;
use crate::{
    address::RESERVED_SHARED,
    code::CodeBuilder,
    program::{Action, Axes, Reg, Special},
};
use ptx_explorer_source::Code;

/// Stands for every cache policy. They are opaque, and change no result.
const POLICY: u64 = 1 << 60;
/// What `%reserved_smem_offset_0` points to. It lies at the end, after the part of `…_1`.
const FIRST_RESERVED_BYTES: u64 = 64;

fn axes(name: &str) -> Option<Axes> {
    Some(match name {
        "%tid" => Axes::Thread,
        "%ntid" => Axes::Threads,
        "%ctaid" => Axes::Block,
        "%nctaid" => Axes::Blocks,
        "%clusterid" => Axes::Cluster,
        "%nclusterid" => Axes::Clusters,
        "%cluster_ctaid" => Axes::BlockInCluster,
        "%cluster_nctaid" => Axes::BlocksInCluster,
        _ => return None,
    })
}

fn known(name: &str) -> Option<Special> {
    if let Some((name, axis)) = name.split_once('.') {
        let axis = ["x", "y", "z", "w"].iter().position(|&known| known == axis)?;
        return Some(Special::Axis(axes(name)?, axis));
    }
    Some(match name {
        "%laneid" => Special::Lane,
        "%lanemask_eq" => Special::LanesEqual,
        "%lanemask_lt" => Special::LanesBelow,
        "%lanemask_le" => Special::LanesUpTo,
        "%lanemask_ge" => Special::LanesFrom,
        "%lanemask_gt" => Special::LanesAbove,
        "%cluster_ctarank" => Special::Rank,
        "%cluster_nctarank" => Special::Ranks,
        "%is_explicit_cluster" => Special::HasCluster,
        "%dynamic_smem_size" => Special::DynamicShared,
        // Cooperative groups keep their scratch space there, and find the grid's barrier by these.
        "%reserved_smem_offset_1" | "%reserved_smem_offset_begin" => {
            Special::Constant(RESERVED_SHARED.start as u64)
        }
        "%reserved_smem_offset_0" => {
            Special::Constant(RESERVED_SHARED.end as u64 - FIRST_RESERVED_BYTES)
        }
        "%reserved_smem_offset_end" | "%reserved_smem_offset_cap" => {
            Special::Constant(RESERVED_SHARED.end as u64)
        }
        "%envreg1" => Special::Workspace { shift: 32 },
        "%envreg2" => Special::Workspace { shift: 0 },
        "%nwarpid" => Special::Warps,
        "%current_graph_exec" => Special::Constant(0),
        _ => return None,
    })
}

/// Those whose value on a card depends on the card, the driver or the moment.
fn made_up(name: &str) -> Option<Special> {
    let is_numbered = |stem: &str, count: u32, name: &str| {
        name.strip_prefix(stem).is_some_and(|rest| (0..count).any(|at| rest == at.to_string()))
    };
    Some(match name {
        "%clock64" | "%globaltimer" => Special::Time { shift: 0, bits: 64 },
        "%clock" | "%globaltimer_lo" => Special::Time { shift: 0, bits: 32 },
        "%clock_hi" | "%globaltimer_hi" => Special::Time { shift: 32, bits: 32 },
        "%warpid" => Special::Warp,
        "%smid" => Special::Sm,
        "%nsmid" => Special::Sms,
        "%gridid" => Special::Constant(1),
        "%total_smem_size" | "%aggr_smem_size" => Special::TotalShared,
        _ if is_numbered("%envreg", 32, name)
            || is_numbered("%pm", 8, name.strip_suffix("_64").unwrap_or(name)) =>
        {
            Special::Constant(0)
        }
        _ => return None,
    })
}

fn note_made_up(code: &mut CodeBuilder, name: &str) {
    let message = format!("`{name}` has a made-up value here");
    code.note(Code::MadeUp, message, "on a card it depends on the card and on the moment");
}

/// Emits a read of it into a new register.
pub fn read(code: &mut CodeBuilder, name: &str) -> Option<Reg> {
    let special = known(name).or_else(|| made_up(name).inspect(|_| note_made_up(code, name)))?;
    Some(match special {
        Special::Constant(offset) if name.starts_with("%reserved_smem") => {
            code.shared_address(offset)
        }
        _ => code.produce(Action::Read(special), &[]),
    })
}

/// `createpolicy`
pub fn policy(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (to, policy) = (decoder.arguments.first()?.register()?, code.constant(POLICY));
    note_made_up(code, decoder.name.mnemonic());
    code.copy(&[to], &[policy]);
    decoder.ignore_modifiers();
    Some(())
}
