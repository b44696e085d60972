//! What must come before and after an instruction for it to be used rightly: barriers, fences, waits.

use super::{
    asm::{WORD, asm, phase_test, poll, word},
    builder::{Builder, ramp},
    lowered::{Lowered, position_of},
    operands::{Role, default_value, role},
    subject::{Operand, Subject},
    tensor_maps::{box_bytes, tensor_map, tile_words},
    values,
};
use llvm_ir_parser::{Statement, Type, Typed};
use ptx_explorer_catalog::call::Argument;
use ptx_explorer_launch::{Element, Shape};
use ptx_explorer_ptx::{self as ptx, Opcode};

/// The 32-bit words of memory behind a pointer: 8 for each lane of a warp.
const WORDS: u64 = 256;
const CONSTANT_SPACE: u32 = 4;

/// What the operands have made, for the code after them.
#[derive(Default)]
struct Shared {
    /// The address of the mbarrier.
    barrier: Option<Typed>,
    copies_back: Vec<Statement>,
}

fn lanes(subject: &Subject<'_>, given: &[(String, String)]) -> u32 {
    let ptx = &subject.ptx;
    let varies = ptx.reads(|name| name.starts_with("%lane") || name.starts_with("%tid"))
        || given.iter().any(|(_, text)| values::varies(text));
    let has_pointers = subject.call.operands.iter().any(|(ty, _)| matches!(ty, Type::Ptr(_)));
    if ptx.needs_whole_warp() || varies && !has_pointers { 32 } else { 1 }
}

/// Makes the operand point into memory of its own.
fn pointer(
    builder: &mut Builder<'_>,
    (operand, role): (Operand<'_>, Role),
    ptx: &Lowered<'_>,
    shared: &mut Shared,
) -> Result<(), String> {
    let Operand { position, name, .. } = operand;
    let words = if role == Role::Shared { tile_words(ptx).unwrap_or(WORDS) } else { WORDS };
    let memory = builder.memory(name, Element::U32, words, ramp(1000 * position as i64));
    if role == Role::Map {
        let map = builder.pass_map(name, tensor_map(&memory, ptx));
        builder.point(operand, &map);
        return Ok(());
    }
    let offset = builder.ask_offset(name, "byte offset", &default_value(operand, role, ptx))?;
    let base = match role {
        Role::Shared => {
            let tile = builder.tile(&memory, words);
            shared.copies_back.push(tile.copy_back);
            tile.pointer
        }
        _ => builder.pass(&memory),
    };
    let sum = Statement::element_pointer(&Type::Int(8), &base, &offset);
    let sum = builder.define(&format!("{name}.sum"), &base.ty, sum);
    builder.point(operand, &sum);
    Ok(())
}

fn prepare_operands(builder: &mut Builder<'_>, subject: &Subject<'_>) -> Result<Shared, String> {
    let (ptx, mut shared) = (&subject.ptx, Shared::default());
    for (position, ((ty, argument), name)) in
        subject.call.operands.iter().zip(&subject.names).enumerate()
    {
        let operand = Operand { position, name, ty };
        match (argument, role(operand, ptx)) {
            (Argument::Constant(_), _) => {}
            (Argument::Variable, _) => {
                return Err("an operand that is the address of a global cannot be given".into());
            }
            (Argument::Text(text), _) => {
                let string = builder.module.add_string("text", CONSTANT_SPACE, text);
                builder.point(operand, &Typed::new(&Type::Ptr(CONSTANT_SPACE), string));
            }
            (_, Role::Value) => {
                builder.ask_value(operand, &default_value(operand, Role::Value, ptx))?
            }
            (_, Role::Barrier) => {
                let (barrier, address) = builder.shared_variable("barrier", Type::Int(64), 8);
                builder.point(operand, &barrier);
                shared.barrier = Some(address);
            }
            (_, role) => pointer(builder, (operand, role), ptx, &mut shared)?,
        }
    }
    Ok(shared)
}

/// The bytes that a copy counts on its barrier.
fn signalled(builder: &mut Builder<'_>, subject: &Subject<'_>) -> Typed {
    let ptx = &subject.ptx;
    // The size of a bulk copy stands just before its barrier.
    let mut from_barrier =
        ptx.operands().rev().skip_while(|it| !matches!(it, ptx::Operand::Address(_)));
    match from_barrier.nth(1).and_then(position_of).map(|at| subject.value(at)) {
        _ if ptx.has_family("st.async") => word(subject.value(1).ty.bits().unwrap_or(0) / 8),
        Some(size) if size.ty == WORD && !ptx.has("tensor") => size,
        _ => box_bytes(builder, subject),
    }
}

/// What completes the instruction.
fn wait(ptx: &Lowered<'_>) -> Option<&'static str> {
    let small_copies = ["cp.async.ca", "cp.async.cg", "cp.async.commit_group"];
    if ptx.has("bulk_group") {
        Some("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;")
    } else if small_copies.iter().any(|family| ptx.has_family(family)) {
        Some("cp.async.wait_all;")
    } else {
        ptx.has_family("barrier.cluster.arrive").then_some("barrier.cluster.wait;")
    }
}

pub fn build<'g>(
    subject: &Subject<'_>,
    given: &'g [(String, String)],
) -> Result<Builder<'g>, String> {
    let (ptx, lanes) = (&subject.ptx, lanes(subject, given));
    let mut builder = Builder::new(given, lanes, lanes);
    let Shared { barrier, copies_back } = prepare_operands(&mut builder, subject)?;
    if let Some(barrier) = barrier.as_ref().filter(|_| !ptx.has_family("mbarrier.init")) {
        let count = word(if ptx.has("noComplete") { 2 } else { 1 });
        builder.kernel.push(asm("mbarrier.init.shared.b64 [$0], $1;", &[barrier, &count]));
    }
    let signalling = barrier.as_ref().filter(|_| ptx.has("complete_tx") && ptx.has("bytes"));
    if let Some(barrier) = signalling {
        let bytes = signalled(&mut builder, subject);
        let expect = "mbarrier.arrive.expect_tx.shared.b64 _, [$0], $1;";
        builder.kernel.push(asm(expect, &[barrier, &bytes]));
    }
    let uses_shared = !copies_back.is_empty();
    if uses_shared && ptx.has("async") && ptx.has("bulk") {
        builder.kernel.push(asm("fence.proxy.async;", &[]));
    }
    let meeting = (lanes > 1 && uses_shared).then_some("bar.warp.sync -1;");
    let arrival = ptx.has_family("barrier.cluster.wait").then_some("barrier.cluster.arrive;");
    builder.kernel.extend(arrival.or(meeting).map(|text| asm(text, &[])));
    builder.call(subject);
    let wait = signalling.map(poll).or_else(|| Some(asm(wait(ptx).or(meeting)?, &[])));
    builder.kernel.extend(wait.into_iter().chain(copies_back));
    builder.results(&subject.call.result)?;
    if let Some(barrier) =
        barrier.filter(|_| !ptx.has_family("mbarrier.inval") && subject.sm.number >= 90)
    {
        builder.define("phase.over", &Type::Int(1), phase_test(&barrier));
        builder.output("phase.over", &Type::Int(1))?;
    }
    let is_for_clusters = ptx.has("cluster")
        || ptx.has_opcode(&[Opcode::Mapa])
        || ptx.reads(|name| name.contains("cluster"));
    builder.launch.cluster = is_for_clusters.then_some(Shape::ONE);
    Ok(builder)
}
