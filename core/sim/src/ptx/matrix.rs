//! A warp's matrices: `ldmatrix`, `stmatrix`, `movmatrix` and `mma`.

use super::{
    decoder::{Argument, Decoder},
    memory::generic,
    warp::collective,
};
use crate::{
    code::CodeBuilder,
    program::{MatrixRows, Multiply, Reach, Together, Wiring},
};
use ptx_explorer_layout::warp::{Direction, Product, Rows};
use ptx_explorer_ptx::Opcode;

fn mma(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let rounding = decoder.rounding("").unwrap_or_default();
    let multiply = Multiply::new(Product::parse(decoder.name.text)?, rounding)?;
    let all = decoder.arguments.iter().map(Argument::registers).collect::<Option<Vec<_>>>()?;
    let Multiply { a, b, c, d, metadata, scales, .. } = &multiply;
    let lengths = ([d, a, b, c].map(Wiring::registers).into_iter())
        .chain(metadata.iter().flat_map(|_| [1, 1]))
        .chain(scales.iter().flat_map(|_| [1, 2, 1, 2]));
    all.iter().map(Vec::len).eq(lengths).then_some(())?;
    let action = Together::Multiply(Box::new(multiply));
    collective(code, decoder, Reach::Warp, action, all[1..].concat(), all[0].clone())
}

fn move_rows(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let rows = Rows::parse(decoder.name.text)?;
    if rows.direction == Direction::Move {
        let [to, from] = decoder.registers()?;
        let wiring = |rows: Rows| Wiring::new(&rows.fragment(), |row, column| 8 * row + column);
        let action = Together::Transpose(Box::new([rows.untransposed(), rows].map(wiring)));
        return collective(code, decoder, Reach::Warp, action, vec![from], vec![to]);
    }
    let (loads, space) = (rows.direction == Direction::Load, decoder.space());
    let [first, second] = &decoder.arguments[..] else { return None };
    let (values, pointer) = if loads { (first, second) } else { (second, first) };
    let matrices = Box::new(MatrixRows::new(rows));
    let values = values.registers().filter(|all| all.len() == matrices.wiring.registers())?;
    let address = generic(code, pointer.address()?, space);
    let (action, inputs, outputs) = match loads {
        true => (Together::LoadMatrices(matrices), vec![address], values),
        false => (Together::StoreMatrices(matrices), [vec![address], values].concat(), Vec::new()),
    };
    collective(code, decoder, Reach::Warp, action, inputs, outputs)
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync").and(decoder.require("aligned"))?;
    match decoder.opcode() {
        Opcode::Mma => mma(code, decoder)?,
        _ => move_rows(code, decoder)?,
    }
    // The layouts' parsers have refused any that they do not know.
    decoder.ignore_modifiers();
    Some(())
}
