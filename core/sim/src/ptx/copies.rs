//! `cp.async`, bulk copies, `st.async`, and their groups.

use super::{
    decoder::{Argument, Decoder},
    memory::{UPDATES, generic, update, vector_length},
};
use crate::{
    address::{RANK_SHIFT, Space},
    bits::mask,
    code::CodeBuilder,
    machine::{AsyncCopy, Combine, Location, Machine, Piece, Queue, ThreadId},
    program::Reg,
    race::Operation,
    stop::{Result, Stop},
};
use ptx_explorer_ptx::Opcode;
use ptx_explorer_source::Code;

pub const ON_BARRIER: &str = "mbarrier::complete_tx::bytes";

/// The registers with the generic addresses of a copy's shared destination and its mbarrier, and
/// with its multicast mask.
#[derive(Clone, Copy)]
pub struct Delivery {
    pub to: Reg,
    pub barrier: Reg,
    pub multicast: Option<Reg>,
}

impl Delivery {
    /// The destination's address and the barrier, in each block that receives.
    pub fn receivers(self, m: &mut Machine<'_>, t: ThreadId) -> Result<Vec<(u64, usize)>> {
        let addresses = [self.to, self.barrier].map(|at| m.get(t, at));
        let in_rank = |rank: u64| {
            addresses.map(|address| address & !(mask(5) << RANK_SHIFT) | (rank + 1) << RANK_SHIFT)
        };
        let all = match self.multicast.map(|at| m.get(t, at) & mask(16)) {
            None => vec![addresses],
            Some(ranks) => {
                ranks.checked_ilog2().map(|last| m.peer(t, last as usize)).transpose()?;
                (0..16).filter(|rank| ranks >> rank & 1 == 1).map(in_rank).collect()
            }
        };
        let receiver = |[to, barrier]: [u64; 2]| {
            let (barrier, first_byte) = (m.mbarrier(t, barrier)?, m.locate_bytes(t, to, 1)?);
            if m.block_at(first_byte) == Some(m.mbarriers[barrier].block) {
                return Ok((to, barrier));
            }
            let message = format!(
                "the copy goes to {}, and its mbarrier is in another block",
                m.location_name(first_byte)
            );
            Err(Stop::fault(Code::Mbarrier, message)
                .help("take both addresses from `mapa`, with the same rank"))
        };
        all.into_iter().map(receiver).collect()
    }
}

fn bulk_place(
    m: &Machine<'_>,
    t: ThreadId,
    what: &str,
    address: u64,
    size: usize,
) -> Result<Location> {
    let location = m.locate_bytes(t, address, size)?;
    match location.offset % 16 {
        _ if location.is_local() => {
            Err(Stop::fault(Code::OutOfBounds, format!("{what} is in local memory")))
        }
        0 => Ok(location),
        _ => Err(m.misaligned(what, location, 16)),
    }
}

fn bulk_piece(m: &Machine<'_>, t: ThreadId, to: u64, from: Reg, size: Reg) -> Result<Vec<Piece>> {
    let size = m.get(t, size) as u32 as usize;
    if !size.is_multiple_of(16) {
        let message = format!("a bulk copy moves a multiple of 16 bytes, not {size}");
        return Err(Stop::fault(Code::Misaligned, message));
    }
    if size == 0 {
        return Ok(Vec::new());
    }
    let from = bulk_place(m, t, "the source of a bulk copy", m.get(t, from), size)?;
    Ok(vec![Piece {
        from,
        to: bulk_place(m, t, "the destination of a bulk copy", to, size)?,
        taken: size,
        size,
    }])
}

fn bulk(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.drop_cache_hints();
    if decoder.take("prefetch") {
        decoder.require("L2").and(decoder.require("global"))?;
        let [from, size] = &decoder.arguments[..] else { return None };
        let (from, size) = (from.address()?, size.register()?);
        code.effect(move |m, t| match (m.get(t, from) | m.get(t, size)) % 16 {
            0 => Ok(()),
            _ => Err(Stop::fault(
                Code::Misaligned,
                "a bulk prefetch's address and size are multiples of 16",
            )),
        });
        return Some(());
    }
    let (to_space, from_space) = (decoder.space(), decoder.space());
    let combine = match decoder.take("reduce") {
        true => {
            let name = decoder.pick(&UPDATES)?;
            let kind = decoder.kind().filter(|kind| kind.bits() >= 8)?;
            decoder.take("noftz");
            // Unlike TMA's, this reduction of floats is that of an atomic.
            Combine::Reduce(update(name, kind)?.in_global_memory(), kind.bits() as usize / 8)
        }
        false => Combine::Overwrite,
    };
    let multicast = if decoder.take("multicast::cluster") {
        Some(decoder.arguments.pop()?.register()?)
    } else {
        None
    };
    let ([to, from, size], rest) = decoder.arguments.split_first_chunk()?;
    let to = generic(code, to.address()?, to_space);
    let from = generic(code, from.address()?, from_space);
    let size = size.register()?;
    let copy = move |operation, pieces, barrier| AsyncCopy {
        combine,
        ..AsyncCopy::new(operation, pieces, barrier)
    };
    match (to_space, rest) {
        (Space::Shared | Space::Cluster, [barrier]) => {
            let delivery =
                Delivery { to, barrier: generic(code, barrier.address()?, to_space), multicast };
            let operation =
                if from_space == Space::Shared { Operation::BulkSend } else { Operation::BulkLoad };
            code.effect(move |m, t| {
                for (to, barrier) in delivery.receivers(m, t)? {
                    m.issue(t, copy(operation, bulk_piece(m, t, to, from, size)?, Some(barrier)))?;
                }
                Ok(())
            });
            decoder.require(ON_BARRIER)
        }
        (Space::Global, []) => {
            code.effect(move |m, t| {
                m.issue(
                    t,
                    copy(Operation::BulkStore, bulk_piece(m, t, m.get(t, to), from, size)?, None),
                )
            });
            decoder.require("bulk_group")
        }
        _ => None,
    }
}

