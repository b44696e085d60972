//! `wmma` on 16-bit floats, as loads, stores and two `mma.m16n8k16`.
//!
//! PTX does not say which lane holds which element. This is the layout in ptxas's code for sm_90.
//! It computes `m8n32k16` transposed, as an `m32n8k16` with the factors swapped.

use super::{
    barriers,
    decoder::{Argument, Decoder, Kind},
    matrix,
    memory::{Semantics, generic, transfer},
    special,
};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{BF16, F16, F32, Format, Rounding},
    program::Reg,
};
use ptx_explorer_ptx::InstructionName;

/// The extent that the factors share.
const K: u64 = 16;
/// The registers of a fragment of A or B in `f16`. A smaller one repeats itself to fill them.
const F16_REGISTERS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Matrix {
    A,
    B,
    /// C or D.
    Accumulator,
}

#[derive(Debug, Clone, Copy)]
struct Shape {
    m: u64,
    n: u64,
}

/// How a matrix is spread over a warp, in blocks of 8×8. In each, four lanes share a strip, and each
/// lane has two neighbours along it.
struct Fragment {
    /// The first strip of each block, and where along that the block starts.
    blocks: Vec<(u64, u64)>,
    /// Otherwise they are columns.
    strips_are_rows: bool,
    strips: u64,
    length: u64,
}

impl Shape {
    fn decode(decoder: &mut Decoder<'_>) -> Option<Self> {
        decoder.find(|word| match word {
            "m16n16k16" => Some(Self { m: 16, n: 16 }),
            "m32n8k16" => Some(Self { m: 32, n: 8 }),
            "m8n32k16" => Some(Self { m: 8, n: 32 }),
            _ => None,
        })
    }

    fn is_transposed(self) -> bool {
        self.m < self.n
    }

    fn fragment(self, matrix: Matrix) -> Fragment {
        let (strips_are_rows, strips, length) = match matrix {
            Matrix::A => (true, self.m, K),
            Matrix::B => (false, self.n, K),
            Matrix::Accumulator if self.is_transposed() => (false, self.n, self.m),
            Matrix::Accumulator => (true, self.m, self.n),
        };
        // What `mma` takes as its second factor comes 8 strips at a time, and all else 16.
        let is_second = matrix == if self.is_transposed() { Matrix::A } else { Matrix::B };
        let (tile, mut blocks) = (if is_second { 8 } else { 16 }, Vec::new());
        for first in (0..strips).step_by(tile as usize) {
            for along in (0..length).step_by(8) {
                blocks.extend((first..first + tile).step_by(8).map(|strip| (strip, along)));
            }
        }
        Fragment { blocks, strips_are_rows, strips, length }
    }

    /// How many registers an instruction names for a matrix.
    fn registers(self, matrix: Matrix, format: Format) -> usize {
        match (matrix, format) {
            (Matrix::A | Matrix::B, F16) => F16_REGISTERS,
            _ => self.fragment(matrix).blocks.len() * format.bits() as usize / 16,
        }
    }
}

fn format(decoder: &mut Decoder<'_>) -> Option<Format> {
    match decoder.kind()? {
        Kind::Float(format @ (F16 | BF16 | F32), 1) => Some(format),
        _ => None,
    }
}

fn words(registers: &[Reg]) -> Vec<(Reg, u32)> {
    registers.iter().map(|&register| (register, 32)).collect()
}

/// A new register for each of `count` elements, with its width.
fn elements(code: &mut CodeBuilder, count: usize, format: Format) -> Vec<(Reg, u32)> {
    (0..count).map(|_| (code.register(), format.bits())).collect()
}

fn synchronise(code: &mut CodeBuilder) -> Option<()> {
    let members = vec![Argument::Register(code.constant(mask(32)))];
    barriers::decode(code, &mut Decoder::new(InstructionName::new("bar.warp.sync"), members))
}

