//! Counting, finding and moving bits and bytes.

use super::decoder::{Decoder, Integer};
use crate::{
    bits::{mask, signed},
    code::CodeBuilder,
    program::Reg,
};
use ptx_explorer_ptx::Opcode;

const NOT_FOUND: u64 = mask(32);

/// Each mode of `prmt`, with the selectors that the two lowest bits of its operand stand for.
const MODES: [(&str, [u16; 4]); 6] = [
    ("f4e", [0x3210, 0x4321, 0x5432, 0x6543]),
    ("b4e", [0x5670, 0x6701, 0x7012, 0x0123]),
    ("rc8", [0x0000, 0x1111, 0x2222, 0x3333]),
    ("ecl", [0x3210, 0x3211, 0x3222, 0x3333]),
    ("ecr", [0x0000, 0x1110, 0x2210, 0x3210]),
    ("rc16", [0x1010, 0x3232, 0x1010, 0x3232]),
];

fn permute(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let [to, a, b, mut selector] = decoder.registers()?;
    if let Some((_, selectors)) = decoder.find(|word| MODES.into_iter().find(|it| it.0 == word)) {
        selector = code.derive([selector], move |[pick]| selectors[pick as usize & 3].into());
    }
    code.pure(to, [a, b, selector], |[a, b, selector]| {
        let byte = |at: u32| {
            let nibble = selector as u32 >> (4 * at);
            let byte = (if nibble & 4 == 0 { a } else { b }) as u32 >> (8 * (nibble & 3)) & 255;
            (if nibble & 8 == 0 { byte } else { (byte >> 7) * 255 }) << (8 * at)
        };
        (byte(0) | byte(1) | byte(2) | byte(3)).into()
    });
    Some(())
}

/// `fns`: the `offset`-th set bit, counting from `base` in the direction of its sign.
fn find_nth([bits, base, offset]: [u64; 3]) -> u64 {
    let (base, offset) = ((base & mask(32)) as i64, signed(offset, 32));
    let places = (0..if offset == 0 { 1 } else { 32 }).map(|step| base + step * offset.signum());
    let mut set = places.take_while(|at| (0..32).contains(at)).filter(|at| bits >> at & 1 == 1);
    set.nth(offset.unsigned_abs().saturating_sub(1) as usize).map_or(NOT_FOUND, |at| at as u64)
}

/// The lowest `length` bits, extended as `ty` says.
#[inline]
fn field(ty: Integer, value: u64, length: u32) -> u64 {
    let kept = mask(length);
    let sign = if ty.signed { kept ^ kept >> 1 } else { 0 };
    (value & kept ^ sign).wrapping_sub(sign) & mask(ty.bits)
}

/// `bfe`. Above its top bit, a signed number goes on with its sign.
#[inline]
fn extract(ty: Integer, [a, start, length]: [u64; 3]) -> u64 {
    let (value, start) = (ty.extended(a), start as u32 & 255);
    let fill = if ty.signed { (value >> 63).wrapping_neg() } else { 0 };
    field(ty, (value ^ fill).unbounded_shr(start) ^ fill, length as u32 & 255)
}

/// `lop3`: each bit of the result is the bit of `table` that the three operands' bits number.
fn look_up([a, b, c, table]: [u64; 4]) -> u64 {
    let choose = |by: u32, clear: u32, set: u32| clear ^ (clear ^ set) & by;
    let row = |at: u32| (table as u32 >> at & 1).wrapping_neg();
    let by_c = |at: u32| choose(c as u32, row(at), row(at + 1));
    let by_b = |at: u32| choose(b as u32, by_c(at), by_c(at + 2));
    choose(a as u32, by_b(0), by_b(4)).into()
}