/// `cp.async.ca` and `cp.async.cg`.
fn small(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.drop_cache_hints();
    ((decoder.space(), decoder.space()) == (Space::Shared, Space::Global)).then_some(())?;
    let ([to, from, size], rest) = decoder.arguments.split_first_chunk()?;
    let to = generic(code, to.address()?, Space::Shared);
    let from = generic(code, from.address()?, Space::Global);
    let size = size.register()?;
    let taken = rest.first().map_or(Some(size), Argument::register).filter(|_| rest.len() <= 1)?;
    let is_skip = code.predicates.contains(&taken);
    let size = Some(code.frame[size] as usize)
        .filter(|bytes| code.is_constant(size) && [4, 8, 16].contains(bytes))?;
    code.effect(move |m, t| {
        let taken = match m.get(t, taken) as u32 as usize {
            skips if is_skip => {
                if skips & 1 == 1 {
                    0
                } else {
                    size
                }
            }
            taken if taken > size => {
                let message = format!("a cp.async of {size} bytes takes {taken} from its source");
                return Err(Stop::fault(Code::OutOfBounds, message));
            }
            taken => taken,
        };
        let to = m.locate_aligned(t, m.get(t, to), size, size)?;
        let from = if taken == 0 { to } else { m.locate_aligned(t, m.get(t, from), taken, size)? };
        let pieces = vec![Piece { from, to, taken, size }];
        m.issue(t, AsyncCopy::new(Operation::Copy, pieces, None))
    });
    Some(())
}

/// `st.async`: a copy that is all fill.
fn remote_store(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require(ON_BARRIER)?;
    decoder.take("weak");
    let (space, lanes, width) =
        (decoder.space(), vector_length(decoder), decoder.kind()?.bits() as usize / 8);
    let [to, values, barrier] = &decoder.arguments[..] else { return None };
    let values = values.registers().filter(|all| all.len() == lanes)?;
    let size = Some(lanes * width).filter(|size| (4..=16).contains(size))?;
    let delivery = Delivery {
        to: generic(code, to.address()?, space),
        barrier: generic(code, barrier.address()?, space),
        multicast: None,
    };
    code.effect(move |m, t| {
        let mut fill = [0; 16];
        for (bytes, &value) in fill.chunks_mut(width).zip(&values) {
            bytes.copy_from_slice(&m.get(t, value).to_le_bytes()[..width]);
        }
        for (to, barrier) in delivery.receivers(m, t)? {
            let to = m.locate_aligned(t, to, size, size)?;
            let pieces = vec![Piece { from: to, to, taken: 0, size }];
            m.issue(
                t,
                AsyncCopy { fill, ..AsyncCopy::new(Operation::RemoteStore, pieces, Some(barrier)) },
            )?;
        }
        Ok(())
    });
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("async")?;
    if decoder.opcode() == Opcode::St {
        return remote_store(code, decoder);
    }
    let queue = if decoder.take("bulk") { Queue::Bulk } else { Queue::Copy };
    match decoder.pick(&["commit_group", "wait_group", "wait_all", "mbarrier"]) {
        None if queue == Queue::Bulk => return bulk(code, decoder),
        None => return small(code, decoder),
        Some("commit_group") => code.effect(move |m, t| {
            m.commit(t, queue);
            Ok(())
        }),
        Some("wait_group") => {
            let (reads_only, [left]) = (decoder.take("read"), decoder.registers()?);
            code.effect(move |m, t| m.wait_for_groups(t, queue, m.get(t, left), reads_only));
        }
        Some("wait_all") => code.effect(move |m, t| {
            m.commit(t, queue);
            m.wait_for_groups(t, queue, 0, false)
        }),
        Some(_) => {
            let (increments, space) = (!decoder.take("noinc"), decoder.space());
            decoder.require("arrive").and(decoder.require("b64"))?;
            let address = generic(code, decoder.arguments.first()?.address()?, space);
            code.effect(move |m, t| m.arrive_after_copies(t, m.get(t, address), increments));
        }
    }
    Some(())
}
