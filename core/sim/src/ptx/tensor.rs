//! TMA: loads, stores, reductions and prefetches of a box of a tensor.

use super::{
    copies::{ON_BARRIER, optional},
    decoder::{Argument, Decoder},
    memory::{UPDATES, generic},
};
use crate::{
    address::Space,
    code::CodeBuilder,
    program::{Action, Copy, Reg, TensorBox},
};
use ptx_explorer_launch::tensor_map::Mode;

/// With the offsets of an im2col load, which it takes from the operands.
fn shape(decoder: &mut Decoder<'_>) -> Option<(TensorBox, Vec<Reg>)> {
    let rank = decoder.find(|word| {
        word.strip_suffix('d')?.parse::<usize>().ok().filter(|rank| (1..=5).contains(rank))
    })?;
    let is_gathered = rank == 2 && decoder.pick(&["tile::gather4", "tile::scatter4"]).is_some();
    let named = decoder.find(|word| Mode::ALL.into_iter().find(|mode| mode.modifier() == word));
    let (mode, offsets) = match named {
        None if decoder.take("im2col_no_offs") => (Mode::Im2col, Vec::new()),
        None | Some(Mode::Tile) => (Mode::Tile, Vec::new()),
        Some(mode) => {
            let offsets = decoder.arguments.pop()?.registers();
            (mode, offsets.filter(|all| all.len() == mode.offsets(rank))?)
        }
    };
    let shape =
        TensorBox { mode, rank, offsets: offsets.len(), is_gathered, reaches_cluster: false };
    (mode == Mode::Tile || !is_gathered).then_some((shape, offsets))
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("async").and(decoder.require("bulk")).and(decoder.require("tensor"))?;
    decoder.drop_cache_hints();
    let multicast = optional(decoder, "multicast::cluster")?;
    let (shape, offsets) = shape(decoder)?;
    let (spaces, arguments) =
        ((decoder.space(), decoder.space()), std::mem::take(&mut decoder.arguments));
    let (copy, tensor, rest) = match (spaces, &arguments[..]) {
        ((Space::Global, Space::Generic), [tensor]) => {
            decoder.require("prefetch").and(decoder.require("L2"))?;
            (Copy::TensorPrefetch(shape), tensor, Vec::new())
        }
        ((space @ (Space::Shared | Space::Cluster), Space::Global), [to, tensor, barrier]) => {
            let is_in_pair =
                decoder.pick(&["cta_group::1", "cta_group::2"]) == Some("cta_group::2");
            decoder.require(ON_BARRIER)?;
            if is_in_pair {
                code.follows_isa("`.cta_group::2` on a tensor copy");
            }
            let to = generic(code, to.address()?, space);
            let barrier_space = if is_in_pair { Space::Cluster } else { space };
            let delivery = [to, generic(code, barrier.address()?, barrier_space)];
            let shape = TensorBox { reaches_cluster: space == Space::Cluster, ..shape };
            let load = Copy::TensorLoad { shape, is_in_pair };
            (load, tensor, delivery.into_iter().chain(multicast).collect())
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
    (corner.len() == shape.coordinates()).then(|| {
        code.act(Action::Copy(copy), &[&[*map], &corner[..], &offsets, &rest].concat(), &[]);
    })
}
