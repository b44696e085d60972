//! `wmma`, as loads, stores and one product, with the fragments that `layout` chose for it.

use super::{
    barriers,
    decoder::{Argument, Decoder},
    memory::{generic, transfer},
    special,
    warp::collective,
};
use crate::{
    address::Space,
    bits::mask,
    code::CodeBuilder,
    float::{F16, F32, Format, Rounding},
    lanes::WARP,
    program::{Multiply, Reach, Reg, Semantics, Together},
};
use ptx_explorer_layout::warp::{
    Input, Product, Shape, Sum,
    wmma::{self, Matrix},
};
use ptx_explorer_ptx::InstructionName;

/// The registers of a fragment of A or B in `f16`. A smaller one repeats itself to fill them.
const F16_REGISTERS: usize = 8;

fn with_width(registers: &[Reg], bits: u32) -> Vec<(Reg, u32)> {
    registers.iter().map(|&register| (register, bits)).collect()
}

fn words(registers: &[Reg]) -> Vec<(Reg, u32)> {
    with_width(registers, 32)
}

/// A new register for each of `count` elements, with its width.
fn elements(code: &mut CodeBuilder, count: usize, bits: u32) -> Vec<(Reg, u32)> {
    with_width(&code.registers(count), bits)
}

fn synchronise(code: &mut CodeBuilder) -> Option<()> {
    let members = vec![Argument::Register(code.constant(mask(32)))];
    barriers::decode(code, &mut Decoder::new(InstructionName::new("bar.warp.sync"), members))
}

/// The bits of an element that is loaded or stored, and whether its fragment repeats itself.
fn element(decoder: &mut Decoder<'_>, shape: Shape, matrix: Matrix) -> Option<(u32, bool)> {
    if matrix == Matrix::Accumulator {
        let exists = [1, 4, 16, 32, 64].into_iter().any(|bits| shape.suits_wmma(bits));
        return Some((decoder.find(Sum::parse).filter(|_| exists)?.bits(), false));
    }
    let input = decoder.find(Input::parse).filter(|input| shape.suits_wmma(input.bits()))?;
    Some((input.bits(), input == Input::F16))
}

/// `wmma.load` and `wmma.store`.
fn access(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, loads: bool) -> Option<()> {
    let matrix = match (loads, decoder.pick(&["a", "b", "c", "d"])?) {
        (true, "a") => Matrix::A,
        (true, "b") => Matrix::B,
        (true, "c") | (false, "d") => Matrix::Accumulator,
        _ => return None,
    };
    let (shape, space) = (decoder.find(Shape::parse)?, decoder.space());
    let (bits, repeats) = element(decoder, shape, matrix)?;
    let (fragment, by_rows) =
        (wmma::fragment(shape, matrix, bits), decoder.pick(&["row", "col"])? == "row");
    // Neighbours that lie side by side in memory move as one, as they do on the card.
    let together = if by_rows == matrix.runs_along_rows(shape) { matrix.run(bits) } else { 1 };
    let ([first, second], rest) = decoder.arguments.split_first_chunk()?;
    let stride = match rest {
        [] => code.constant(if by_rows { fragment.columns } else { fragment.rows } as u64),
        [stride] => stride.register()?,
        _ => return None,
    };
    let (values, pointer) = if loads { (first, second) } else { (second, first) };
    let named = if repeats { F16_REGISTERS } else { fragment.registers };
    let values = values.registers().filter(|all| all.len() == named)?;
    let (base, lane) = (generic(code, pointer.address()?, space), special::read(code, "%laneid")?);

    // A piece is what one register takes of an access.
    let (moved_bits, register_bits) = (together as u32 * bits, bits.max(32));
    let piece_bits = Some(moved_bits.min(register_bits)).filter(|bits| bits % 8 == 0)?;
    let count = fragment.registers * (register_bits / piece_bits) as usize;
    let (pieces, size) = (elements(code, count, piece_bits), piece_bits as usize / 8);
    if !loads {
        code.repack(&pieces, &with_width(&values, register_bits));
    }
    synchronise(code)?;
    let places = fragment.places.as_chunks::<WARP>().0.iter().step_by(together);
    for (places, moved) in places.zip(pieces.chunks((moved_bits / piece_bits) as usize)) {
        let places =
            places.map(|it| if by_rows { [it.row, it.column] } else { [it.column, it.row] });
        let address = code.derive([base, lane, stride], move |[base, lane, stride]| {
            let [major, minor] = places[lane as usize % WARP].map(u64::from);
            base.wrapping_add((major * (stride & mask(32)) + minor) * u64::from(bits) / 8)
        });
        let parts = moved.iter().enumerate().map(|(at, &(piece, _))| (piece, at * size, size));
        transfer(
            code,
            loads,
            (address, Space::Generic),
            parts,
            moved.len() * size,
            if loads { Semantics::WmmaLoad } else { Semantics::Weak },
        );
    }
    synchronise(code)?;
    if loads {
        for repeat in values.chunks(fragment.registers) {
            code.repack(&with_width(repeat, register_bits), &pieces);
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
    let (given, made) = (elements(code, 8, source.bits()), elements(code, 8, target.bits()));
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
fn multiply(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (given, rounding) = (Product::parse(decoder.name.text)?, decoder.rounding(""));
    decoder.ignore_modifiers();
    let summed = if given.c == given.d { given.d } else { Sum::F32 };
    let product = Product { c: summed, d: summed, ..given };
    let multiply = Box::new(Multiply::new(product, rounding.unwrap_or_default())?);
    let all = decoder.arguments.iter().map(Argument::registers).collect::<Option<Vec<_>>>()?;
    let [d, a, b, c] = &all[..] else { return None };
    let [of_a, of_b] = [&multiply.a, &multiply.b].map(|wiring| wiring.registers());
    let [named_a, named_b] = if given.a == Input::F16 { [F16_REGISTERS; 2] } else { [of_a, of_b] };
    let [of_c, of_d] = [given.c, given.d].map(|sum| given.fragment_of_sums(sum).registers);
    all.iter().map(Vec::len).eq([of_d, named_a, named_b, of_c]).then_some(())?;

    let (sums, action) = (multiply.d.registers(), Together::Multiply(multiply));
    let inputs = |sums: &[Reg]| [&a[..of_a], &b[..of_b], sums].concat();
    if given.a != Input::F16 {
        return collective(code, decoder, Reach::Warp, action, inputs(c), d.clone());
    }
    let (sums, format) = (code.registers(sums), |sum| if sum == Sum::F16 { F16 } else { F32 });
    convert(code, (&sums, format(summed)), (c, format(given.c)), false);
    collective(code, decoder, Reach::Warp, action, inputs(&sums), sums.clone())?;
    convert(code, (d, format(given.d)), (&sums, format(summed)), given.saturates);
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync")?;
    // Before PTX 6.3 it goes without saying.
    decoder.take("aligned");
    match decoder.pick(&["load", "store", "mma"])? {
        "mma" => multiply(code, decoder),
        direction => access(code, decoder, direction == "load"),
    }
}
