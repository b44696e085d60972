//! `wgmma`

use super::{
    decoder::{Argument, Decoder},
    matrix::formats,
    warp::collective,
};
use crate::{
    code::CodeBuilder,
    program::{Reach, Together, Wgmma},
};

fn multiply(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let columns: usize =
        decoder.find(|word| word.strip_prefix("m64n")?.strip_suffix("k16")?.parse().ok())?;
    let formats =
        formats(decoder).filter(|_| (8..=256).contains(&columns) && columns.is_multiple_of(8))?;
    let all = decoder.arguments.iter().map(Argument::registers).collect::<Option<Vec<_>>>()?;
    let wgmma = Wgmma { formats, columns, a_inputs: all.get(1)?.len() };
    let scalars = match wgmma.a_inputs {
        1 => 6,
        4 => 5,
        _ => return None,
    };
    let lengths = [wgmma.accumulators(), wgmma.a_inputs].into_iter().chain(vec![1; scalars]);
    all.iter().map(Vec::len).eq(lengths).then_some(())?;
    collective(
        code,
        decoder,
        Reach::Warpgroup,
        Together::Wgmma(wgmma),
        all.concat(),
        all[0].clone(),
    )
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync").and(decoder.require("aligned"))?;
    let (action, inputs) =
        match decoder.pick(&["mma_async", "fence", "commit_group", "wait_group"])? {
            "mma_async" => return multiply(code, decoder),
            "fence" => (Together::WgmmaFence, Vec::new()),
            "commit_group" => (Together::WgmmaCommit, Vec::new()),
            _ => (Together::WgmmaWait, decoder.registers::<1>()?.to_vec()),
        };
    collective(code, decoder, Reach::Warp, action, inputs, Vec::new())
}
