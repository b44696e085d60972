//! A warp's matrices: `ldmatrix`, `stmatrix`, `movmatrix` and `mma`.

use super::{
    decoder::{Decoder, Kind},
    memory::generic,
    warp::collective,
};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{BF16, F16, F32, Format, Rounding, power_of_two},
    machine::{Lanes, Machine},
    program::Reach,
};
use ptx_explorer_ptx::Opcode;
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

/// The bits that a tensor core keeps below the largest term's leading one.
const KEPT_BITS: i32 = 25;

/// An element of a factor.
#[derive(Clone, Copy, Default)]
pub struct Factor {
    pub value: f64,
    exponent: i32,
}

/// A row of A or a column of B.
pub type Strip = [Factor; 16];

impl Factor {
    pub fn new(format: Format, bits: u64) -> Self {
        let value = format.value(bits);
        Self { value, exponent: if value == 0.0 { i32::MIN / 4 } else { format.exponent_of(bits) } }
    }
}

/// `c + a · b`, and whether that is exact. Products are exact, are aligned to the largest and cut,
/// and are then summed: the model that published measurements of Hopper's tensor cores give.
pub fn dot(a: &Strip, b: &Strip, c: Factor, format: Format) -> (u64, bool) {
    let terms = || {
        a.iter()
            .zip(b)
            .map(|(a, b)| (a.value * b.value, a.exponent + b.exponent))
            .chain([(c.value, c.exponent)])
    };
    let largest = terms().map(|(_, exponent)| exponent).fold(-400, i32::max);
    let scale = power_of_two(KEPT_BITS - largest);
    let (cut, whole) = terms().fold((0.0, 0.0), |(cut, whole), (value, _)| {
        (cut + (value * scale).trunc(), whole + value)
    });
    let sum = cut / scale;
    let overflows = sum.abs() >= power_of_two(128);
    let bits = format
        .round(sum, if format == F32 && !overflows { Rounding::Zero } else { Rounding::Nearest });
    (bits, format.value(bits) == whole)
}

/// The strips of 16-bit elements that some inputs of each lane hold. Every eight lanes' worth of
/// strips comes from `per_step` registers, and then the next eight elements along them do.
pub fn strips(
    m: &Machine<'_>,
    lanes: &Lanes<'_>,
    inputs: Range<usize>,
    per_step: usize,
    format: Format,
) -> Vec<Strip> {
    let mut strips = vec![Strip::default(); lanes.0.len() / 4 * per_step];
    for (register, input) in inputs.enumerate() {
        for (thread, word) in lanes.inputs(m, input).into_iter().enumerate() {
            let (warp, lane) = (thread / 32, thread % 32);
            let strip = 16 * warp + 8 * (register % per_step) + lane / 4;
            let k = 8 * (register / per_step) + 2 * (lane % 4);
            strips[strip][k..k + 2]
                .copy_from_slice(&[0, 16].map(|shift| Factor::new(format, word >> shift)));
        }
    }
    strips
}

/// D = A·B + C, in the layout that `mma` and `wgmma` share. C is in the inputs from `first` on, if
/// at all. Every output gets `mark` too. Returns whether all is exact.
pub fn accumulate(
    m: &mut Machine<'_>,
    lanes: &Lanes<'_>,
    [a, b]: [&[Strip]; 2],
    first: Option<usize>,
    format: Format,
    mark: u64,
) -> bool {
    let (per_register, mut is_exact) = (32 / format.bits() as usize, true);
    let mut results = Vec::new();
    for register in 0..b.len() / 2 / per_register {
        let mut words =
            first.map_or_else(|| vec![0; lanes.0.len()], |first| lanes.inputs(m, first + register));
        for (thread, word) in words.iter_mut().enumerate() {
            let (warp, lane, old) = (thread / 32, thread % 32, std::mem::replace(word, mark));
            for part in 0..per_register {
                let (element, shift) = (register * per_register + part, 16 * part);
                let row = 16 * warp + 8 * (element >> 1 & 1) + lane / 4;
                let column = 8 * (element >> 2) + 2 * (lane % 4) + (element & 1);
                let (bits, exact) =
                    dot(&a[row], &b[column], Factor::new(format, old >> shift), format);
                *word |= bits << shift;
                is_exact &= exact;
            }
        }
        results.push(words);
    }
    results
        .iter()
        .enumerate()
        .for_each(|(register, words)| lanes.output(m, register, |thread| words[thread]));
    is_exact
}

