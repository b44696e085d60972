//! `tensormap`: a kernel makes or changes a tensor map. From the PTX ISA alone.

use super::{decoder::Decoder, memory::generic, warp::collective};
use crate::{
    code::CodeBuilder,
    order::Order,
    program::{Action, Reach, Together},
    stored_map::Field,
};

fn replace(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("tile").and(decoder.require("b1024"))?;
    let (field, space, bits) =
        (decoder.find(Field::named)?, decoder.space(), decoder.kind()?.bits());
    let (map, entry, value) = match &decoder.arguments[..] {
        [map, value] if field.entries() == 1 => (map, 0, value),
        [map, entry, value] => {
            let entry = entry.register().filter(|&entry| code.is_constant(entry))?;
            (map, usize::try_from(code.frame[entry]).ok()?, value)
        }
        _ => return None,
    };
    let (map, kept) = (generic(code, map.address()?, space), code.register());
    code.repack(&[(kept, bits)], &[(value.register()?, 64)]);
    code.act(Action::ReplaceInMap { field, entry }, &[map, kept], &[]);
    Some(())
}

/// The warp copies a map from shared to global memory.
fn publish(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder
        .require("tensormap::generic")
        .and(decoder.require("sync"))
        .and(decoder.require("aligned"))?;
    let (spaces, scope) = ([decoder.space(), decoder.space()], decoder.order(Order::RELAXED).scope);
    let [to, from, _] = &decoder.arguments[..] else { return None };
    let inputs =
        vec![generic(code, to.address()?, spaces[0]), generic(code, from.address()?, spaces[1])];
    collective(code, decoder, Reach::Warp, Together::PublishMap(scope), inputs, Vec::new())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    match decoder.pick(&["replace", "cp_fenceproxy"])? {
        "replace" => replace(code, decoder),
        _ => publish(code, decoder),
    }
}
