//! `tensormap`: a kernel makes or changes a tensor map. From the PTX ISA alone.

use super::{decoder::Decoder, memory::generic, warp::collective};
use crate::{
    bits::mask,
    code::CodeBuilder,
    order::Order,
    program::Reach,
    stored_map::{Field, MARK},
};
use ptx_explorer_launch::tensor_map::ENCODED_BYTES;
use ptx_explorer_source::{Code, Severity};

fn replace(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("tile").and(decoder.require("b1024"))?;
    let (field, space, kept) =
        (decoder.find(Field::named)?, decoder.space(), mask(decoder.kind()?.bits()));
    let (map, entry, value) = match &decoder.arguments[..] {
        [map, value] if field.entries() == 1 => (map, 0, value),
        [map, entry, value] => {
            let entry = entry.register().filter(|&entry| code.is_constant(entry))?;
            (map, usize::try_from(code.frame[entry]).ok()?, value)
        }
        _ => return None,
    };
    let (map, value) = (generic(code, map.address()?, space), value.register()?);
    code.effect(move |m, t| {
        let (map, bytes) = (m.get(t, map), field.bytes(m.get(t, value) & kept));
        m.locate_aligned(t, map, ENCODED_BYTES, 64)?;
        m.remark(t, Severity::Note, Code::Unrecorded, |_| {
            let message = "`tensormap.replace` follows the PTX ISA here, and has not been compared with a card";
            (message.into(), "what a map with replaced fields copies may differ on one")
        });
        m.write(t, map, MARK, 1)?;
        // CUTLASS sets a fifth stride, which no tensor has.
        if entry < field.entries() {
            m.write(t, map + field.place(entry).start as u64, &bytes, 1)?;
        }
        Ok(())
    });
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
    collective(code, decoder, Reach::Warp, inputs, Vec::new(), move |m, lanes| {
        lanes.synchronise(m);
        let [to, from] = [0, 1].map(|at| lanes.inputs(m, at)[0]);
        let bytes = m.read(lanes.first(), from, ENCODED_BYTES, 64)?.to_vec();
        m.write(lanes.first(), to, &bytes, 64)?;
        m.release_maps(lanes.first(), scope)?;
        lanes.synchronise(m);
        Ok(())
    })
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    match decoder.pick(&["replace", "cp_fenceproxy"])? {
        "replace" => replace(code, decoder),
        _ => publish(code, decoder),
    }
}
