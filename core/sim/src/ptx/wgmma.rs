//! `wgmma`

use super::{
    decoder::{Argument, Decoder},
    warp::collective,
};
use crate::{
    code::CodeBuilder,
    program::{Reach, Together, Wgmma, Wiring},
};
use ptx_explorer_layout::warp::Product;

fn multiply(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let product = Product::parse(decoder.name.text)?;
    decoder.ignore_modifiers();
    let all = decoder.arguments.iter().map(Argument::registers).collect::<Option<Vec<_>>>()?;
    let wgmma = Wgmma::new(product, all.get(1)?.len() > 1);
    let signs = if wgmma.has_signs() { 2 } else { 0 };
    let transpositions = if wgmma.can_transpose() { 1 + usize::from(wgmma.a.is_none()) } else { 0 };
    let scalars = wgmma.first_flag() - wgmma.b_input() + 1 + signs + transpositions;
    let matrices = [wgmma.sums.registers(), wgmma.a.as_ref().map_or(1, Wiring::registers)];
    all.iter().map(Vec::len).eq(matrices.into_iter().chain(vec![1; scalars])).then_some(())?;
    let action = Together::Wgmma(Box::new(wgmma));
    collective(code, decoder, Reach::Warpgroup, action, all.concat(), all[0].clone())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync")?;
    // ptxas does without it.
    decoder.take("aligned");
    let (action, inputs) =
        match decoder.pick(&["mma_async", "fence", "commit_group", "wait_group"])? {
            "mma_async" => return multiply(code, decoder),
            "fence" => (Together::WgmmaFence, Vec::new()),
            "commit_group" => (Together::WgmmaCommit, Vec::new()),
            _ => (Together::WgmmaWait, decoder.registers::<1>()?.to_vec()),
        };
    collective(code, decoder, Reach::Warp, action, inputs, Vec::new())
}
