//! The special registers, and other values that are the card's to choose.

use super::decoder::Decoder;
use crate::{
    address::RESERVED_SHARED,
    bits::mask,
    code::CodeBuilder,
    machine::{Machine, ThreadId, coordinates},
    program::Reg,
};
use ptx_explorer_source::Code;

/// Of an H100 or H200.
const SM_COUNT: u64 = 132;
/// Stands for every cache policy. They are opaque, and change no result.
const POLICY: u64 = 1 << 60;

type Axes = fn(&Machine<'_>, ThreadId) -> [u32; 3];
type Scalar = fn(&mut Machine<'_>, ThreadId) -> u64;

fn divided(a: [u32; 3], b: [u32; 3]) -> [u32; 3] {
    std::array::from_fn(|at| a[at] / b[at])
}

fn axes(name: &str) -> Option<Axes> {
    Some(match name {
        "%tid" => |m, t| coordinates(m.threads[t].index.into(), m.program.block),
        "%ntid" => |m, _| m.program.block.0,
        "%ctaid" => |m, t| m.block_of(t).position,
        "%nctaid" => |m, _| m.program.grid.0,
        "%clusterid" => |m, t| divided(m.block_of(t).position, m.cluster_shape().0),
        "%nclusterid" => |m, _| divided(m.program.grid.0, m.cluster_shape().0),
        "%cluster_ctaid" => |m, t| coordinates(m.block_of(t).rank as u64, m.cluster_shape()),
        "%cluster_nctaid" => |m, _| m.cluster_shape().0,
        _ => return None,
    })
}

fn scalar(name: &str) -> Option<Scalar> {
    Some(match name {
        "%laneid" => |m, t| m.threads[t].lane().into(),
        "%lanemask_eq" => |m, t| 1 << m.threads[t].lane(),
        "%lanemask_lt" => |m, t| mask(m.threads[t].lane()),
        "%lanemask_le" => |m, t| mask(m.threads[t].lane() + 1),
        "%lanemask_ge" => |m, t| mask(32) ^ mask(m.threads[t].lane()),
        "%lanemask_gt" => |m, t| mask(32) ^ mask(m.threads[t].lane() + 1),
        "%cluster_ctarank" => |m, t| m.block_of(t).rank as u64,
        "%cluster_nctarank" => |m, _| m.cluster_blocks() as u64,
        "%is_explicit_cluster" => |m, _| m.program.cluster.is_some().into(),
        "%dynamic_smem_size" => |m, _| m.program.dynamic_shared.into(),
        // Cooperative groups keep their scratch space there.
        "%reserved_smem_offset_1" => |_, _| RESERVED_SHARED.start as u64,
        "%nwarpid" => |_, _| 64,
        _ => return None,
    })
}

/// Those whose value on a card depends on the card and the moment.
fn made_up(name: &str) -> Option<Scalar> {
    Some(match name {
        "%clock64" | "%globaltimer" => |m, _| m.read_timer(),
        "%clock" | "%globaltimer_lo" => |m, _| m.read_timer() & mask(32),
        "%clock_hi" | "%globaltimer_hi" => |m, _| m.read_timer() >> 32,
        "%warpid" => |m, t| (m.threads[t].index / 32).into(),
        "%smid" => |m, t| m.block_of(t).number % SM_COUNT,
        "%nsmid" => |_, _| SM_COUNT,
        "%gridid" => |_, _| 1,
        "%total_smem_size" => {
            |m, _| m.program.shared.iter().map(|variable| variable.size as u64).sum()
        }
        _ => return None,
    })
}

/// Emits a read of it into a new register.
pub fn read(code: &mut CodeBuilder, name: &str) -> Option<Reg> {
    let to = code.register();
    if let Some((name, axis)) = name.split_once('.') {
        let (axes, axis) =
            (axes(name)?, ["x", "y", "z", "w"].iter().position(|&known| known == axis)?);
        code.produce(to, move |m, t| Ok(axes(m, t).get(axis).map_or(0, |&value| value.into())));
    } else if let Some(scalar) = scalar(name) {
        code.produce(to, move |m, t| Ok(scalar(m, t)));
    } else {
        emit_made_up(code, to, name, made_up(name)?);
    }
    Some(to)
}

fn emit_made_up(code: &mut CodeBuilder, to: Reg, name: &str, value: Scalar) {
    let message = format!("`{name}` has a made-up value here");
    code.note(Code::MadeUp, message, "on a card it depends on the card and on the moment");
    code.produce(to, move |m, t| Ok(value(m, t)));
}

/// `createpolicy`
pub fn policy(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    emit_made_up(code, decoder.arguments.first()?.register()?, decoder.name.mnemonic(), |_, _| {
        POLICY
    });
    decoder.ignore_modifiers();
    Some(())
}
