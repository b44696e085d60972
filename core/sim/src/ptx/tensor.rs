//! TMA: loads, stores, reductions and prefetches of a box of a tensor.

use super::{
    copies::{ON_BARRIER, optional},
    decoder::{Argument, Decoder},
    memory::{UPDATES, generic},
};
use crate::{
    address::Space,
    code::CodeBuilder,
    program::{Action, Copy, TensorBox},
};
use ptx_explorer_launch::tensor_map::Mode;

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("async").and(decoder.require("bulk")).and(decoder.require("tensor"))?;
    decoder.drop_cache_hints();
    let rank = decoder.find(|word| {
        word.strip_suffix('d')?.parse::<usize>().ok().filter(|rank| (1..=5).contains(rank))
    })?;
    let layout = decoder.pick(&["tile", "im2col", "im2col_no_offs"]).unwrap_or("tile");
    let multicast = optional(decoder, "multicast::cluster")?;
    let offsets = match layout {
        "im2col" => decoder.arguments.pop()?.registers().filter(|all| all.len() + 2 == rank)?,
        _ => Vec::new(),
    };
    let mode = if layout == "tile" { Mode::Tile } else { Mode::Im2col };
    let shape = TensorBox { mode, rank, offsets: offsets.len() };
    let (spaces, arguments) =
        ((decoder.space(), decoder.space()), std::mem::take(&mut decoder.arguments));
    let (copy, tensor, rest) = match (spaces, &arguments[..]) {
        ((Space::Global, Space::Generic), [tensor]) => {
            decoder.require("prefetch").and(decoder.require("L2"))?;
            (Copy::TensorPrefetch(shape), tensor, Vec::new())
        }
        ((space @ (Space::Shared | Space::Cluster), Space::Global), [to, tensor, barrier]) => {
            decoder.take("cta_group::1");
            decoder.require(ON_BARRIER)?;
            let delivery = [to.address()?, barrier.address()?].map(|at| generic(code, at, space));
            (Copy::TensorLoad(shape), tensor, delivery.into_iter().chain(multicast).collect())
        }
        ((Space::Global, Space::Shared), [tensor, from]) => {
            decoder.require("bulk_group")?;
            let reduction =
                if decoder.take("reduce") { Some(decoder.pick(&UPDATES)?) } else { None };
            let from = generic(code, from.address()?, Space::Shared);
            (Copy::TensorStore(shape, reduction), tensor, vec![from])
        }
        _ => return None,
    };
    let Argument::Address(map, corner) = tensor else { return None };
    (corner.len() == rank).then(|| {
        code.act(Action::Copy(copy), &[&[*map], &corner[..], &offsets, &rest].concat(), &[]);
    })
}