/// The formats of D, and of A and B.
pub fn formats(decoder: &mut Decoder<'_>) -> Option<(Format, Format)> {
    match (decoder.kind()?, decoder.kind()?, decoder.kind()?) {
        (Kind::Float(result @ (F16 | F32), 1), a @ Kind::Float(factor @ (F16 | BF16), 1), b)
            if a == b =>
        {
            Some((result, factor))
        }
        _ => None,
    }
}

fn mma(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let steps = if decoder.pick(&["m16n8k16", "m16n8k8"])? == "m16n8k16" { 2 } else { 1 };
    decoder.require("row").and(decoder.require("col"))?;
    let (result, factor) = formats(decoder)?;
    (decoder.kind()? == Kind::Float(result, 1)).then_some(())?;
    let all = decoder.arguments.iter().map(|one| one.registers()).collect::<Option<Vec<_>>>()?;
    let accumulators = result.bits() as usize / 8;
    all.iter().map(Vec::len).eq([accumulators, 2 * steps, steps, accumulators]).then_some(())?;
    collective(code, decoder, Reach::Warp, all[1..].concat(), all[0].clone(), move |m, lanes| {
        lanes.require(32)?;
        let a = strips(m, lanes, 0..2 * steps, 2, factor);
        let b = strips(m, lanes, 2 * steps..3 * steps, 1, factor);
        if !accumulate(m, lanes, [&a, &b], Some(3 * steps), result, 0) {
            m.remark(lanes.first(), Severity::Note, Code::MmaRounding, |_| {
                (
                    "this `mma` rounds, and only exact products were compared with a card".into(),
                    "the last bits may differ from a GPU's",
                )
            });
        }
        m.steps += 64;
        lanes.pass(m);
        Ok(())
    })
}

/// An 8×8 matrix of 16-bit elements, as a word for each lane: four lanes to a row.
fn transposed(words: &[u64]) -> Vec<u64> {
    let element =
        |row: usize, column: usize| words[4 * row + column / 2] >> (16 * (column % 2)) & mask(16);
    (0..32)
        .map(|lane| element(2 * (lane % 4), lane / 4) | element(2 * (lane % 4) + 1, lane / 4) << 16)
        .collect()
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync").and(decoder.require("aligned"))?;
    if decoder.opcode() == Opcode::Mma {
        return mma(code, decoder);
    }
    decoder.require("m8n8").and(decoder.require("b16"))?;
    let transposes = decoder.take("trans");
    if decoder.opcode() == Opcode::Movmatrix {
        let [to, from] = decoder.registers().filter(|_| transposes)?;
        return collective(code, decoder, Reach::Warp, vec![from], vec![to], |m, lanes| {
            lanes.require(32)?;
            let words = transposed(&lanes.inputs(m, 0));
            lanes.output(m, 0, |lane| words[lane]);
            Ok(())
        });
    }
    let count =
        1 << decoder.find(|word| ["x1", "x2", "x4"].iter().position(|&known| known == word))?;
    let (loads, space) = (decoder.opcode() == Opcode::Ldmatrix, decoder.space());
    let [first, second] = &decoder.arguments[..] else { return None };
    let (values, pointer) = if loads { (first, second) } else { (second, first) };
    let values = values.registers().filter(|all| all.len() == count)?;
    let address = generic(code, pointer.address()?, space);
    let (inputs, outputs) = if loads {
        (vec![address], values)
    } else {
        ([vec![address], values].concat(), Vec::new())
    };
    // The warp moves the rows as one, so its lanes are in order before and after.
    collective(code, decoder, Reach::Warp, inputs, outputs, move |m, lanes| {
        lanes.require(32)?;
        lanes.synchronise(m);
        let (addresses, oriented) =
            (
                lanes.inputs(m, 0),
                |words: Vec<u64>| if transposes { transposed(&words) } else { words },
            );
        for matrix in 0..count {
            let mut words = if loads { vec![0; 32] } else { oriented(lanes.inputs(m, 1 + matrix)) };
            for (lane, row) in (8 * matrix..).zip(words.chunks_mut(4)) {
                let (thread, address) = (lanes.0[lane].0, addresses[lane]);
                let mut bytes: Vec<_> =
                    row.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect();
                let moved = m.require_own_shared(thread, address).and_then(|()| match loads {
                    true => m.read(thread, address, 16, 16).map(|read| bytes.copy_from_slice(read)),
                    false => m.write(thread, address, &bytes, 16),
                });
                moved.map_err(|stop| m.placed(thread, stop))?;
                row.iter_mut()
                    .zip(bytes.chunks(4))
                    .for_each(|(word, bytes)| *word = crate::bits::little_endian(bytes));
            }
            let words = oriented(words);
            lanes.output(m, matrix, |lane| words[lane]);
        }
        lanes.synchronise(m);
        Ok(())
    })
}
