//! `tensormap.replace`. A map is opaque, so the kernel shows it by storing a box with it.

use super::{
    asm::{WORD, asm},
    builder::{Builder, SHARED, ramp},
    subject::Subject,
};
use llvm_ir_parser::{Opcode, Statement, Type, Typed};
use ptx_explorer_launch::{
    Element, Fill,
    tensor_map::{ENCODED_BYTES, TensorMap},
};

/// The words behind the tensor, and those of the box.
const WORDS: u64 = 256;
const MAP_WORDS: u64 = ENCODED_BYTES as u64 / 4;
const PUBLISH: &str = "fence.proxy.tensormap::generic.release.gpu; \
    fence.proxy.tensormap::generic.acquire.gpu [$0], 128; fence.proxy.async;";
const STORE: &str = "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [$0, {0, 0}], [$1]; \
    cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;";

fn copy_map(builder: &mut Builder<'_>, name: &str, from: &Typed, to: &Typed) {
    let ty = Type::Vector(MAP_WORDS as u32, Box::new(WORD));
    let bytes = builder.define(name, &ty, Statement::load(&ty, from).aligned(16));
    builder.kernel.push(Statement::store(&bytes, to).aligned(16));
}

pub fn build<'g>(
    subject: &Subject<'_>,
    given: &'g [(String, String)],
) -> Result<Builder<'g>, String> {
    let (ptx, mut builder) = (&subject.ptx, Builder::new(given, 1, 1));
    let tensor = builder.memory("tensor", Element::U32, WORDS, Fill::default());
    // The store is of a matrix, so a new rank has one to take away.
    let rank = if ptx.has("rank") { 3 } else { 2 };
    let (dims, box_dims) = ([16, 8, 1][..rank].into(), [16, 4, 1][..rank].into());
    let map = TensorMap { buffer: Some(tensor.clone()), dims, box_dims, ..TensorMap::default() };
    let original = builder.pass_map("original", map);
    builder.add_buffer("edited", Element::U32, MAP_WORDS, Fill::default());
    builder.add_buffer("box", Element::U32, WORDS, ramp(1));
    let (edited, tile) = (builder.pass("edited"), builder.tile("box", WORDS));
    let is_staged = subject.call.operands[0].0 == SHARED;
    let place = match is_staged {
        true => builder.shared_variable("staged", Type::Array(MAP_WORDS, Box::new(WORD)), 128).0,
        false => edited.clone(),
    };
    copy_map(&mut builder, "original.bytes", &original, &place);
    for operand in subject.operands() {
        match operand.position {
            0 => builder.point(operand, &place),
            _ if ptx.has("global_address") => {
                let offset = builder.ask_offset(operand.name, "byte offset", "256")?;
                let start =
                    Statement::element_pointer(&Type::Int(8), &builder.pass(&tensor), &offset);
                let start = builder.define("tensor.start", &edited.ty, start);
                builder.define(
                    operand.name,
                    operand.ty,
                    Statement::cast(Opcode::PtrToInt, &start, operand.ty),
                );
            }
            _ if ptx.has("rank") => builder.ask_value(operand, "1")?,
            _ if ptx.has("global_stride") => builder.ask_value(operand, "128")?,
            _ if ptx.has("element_stride") => builder.ask_value(operand, "2")?,
            _ => builder.ask_value(operand, "8")?,
        }
    }
    builder.call(subject);
    if is_staged {
        copy_map(&mut builder, "staged.bytes", &place, &edited);
    }
    builder.kernel.extend([asm(PUBLISH, &[&edited]), asm(STORE, &[&edited, &tile.address])]);
    Ok(builder)
}
