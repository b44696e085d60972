//! Counting, finding and moving bits and bytes.

use super::decoder::Decoder;
use crate::{
    bits::{mask, signed},
    code::CodeBuilder,
};
use ptx_explorer_ptx::Opcode;

type Formula = Box<dyn Fn([u64; 3]) -> u64>;

const NOT_FOUND: u64 = mask(32);

fn permute(mode: Option<&'static str>) -> Formula {
    Box::new(move |[a, b, selector]| {
        let (bytes, pick) = ((b << 32 | a & mask(32)).to_le_bytes(), selector & 3);
        let byte = |at: u64| {
            let nibble = match mode {
                None => selector >> (4 * at) & 15,
                Some("f4e") => pick + at,
                Some("b4e") => (8 + pick - at) & 7,
                Some("rc8") => pick,
                Some("ecl") => at.max(pick),
                Some("ecr") => at.min(pick),
                Some(_) => (pick & 1) * 2 + (at & 1),
            };
            let byte = bytes[(nibble & 7) as usize];
            if nibble < 8 { byte } else { (byte.cast_signed() >> 7).cast_unsigned() }
        };
        u32::from_le_bytes([0, 1, 2, 3].map(byte)).into()
    })
}

/// `fns`: the `offset`-th set bit, counting from `base` in the direction of its sign.
fn find_nth([bits, base, offset]: [u64; 3]) -> u64 {
    let (base, offset) = ((base & mask(32)) as i64, signed(offset, 32));
    let places = (0..if offset == 0 { 1 } else { 32 }).map(|step| base + step * offset.signum());
    let mut set = places.take_while(|at| (0..32).contains(at)).filter(|at| bits >> at & 1 == 1);
    set.nth(offset.unsigned_abs().saturating_sub(1) as usize).map_or(NOT_FOUND, |at| at as u64)
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let ty = decoder.integer()?;
    let (bits, kept) = (ty.bits, mask(ty.bits));
    let clamps = decoder.pick(&["clamp", "wrap"]) == Some("clamp");
    let amount = move |value: u64| if clamps { (value as u32).min(32) } else { value as u32 & 31 };
    let (count, formula): (_, Formula) = match decoder.opcode() {
        Opcode::Popc => (1, Box::new(move |[a, ..]| (a & kept).count_ones().into())),
        Opcode::Clz => {
            (1, Box::new(move |[a, ..]| ((a & kept).leading_zeros() + bits - 64).into()))
        }
        Opcode::Brev => (1, Box::new(move |[a, ..]| a.reverse_bits() >> (64 - bits))),
        Opcode::Bfind => {
            let from_top = decoder.take("shiftamt");
            (
                1,
                Box::new(move |[a, ..]| {
                    let found = ty.value(a).max(!ty.value(a)).checked_ilog2();
                    found.map_or(NOT_FOUND, |at| if from_top { bits - 1 - at } else { at }.into())
                }),
            )
        }
        Opcode::Bfe => (
            3,
            Box::new(move |[a, start, length]| {
                let field = ty.value(a).unbounded_shr(start as u32 & 255) as u64;
                let length = (length as u32 & 255).min(64);
                if ty.signed && length > 0 {
                    signed(field, length) as u64
                } else {
                    field & mask(length)
                }
            }),
        ),
        Opcode::Bmsk => {
            (2, Box::new(move |[start, length, _]| mask(amount(length)) << amount(start)))
        }
        Opcode::Szext => (
            2,
            Box::new(move |[a, width, _]| match amount(width) {
                width @ 1.. if ty.signed => signed(a, width) as u64,
                width => a & mask(width),
            }),
        ),
        Opcode::Fns => (3, Box::new(find_nth)),
        Opcode::Prmt => (3, permute(decoder.pick(&["f4e", "b4e", "rc8", "ecl", "ecr", "rc16"]))),
        Opcode::Shf => {
            let is_left = decoder.pick(&["l", "r"])? == "l";
            (
                3,
                Box::new(move |[low, high, by]| {
                    (high << 32 | low & mask(32))
                        >> if is_left { 32 - amount(by) } else { amount(by) }
                }),
            )
        }
        Opcode::Bfi => {
            let [to, from @ ..] = decoder.registers::<5>()?;
            code.pure(to, from, move |[field, base, start, length]| {
                let place = |value: u64| {
                    (value & mask(length as u32 & 255)).unbounded_shl(start as u32 & 255)
                };
                (base & !place(u64::MAX) | place(field)) & kept
            });
            return Some(());
        }
        _ => {
            let [to, from @ ..] = decoder.registers::<5>()?;
            code.pure(to, from, move |[a, b, c, table]| {
                let side = |value: u64, wanted: u64| if wanted & 1 == 1 { value } else { !value };
                let rows = (0..8).filter(|row| table >> row & 1 == 1);
                rows.fold(0, |all, row| all | side(a, row >> 2) & side(b, row >> 1) & side(c, row))
                    & kept
            });
            return Some(());
        }
    };
    let (to, from) = decoder.operands(count)?;
    code.pure(to, from, move |all| formula(all) & kept);
    Some(())
}
