//! The instructions that read or write the carry flag.
//!
//! A subtraction adds the complement of its second operand, so after one the flag is set where
//! nothing was borrowed. That shows only where a chain mixes the two, and is what ptxas makes of it.

use super::{decoder::Decoder, integers::upper_product};
use crate::{
    bits::mask,
    code::CodeBuilder,
    program::{Binary, Op},
};
use ptx_explorer_ptx::Opcode;

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (opcode, ty) = (decoder.opcode(), decoder.integer().filter(|ty| ty.bits >= 32)?);
    let (kept, flag) = (mask(ty.bits), code.carry());
    let (to, a, b) = if matches!(opcode, Opcode::Mad | Opcode::Madc) {
        let ([to, a, b, c], product) = (decoder.registers()?, code.register());
        match decoder.pick(&["lo", "hi"])? {
            "lo" => code.push(Op::Mul(Binary { to: product, a, b, mask: kept })),
            _ => code.pure(product, [a, b], move |[a, b]| upper_product(ty, a, b)),
        }
        (to, product, c)
    } else {
        decoder.registers().map(|[to, a, b]| (to, a, b))?
    };
    let subtracts = matches!(opcode, Opcode::Sub | Opcode::Subc);
    let carried = match opcode {
        Opcode::Addc | Opcode::Subc | Opcode::Madc => flag,
        _ => code.constant(subtracts.into()),
    };
    let flip = if subtracts { kept } else { 0 };
    let sum = code.derive([a, b, carried], move |[a, b, carried]| {
        a.wrapping_add(b ^ flip).wrapping_add(carried) & kept
    });
    if decoder.take("cc") {
        // The top bit carries out if two of its three inputs are set.
        code.pure(flag, [a, b, sum], move |[a, b, sum]| {
            (a & (b ^ flip) | (a | b ^ flip) & !sum) >> (ty.bits - 1) & 1
        });
    }
    code.copy(&[to], &[sum]);
    Some(())
}
