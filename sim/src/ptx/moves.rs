//! `mov` and `selp`, and what turns one kind of address into another.

use super::line::{Argument, Line};
use crate::{
    compile::Code,
    program::{Op, RANK_SHIFT, Space, mask, window},
};

fn mov(code: &mut Code, line: &mut Line<'_>, bits: u32) -> Option<()> {
    let [to, from] = &line.arguments[..] else { return None };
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

pub fn decode(code: &mut Code, line: &mut Line<'_>) -> Option<()> {
    if line.name == "isspacep" {
        let (in_cluster, space, [to, address]) =
            (line.has("shared::cluster"), line.space(), line.registers()?);
        code.pure(to, [address], move |[address]| {
            match space.window() {
                Some(window::SHARED) if !in_cluster => {
                    address >> RANK_SHIFT == window::SHARED << (32 - RANK_SHIFT)
                }
                Some(window) => address >> 32 == window,
                None => address >> 32 >= window::PARAMETER,
            }
            .into()
        });
        return Some(());
    }
    let bits = line.kind()?.bits();
    match line.name {
        "mov" => return mov(code, line, bits),
        "selp" => {
            let [to, yes, no, condition] = line.registers()?;
            code.push(Op::Select { to, condition, yes, no });
        }
        "cvta" => {
            let (narrows, space, [to, from]) = (line.take("to"), line.space(), line.registers()?);
            code.pure(to, [from], move |[from]| if narrows { space.narrow(from) } else { space.to_generic(from) } & mask(bits));
        }
        "mapa" => {
            let (space, [to, address, rank]) = (line.space(), line.registers()?);
            code.produce(to, move |m, t| {
                let rank = m.get(t, rank) as u32 as usize;
                let is_own = m.peer(t, rank)? == m.threads[t].block;
                let pointer = m.get(t, address) & mask(RANK_SHIFT)
                    | if is_own { 0 } else { (rank as u64 + 1) << RANK_SHIFT };
                Ok(space.narrow(Space::Shared.to_generic(pointer)))
            });
        }
        _ => {
            let (_, [to, address]) = (line.space(), line.registers()?);
            code.produce(to, move |m, t| {
                Ok(((m.get(t, address) & mask(32)) >> RANK_SHIFT)
                    .checked_sub(1)
                    .unwrap_or(m.block_of(t).rank as u64))
            });
        }
    }
    Some(())
}
