//! `mov` and `selp`, and what turns one kind of address into another.

use super::decoder::{Argument, Decoder};
use crate::{
    address::{RANK_SHIFT, Space, offset_of},
    bits::mask,
    code::CodeBuilder,
    machine::{Machine, ThreadId},
    program::{Op, Reg},
    stop::{Result, Stop},
};
use ptx_explorer_ptx::Opcode;
use ptx_explorer_source::Code;

fn mov(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, bits: u32) -> Option<()> {
    let [to, from] = &decoder.arguments[..] else { return None };
    let sized = |argument: &Argument| {
        let registers = argument
            .registers()
            .filter(|all| !all.is_empty() && bits.is_multiple_of(all.len() as u32))?;
        Some(
            registers
                .iter()
                .map(|&register| (register, bits / registers.len() as u32))
                .collect::<Vec<_>>(),
        )
    };
    code.repack(&sized(to)?, &sized(from)?);
    Some(())
}

/// The address in the cluster's shared memory that `mapa` or `getctarank` is given.
fn in_cluster(m: &Machine<'_>, t: ThreadId, space: Space, pointer: Reg) -> Result<u64> {
    let address = space.to_generic(m.get(t, pointer));
    let offset = offset_of(address);
    if Space::Cluster.holds(address) && offset >> RANK_SHIFT <= m.cluster_blocks() {
        return Ok(offset as u64);
    }
    let kind =
        if space == Space::Generic { "generic address of shared memory" } else { "shared address" };
    Err(Stop::fault(Code::AddressSpace, format!("this takes a {kind}, and is given another")))
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    if decoder.opcode() == Opcode::Isspacep {
        let (space, [to, address]) = (decoder.space(), decoder.registers()?);
        code.pure(to, [address], move |[address]| space.holds(address).into());
        return Some(());
    }
    let bits = decoder.kind()?.bits();
    match decoder.opcode() {
        Opcode::Mov => return mov(code, decoder, bits),
        Opcode::Selp => {
            let [to, yes, no, condition] = decoder.registers()?;
            code.push(Op::Select { to, condition, yes, no });
        }
        Opcode::Cvta => {
            let (narrows, space, [to, from]) =
                (decoder.take("to"), decoder.space(), decoder.registers()?);
            code.pure(to, [from], move |[from]| if narrows { space.narrow(from) } else { space.to_generic(from) } & mask(bits));
        }
        Opcode::Mapa => {
            let (space, [to, address, rank]) = (decoder.space(), decoder.registers()?);
            code.produce(to, move |m, t| {
                let rank = m.get(t, rank) as u32 as usize;
                let is_own = m.peer(t, rank)? == m.threads[t].block;
                let pointer = in_cluster(m, t, space, address)? & mask(RANK_SHIFT)
                    | if is_own { 0 } else { (rank as u64 + 1) << RANK_SHIFT };
                Ok(space.narrow(Space::Shared.to_generic(pointer)))
            });
        }
        _ => {
            let (space, [to, address]) = (decoder.space(), decoder.registers()?);
            code.produce(to, move |m, t| {
                Ok((in_cluster(m, t, space, address)? >> RANK_SHIFT)
                    .checked_sub(1)
                    .unwrap_or(m.block_of(t).rank as u64))
            });
        }
    }
    Some(())
}
