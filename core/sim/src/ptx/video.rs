//! The video instructions, which compute on bytes, halves and words that selectors pick.

use super::decoder::{Decoder, Integer, Selector};
use crate::{bits::mask, code::CodeBuilder};
use ptx_explorer_ptx::{Instruction, Opcode, Operand};
use std::borrow::Cow;

type Formula = fn(i128, i128) -> i128;

/// Where a number lies in a word, or in two words side by side.
#[derive(Debug, Clone, Copy)]
struct Field {
    ty: Integer,
    shift: u32,
}

impl Field {
    /// Of a scalar instruction: `b0` to `b3`, `h0`, `h1`, or else the whole word.
    fn selected(ty: Integer, Selector { part, .. }: Selector<'_>) -> Option<Self> {
        let (bits, index) = match *part.as_bytes() {
            [] => (32, 0),
            [b'b', digit @ b'0'..=b'3'] => (8, digit - b'0'),
            [b'h', digit @ b'0'..=b'1'] => (16, digit - b'0'),
            _ => return None,
        };
        Some(Self { ty: Integer { bits, ..ty }, shift: bits * u32::from(index) })
    }

    fn read(self, word: u64) -> i128 {
        self.ty.value(word >> self.shift)
    }

    fn write(self, word: u64, value: i128) -> u64 {
        let place = mask(self.ty.bits) << self.shift;
        (word & !place | (value as u64) << self.shift & place) & mask(32)
    }
}

/// How many numbers a video instruction computes at once. `None` for any other instruction.
pub fn lanes(opcode: Opcode) -> Option<u32> {
    use Opcode::*;
    match opcode {
        Vabsdiff | Vadd | Vmad | Vmax | Vmin | Vset | Vshl | Vshr | Vsub => Some(1),
        Vabsdiff2 | Vadd2 | Vavrg2 | Vmax2 | Vmin2 | Vset2 | Vsub2 => Some(2),
        Vabsdiff4 | Vadd4 | Vavrg4 | Vmax4 | Vmin4 | Vset4 | Vsub4 => Some(4),
        _ => None,
    }
}

fn split_operand<'a>(operand: &Operand<'a>) -> (Operand<'a>, Selector<'a>) {
    let (word, is_negated) = match (operand, &operand.words()[..]) {
        (Operand::Register(word) | Operand::Symbol(word), _) => (*word, false),
        (Operand::Unknown(text), &[word])
            if text.strip_suffix(word).map(str::trim) == Some("-") =>
        {
            (word, true)
        }
        _ => return (operand.clone(), Selector::default()),
    };
    let (name, part) = word
        .rsplit_once('.')
        .filter(|(_, part)| part.len() > 1 && part.starts_with(['b', 'h']))
        .unwrap_or((word, ""));
    let plain = if name.starts_with('%') { Operand::Register(name) } else { Operand::Symbol(name) };
    (plain, Selector { part, is_negated })
}

/// Takes the signs and the selectors off the operands of a video instruction, for its decoder.
/// Any other instruction stays as it is.
pub fn split_selectors<'i, 'a>(
    instruction: &'i Instruction<'a>,
) -> (Cow<'i, Instruction<'a>>, Vec<Selector<'a>>) {
    if lanes(instruction.name.opcode).is_none() {
        return (Cow::Borrowed(instruction), Vec::new());
    }
    let (operands, selectors) = instruction.operands.iter().map(split_operand).unzip();
    (Cow::Owned(Instruction { operands, ..*instruction }), selectors)
}

fn formula(decoder: &mut Decoder<'_>) -> Option<Formula> {
    use Opcode::*;
    Some(match decoder.opcode() {
        Vadd | Vadd2 | Vadd4 => |a, b| a + b,
        Vsub | Vsub2 | Vsub4 => |a, b| a - b,
        Vabsdiff | Vabsdiff2 | Vabsdiff4 => |a, b| (a - b).abs(),
        Vmin | Vmin2 | Vmin4 => i128::min,
        Vmax | Vmax2 | Vmax4 => i128::max,
        // A half rounds away from zero.
        Vavrg2 | Vavrg4 => |a, b| (a + b + i128::from(a + b >= 0)) >> 1,
        opcode @ (Vshl | Vshr) => match (opcode, decoder.pick(&["clamp", "wrap"])?) {
            (Vshl, "clamp") => |a, by| a << (by as u32).min(32),
            (Vshl, _) => |a, by| a << (by & 31),
            (_, "clamp") => |a, by| a >> (by as u32).min(32),
            _ => |a, by| a >> (by & 31),
        },
        _ => match decoder.pick(&["eq", "ne", "lt", "le", "gt", "ge"])? {
            "eq" => |a, b| (a == b).into(),
            "ne" => |a, b| (a != b).into(),
            "lt" => |a, b| (a < b).into(),
            "le" => |a, b| (a <= b).into(),
            "gt" => |a, b| (a > b).into(),
            _ => |a, b| (a >= b).into(),
        },
    })
}

/// Cards since Maxwell lack most of these instructions, and ptxas puts a sequence in their place.
fn note_sequence(code: &mut CodeBuilder, decoder: &Decoder<'_>) {
    decoder
        .note_unrecorded(code, "ptxas's code for it departs from PTX's definition at some values");
}

