//! A warp's matrices: `ldmatrix`, `stmatrix`, `movmatrix` and `mma`.

use super::{
    decoder::{Decoder, Kind},
    memory::generic,
    warp::collective,
};
use crate::{
    code::CodeBuilder,
    float::{BF16, F16, F32},
    program::{Formats, Reach, Together},
};
use ptx_explorer_ptx::Opcode;

pub fn formats(decoder: &mut Decoder<'_>) -> Option<Formats> {
    match (decoder.kind()?, decoder.kind()?, decoder.kind()?) {
        (Kind::Float(result @ (F16 | F32), 1), a @ Kind::Float(factor @ (F16 | BF16), 1), b)
            if a == b =>
        {
            Some(Formats { result, factor })
        }
        _ => None,
    }
}

fn mma(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let steps = if decoder.pick(&["m16n8k16", "m16n8k8"])? == "m16n8k16" { 2 } else { 1 };
    decoder.require("row").and(decoder.require("col"))?;
    let formats = formats(decoder)?;
    (decoder.kind()? == Kind::Float(formats.result, 1)).then_some(())?;
    let all = decoder.arguments.iter().map(|one| one.registers()).collect::<Option<Vec<_>>>()?;
    let accumulators = formats.result.bits() as usize / 8;
    all.iter().map(Vec::len).eq([accumulators, 2 * steps, steps, accumulators]).then_some(())?;
    let action = Together::Multiply { formats, steps };
    collective(code, decoder, Reach::Warp, action, all[1..].concat(), all[0].clone())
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
        return collective(code, decoder, Reach::Warp, Together::Transpose, vec![from], vec![to]);
    }
    let count =
        1 << decoder.find(|word| ["x1", "x2", "x4"].iter().position(|&known| known == word))?;
    let (loads, space) = (decoder.opcode() == Opcode::Ldmatrix, decoder.space());
    let [first, second] = &decoder.arguments[..] else { return None };
    let (values, pointer) = if loads { (first, second) } else { (second, first) };
    let values = values.registers().filter(|all| all.len() == count)?;
    let address = generic(code, pointer.address()?, space);
    let (action, inputs, outputs) = match loads {
        true => (Together::LoadMatrices { transposes }, vec![address], values),
        false => {
            (Together::StoreMatrices { transposes }, [vec![address], values].concat(), Vec::new())
        }
    };
    collective(code, decoder, Reach::Warp, action, inputs, outputs)
}
