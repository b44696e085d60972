//! `mov` and `selp`, and what turns one kind of address into another.

use super::{
    decoder::{Argument, Decoder},
    memory::shape,
};
use crate::{
    code::CodeBuilder,
    program::{Action, Cast, Op},
};
use ptx_explorer_ptx::Opcode;

fn mov(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let bits = shape(decoder).map(|(kind, count)| kind.bits() * count as u32)?;
    let [to, from] = &decoder.arguments[..] else { return None };
    let sized = |argument: &Argument| {
        let registers = argument.registers()?;
        let each = bits.checked_div(registers.len() as u32).filter(|&each| each <= 64)?;
        let sized = registers.iter().map(|&register| (register, each));
        (each * registers.len() as u32 == bits).then(|| sized.collect::<Vec<_>>())
    };
    code.repack(&sized(to)?, &sized(from)?);
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    if decoder.opcode() == Opcode::Mov {
        return mov(code, decoder);
    }
    let space = decoder.space();
    if decoder.opcode() == Opcode::Isspacep {
        let [to, address] = decoder.registers()?;
        let own = code.shared_address(0);
        code.pure(to, [address, own], move |[address, own]| space.holds(address, own).into());
        return Some(());
    }
    let bits = decoder.kind()?.bits();
    match decoder.opcode() {
        Opcode::Selp => {
            let [to, yes, no, condition] = decoder.registers()?;
            code.push(Op::Select { to, condition, yes, no });
        }
        Opcode::Cvta => {
            let cast = if decoder.take("to") { Cast::FromGeneric } else { Cast::ToGeneric };
            let [to, from] = decoder.registers()?;
            match bits {
                64 => code.push(Op::Cast { to, from, cast: cast(space) }),
                _ => {
                    let wide = code.cast(from, cast(space));
                    code.repack(&[(to, bits)], &[(wide, 64)]);
                }
            }
        }
        Opcode::Mapa => {
            let [to, address, rank] = decoder.registers()?;
            code.act(Action::MapToRank(space), &[address, rank], &[to]);
        }
        _ => {
            let [to, address] = decoder.registers()?;
            code.act(Action::RankOf(space), &[address], &[to]);
        }
    }
    Some(())
}