/// `vmad`. The operands' types and signs decide whether the result is signed.
fn multiply_add(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    types: [Integer; 3],
) -> Option<()> {
    let ((to, from), [d, a, b, c]) = (decoder.operands(3)?, decoder.selectors[..].try_into().ok()?);
    let (first, second) = (Field::selected(types[1], a)?, Field::selected(types[2], b)?);
    let (negates_product, negates_addend) = (a.is_negated != b.is_negated, c.is_negated);
    let (plus_one, saturates) = (decoder.take("po"), decoder.take("sat"));
    let changes = [negates_product, negates_addend, plus_one].into_iter().filter(|&is| is).count();
    (changes <= 1 && d == Selector::default() && c.part.is_empty()).then_some(())?;
    let shift =
        decoder.pick(&["shr7", "shr15"]).map_or(0, |word| if word == "shr7" { 7 } else { 15 });
    let signed = first.ty.signed || second.ty.signed || negates_product || negates_addend;
    let ty = Integer { bits: 32, signed };
    let is_unsigned_word = |field: Field| field.ty == Integer { bits: 32, signed: false };
    if (saturates || shift > 0) && (!signed || is_unsigned_word(first) || is_unsigned_word(second))
    {
        note_sequence(code, decoder);
    }
    code.pure(to, from, move |[a, b, c]| {
        let signed = |value: i128, is_negated: bool| if is_negated { -value } else { value };
        let product = signed(first.read(a) * second.read(b), negates_product);
        let sum = (product + signed(ty.value(c), negates_addend) + i128::from(plus_one)) >> shift;
        (if saturates { ty.clamp(sum) } else { sum }) as u64 & mask(32)
    });
    Some(())
}

/// The result is combined with a third operand, or merged into it, or stands alone.
fn scalar(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, types: [Integer; 3]) -> Option<()> {
    let [result, first, second] =
        [0, 1, 2].map(|at| Field::selected(types[at], *decoder.selectors.get(at)?));
    let (result, first, second) = (result?, first?, second?);
    let (formula, saturates) = (formula(decoder)?, decoder.take("sat"));
    let (secondary, merges) = (decoder.pick(&["add", "min", "max"]), result.ty.bits < 32);
    let combine: Formula = match secondary {
        None => |value, _| value,
        Some(_) if merges => return None,
        Some("add") => |value, c| value + c,
        Some("min") => i128::min,
        Some(_) => i128::max,
    };
    let (to, from) = decoder.operands(2 + usize::from(merges || secondary.is_some()))?;
    let selects = matches!(secondary, Some("min" | "max")) && decoder.opcode() != Opcode::Vset;
    if selects
        || result.shift == 16 && result.ty.bits == 16
        || saturates && (merges || decoder.opcode() == Opcode::Vshl)
    {
        note_sequence(code, decoder);
    }
    code.pure(to, from, move |[a, b, c]| {
        let exact = formula(first.read(a), second.read(b));
        let value = if saturates { result.ty.clamp(exact) } else { exact };
        result.write(c, combine(value, result.ty.value(c)))
    });
    Some(())
}

/// The digits of a selector such as `b3210`, lowest lane first. Each is below `limit`.
fn digits(part: &str, lanes: u32, limit: u32) -> Option<Vec<u32>> {
    let digits = part.strip_prefix(if lanes == 2 { 'h' } else { 'b' })?.chars().rev();
    digits.map(|digit| digit.to_digit(limit)).collect()
}

/// Each lane picks its two numbers from both sources. Those in the result's mask are added to a third
/// operand, or merged into it.
fn packed(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    types: [Integer; 3],
    lanes: u32,
) -> Option<()> {
    let (formula, saturates, adds) = (formula(decoder)?, decoder.take("sat"), decoder.take("add"));
    let ((to, from), bits) = (decoder.operands(3)?, 32 / lanes);
    let picked = |at: usize, usual: u32, limit: u32| match decoder.selectors.get(at)?.part {
        "" => Some((usual..usual + lanes).collect()),
        part => digits(part, lanes, limit).filter(|all| at == 0 || all.len() == lanes as usize),
    };
    let picks = [picked(0, 0, lanes)?, picked(1, 0, 2 * lanes)?, picked(2, lanes, 2 * lanes)?];
    let field =
        |at: usize, index: u32| Field { ty: Integer { bits, ..types[at] }, shift: bits * index };
    let source = |at: usize, lane: u32| field(at, picks[at][lane as usize]);
    let written = (0..lanes).filter(|lane| picks[0].contains(lane));
    let fields: Vec<_> =
        written.map(|lane| [field(0, lane), source(1, lane), source(2, lane)]).collect();
    code.pure(to, from, move |[a, b, c]| {
        let both = b << 32 | a & mask(32);
        fields.iter().fold(c, |word, [result, first, second]| {
            let exact = formula(first.read(both), second.read(both));
            let value = if saturates { result.ty.clamp(exact) } else { exact };
            if adds {
                word.wrapping_add(value as u64) & mask(32)
            } else {
                result.write(word, value)
            }
        })
    });
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let opcode = decoder.opcode();
    let mut word = || decoder.integer().filter(|ty| ty.bits == 32);
    let result = match opcode {
        Opcode::Vset | Opcode::Vset2 | Opcode::Vset4 => Integer { bits: 32, signed: false },
        _ => word()?,
    };
    let types = [result, word()?, word()?];
    let is_stray =
        |(at, it): (usize, &Selector<'_>)| it.is_negated || at == 3 && !it.part.is_empty();
    match lanes(opcode)? {
        _ if opcode == Opcode::Vmad => multiply_add(code, decoder, types),
        _ if decoder.selectors.iter().enumerate().any(is_stray) => None,
        1 => scalar(code, decoder, types),
        lanes => packed(code, decoder, types, lanes),
    }
}