/// `wmma.load` and `wmma.store`.
fn access(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    shape: Shape,
    loads: bool,
) -> Option<()> {
    let matrix = match (loads, decoder.pick(&["a", "b", "c", "d"])?) {
        (true, "a") => Matrix::A,
        (true, "b") => Matrix::B,
        (true, "c") | (false, "d") => Matrix::Accumulator,
        _ => return None,
    };
    let (fragment, space) = (shape.fragment(matrix), decoder.space());
    let format = format(decoder)
        .filter(|&it| it != if matrix == Matrix::Accumulator { BF16 } else { F32 })?;
    let is_along = (decoder.pick(&["row", "col"])? == "row") == fragment.strips_are_rows;
    let ([first, second], rest) = decoder.arguments.split_first_chunk()?;
    let stride = match rest {
        [] => code.constant(if is_along { fragment.length } else { fragment.strips }),
        [stride] => stride.register()?,
        _ => return None,
    };
    let (values, pointer) = if loads { (first, second) } else { (second, first) };
    let values = values.registers().filter(|all| all.len() == shape.registers(matrix, format))?;
    let (base, lane) = (generic(code, pointer.address()?, space), special::read(code, "%laneid")?);
    let (size, elements) =
        (format.bits() as usize / 8, elements(code, 2 * fragment.blocks.len(), format));
    if !loads {
        code.repack(&elements, &words(&values));
    }
    // Neighbours that lie side by side in memory move as one, as they do on the card.
    let together = if is_along { 2 } else { 1 };
    let places =
        fragment.blocks.iter().flat_map(|&(strip, along)| [(strip, along), (strip, along + 1)]);
    synchronise(code)?;
    for ((strip, along), moved) in places.step_by(together).zip(elements.chunks(together)) {
        let address = code.derive([base, lane, stride], move |[base, lane, stride]| {
            let (strip, along) = (strip + lane / 4, along + 2 * (lane % 4));
            let (major, minor) = if is_along { (strip, along) } else { (along, strip) };
            let index = major.wrapping_mul(stride & mask(32)).wrapping_add(minor);
            base.wrapping_add(index.wrapping_mul(size as u64))
        });
        let parts = moved.iter().enumerate().map(|(at, &(element, _))| (element, at * size, size));
        transfer(code, loads, address, parts.collect(), together * size, Semantics::Weak);
    }
    synchronise(code)?;
    if loads {
        for repeat in values.chunks(elements.len() * size / 4) {
            code.repack(&words(repeat), &elements);
        }
    }
    Some(())
}

/// Changes the format of an accumulator. `.satfinite` also makes a NaN zero.
fn convert(
    code: &mut CodeBuilder,
    (to, target): (&[Reg], Format),
    (from, source): (&[Reg], Format),
    stays_finite: bool,
) {
    if target == source && !stays_finite {
        return code.copy(to, from);
    }
    let (given, made) = (elements(code, 8, source), elements(code, 8, target));
    code.repack(&given, &words(from));
    for (&(made, _), &(given, _)) in made.iter().zip(&given) {
        code.pure(made, [given], move |[bits]| {
            let bits = source.convert(bits, target, Rounding::Nearest);
            match target.value(bits) {
                value if !stays_finite || value.is_finite() => bits,
                value if value.is_nan() => 0,
                _ => bits & target.sign() | target.largest(),
            }
        });
    }
    code.repack(&words(to), &made);
}

/// `wmma.mma`. The fragments are the same whichever way their matrices lay in memory.
fn multiply(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, shape: Shape) -> Option<()> {
    decoder.pick(&["row", "col"]).and(decoder.pick(&["row", "col"]))?;
    let (result, factor, addend) =
        match std::iter::from_fn(|| format(decoder)).collect::<Vec<_>>()[..] {
            [result @ (F16 | F32), addend @ (F16 | F32)] => (result, F16, addend),
            [F32, BF16, BF16, F32] => (F32, BF16, F32),
            _ => return None,
        };
    let stays_finite = decoder.take("satfinite");
    let all = decoder.arguments.iter().map(Argument::registers).collect::<Option<Vec<_>>>()?;
    let [d, a, b, c] = &all[..] else { return None };
    let matrices = [
        (Matrix::Accumulator, result),
        (Matrix::A, factor),
        (Matrix::B, factor),
        (Matrix::Accumulator, addend),
    ];
    let counts = matrices.map(|(matrix, format)| shape.registers(matrix, format));
    all.iter().map(Vec::len).eq(counts).then_some(())?;
    let (name, summed) = match (result, factor, addend) {
        (F16, _, F16) => ("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16", F16),
        (_, F16, _) => ("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", F32),
        _ => ("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32", F32),
    };
    let sums: Vec<_> =
        (0..shape.registers(Matrix::Accumulator, summed)).map(|_| code.register()).collect();
    convert(code, (&sums, summed), (c, addend), false);
    let (first, second) = if shape.is_transposed() { (b, a) } else { (a, b) };
    for (half, sums) in sums.chunks(sums.len() / 2).enumerate() {
        let (down, across) = if shape.m == shape.n { (0, half) } else { (half, 0) };
        let operands = [sums, &first[4 * down..][..4], &second[2 * across..][..2], sums];
        let arguments = operands.map(|registers| Argument::Vector(registers.to_vec()));
        matrix::decode(code, &mut Decoder::new(InstructionName::new(name), arguments.into()))?;
    }
    convert(code, (d, result), (&sums, summed), stays_finite);
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync")?;
    // Before PTX 6.3 it goes without saying.
    decoder.take("aligned");
    let shape = Shape::decode(decoder)?;
    match decoder.pick(&["load", "store", "mma"])? {
        "mma" => multiply(code, decoder, shape),
        direction => access(code, decoder, shape, direction == "load"),
    }
}