fn logic(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let combination = decoder.pick(&["and", "or"]);
    let (results, sources) = decoder.arguments.split_first()?;
    let sources = sources.iter().map(|one| one.register()).collect::<Option<Vec<Reg>>>()?;
    let (&from, rest) = sources.split_first_chunk()?;
    let word = match (combination, &results.registers()?[..], rest) {
        (None, &[to], []) => to,
        (Some(_), [_, _], [_]) => code.register(),
        _ => return None,
    };
    code.pure(word, from, look_up);
    if let (&[to, predicate], &[other]) = (&results.registers()?[..], rest) {
        let needed = if combination == Some("and") { 2 } else { 1 };
        code.pure(predicate, [word, other], move |[word, other]| {
            (u64::from(word != 0) + (other & 1) >= needed).into()
        });
        code.copy(&[to], &[word]);
    }
    Some(())
}

fn count(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, ty: Integer) -> Option<()> {
    let ([to, a], bits) = (decoder.registers()?, ty.bits);
    match decoder.opcode() {
        Opcode::Popc => code.pure(to, [a], move |[a]| (a & mask(bits)).count_ones().into()),
        Opcode::Clz => {
            code.pure(to, [a], move |[a]| ((a & mask(bits)).leading_zeros() + bits - 64).into());
        }
        Opcode::Brev => code.pure(to, [a], move |[a]| a.reverse_bits() >> (64 - bits)),
        _ => {
            let from_top = decoder.take("shiftamt");
            code.pure(to, [a], move |[a]| {
                let found = (if a & ty.sign() == 0 { a } else { !a } & mask(bits)).checked_ilog2();
                found.map_or(NOT_FOUND, |at| if from_top { bits - 1 - at } else { at }.into())
            });
        }
    }
    Some(())
}

/// Those whose amounts either wrap at 32 or stop there.
fn bounded(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, ty: Integer) -> Option<()> {
    let kept = if decoder.pick(&["clamp", "wrap"])? == "clamp" { u32::MAX } else { 31 };
    let amount = move |register: u64| (register as u32 & kept).min(32);
    match decoder.opcode() {
        Opcode::Bmsk => {
            let [to, from @ ..] = decoder.registers::<3>()?;
            code.pure(to, from, move |[start, length]| {
                mask(amount(length)) << amount(start) & mask(32)
            });
        }
        Opcode::Szext => {
            let [to, from @ ..] = decoder.registers::<3>()?;
            code.pure(to, from, move |[a, width]| field(ty, a, amount(width)));
        }
        _ => {
            let (is_left, (to, from)) = (decoder.pick(&["l", "r"])? == "l", decoder.operands(3)?);
            code.pure(to, from, move |[low, high, by]| {
                let by = if is_left { 32 - amount(by) } else { amount(by) };
                (high << 32 | low & mask(32)) >> by & mask(32)
            });
        }
    }
    Some(())
}

/// `clmad`: a product and a sum of polynomials over the field of two elements.
fn carryless(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let shift = if decoder.pick(&["lo", "hi"])? == "hi" { 64 } else { 0 };
    let (to, from) = decoder.operands(3)?;
    decoder.note_new(code);
    code.pure(to, from, move |[a, b, c]| {
        let terms = (0..64).filter(|bit| a >> bit & 1 == 1).map(|bit| u128::from(b) << bit);
        (terms.fold(0, |sum, term| sum ^ term) >> shift) as u64 ^ c
    });
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let ty = decoder.integer()?;
    match decoder.opcode() {
        Opcode::Popc | Opcode::Clz | Opcode::Brev | Opcode::Bfind => count(code, decoder, ty),
        Opcode::Bmsk | Opcode::Szext | Opcode::Shf => bounded(code, decoder, ty),
        Opcode::Clmad => carryless(code, decoder),
        Opcode::Prmt => permute(code, decoder),
        Opcode::Lop3 => logic(code, decoder),
        Opcode::Fns => decoder.operands(3).map(|(to, from)| code.pure(to, from, find_nth)),
        Opcode::Bfe => {
            decoder.operands(3).map(|(to, from)| code.pure(to, from, move |all| extract(ty, all)))
        }
        _ => {
            let [to, from @ ..] = decoder.registers::<5>()?;
            code.pure(to, from, move |[field, base, start, length]| {
                let place = |value: u64| {
                    (value & mask(length as u32 & 255)).unbounded_shl(start as u32 & 255)
                };
                (base & !place(u64::MAX) | place(field)) & mask(ty.bits)
            });
            Some(())
        }
    }
}
