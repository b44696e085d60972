//! `cp.async`, bulk copies, `st.async` and `red.async`, and their groups.

use super::{
    decoder::{Argument, Decoder},
    memory::{self, UPDATES, generic, shape, update},
};
use crate::{
    address::Space,
    code::CodeBuilder,
    order::Order,
    program::{Action, Combine, Copy, MbarrierAction, Queue, Reg},
    race::Operation,
};
use ptx_explorer_ptx::Opcode;

pub const ON_BARRIER: &str = "mbarrier::complete_tx::bytes";

/// The last operand, if the modifier that brings it is there.
pub fn optional(decoder: &mut Decoder<'_>, modifier: &'static str) -> Option<Option<Reg>> {
    match decoder.take(modifier) {
        true => decoder.arguments.pop()?.register().map(Some),
        false => Some(None),
    }
}

fn reduction(decoder: &mut Decoder<'_>) -> Option<Combine> {
    let (name, kind) = (decoder.pick(&UPDATES)?, decoder.kind().filter(|kind| kind.bits() >= 8)?);
    decoder.take("noftz");
    // Unlike TMA's, this reduction of floats is that of an atomic.
    Some(Combine::Reduce(update(name, kind)?.in_global_memory(), kind.bits() as usize / 8))
}

fn bulk(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let byte_mask = optional(decoder, "cp_mask")?;
    decoder.drop_cache_hints();
    if decoder.take("prefetch") {
        decoder.require("L2").and(decoder.require("global"))?;
        let [from, size] = &decoder.arguments[..] else { return None };
        code.act(Action::Copy(Copy::BulkPrefetch), &[from.address()?, size.register()?], &[]);
        return Some(());
    }
    let (to_space, from_space) = (decoder.space(), decoder.space());
    let combine = if decoder.take("reduce") { reduction(decoder)? } else { Combine::Overwrite };
    let multicast = optional(decoder, "multicast::cluster")?;
    // A copy that names its scope is held to the rules of a weak one, which are stricter.
    if decoder.has("relaxed") {
        decoder.order(Order::RELAXED);
        decoder.take("b128");
        decoder.note_new(code);
    }
    let is_trimmed = decoder.take("ignore_oob");
    let ([to, from, size], rest) = decoder.arguments.split_first_chunk()?;
    let from = generic(code, from.address()?, from_space);
    let mut inputs = vec![from, size.register()?, generic(code, to.address()?, to_space)];
    let (copy, completion) = match (to_space, rest) {
        (Space::Shared, [left, right, barrier]) if is_trimmed => {
            decoder
                .note_unrecorded(code, "the bytes that it ignores are undefined, and zeros here");
            let barrier = generic(code, barrier.address()?, to_space);
            inputs.extend([barrier, left.register()?, right.register()?]);
            (Copy::BulkTrimmed, ON_BARRIER)
        }
        _ if is_trimmed => return None,
        (Space::Shared | Space::Cluster, [barrier]) if byte_mask.is_none() => {
            inputs
                .extend([generic(code, barrier.address()?, to_space)].into_iter().chain(multicast));
            let operation =
                if from_space == Space::Shared { Operation::BulkSend } else { Operation::BulkLoad };
            (Copy::Bulk { operation, combine }, ON_BARRIER)
        }
        (Space::Global, []) if multicast.is_none() => {
            inputs.extend(byte_mask);
            (Copy::BulkStore { combine }, "bulk_group")
        }
        _ => return None,
    };
    code.act(Action::Copy(copy), &inputs, &[]);
    decoder.require(completion)
}

/// `cp.async.ca` and `cp.async.cg`.
fn small(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.drop_cache_hints();
    ((decoder.space(), decoder.space()) == (Space::Shared, Space::Global)).then_some(())?;
    let ([to, from, size], rest) = decoder.arguments.split_first_chunk()?;
    let to = generic(code, to.address()?, Space::Shared);
    let from = generic(code, from.address()?, Space::Global);
    let size = size.register()?;
    let taken = rest.first().map_or(Some(size), Argument::register).filter(|_| rest.len() <= 1)?;
    let size = Some(code.frame[size])
        .filter(|bytes| code.is_constant(size) && [4, 8, 16].contains(bytes))?;
    let taken = match code.predicates.contains(&taken) {
        true => code.derive([taken], move |[skips]| if skips & 1 == 1 { 0 } else { size }),
        false => taken,
    };
    code.act(Action::Copy(Copy::Small { size: size as usize }), &[to, from, taken], &[]);
    Some(())
}

/// `st.async` and `red.async`.
fn remote(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    // The forms for global memory are releases that the thread does not wait for.
    if !decoder.take(ON_BARRIER) {
        decoder.note_new(code);
        return decoder.has("release").then(|| memory::decode(code, decoder))?;
    }
    decoder.take("weak");
    decoder.order(Order::RELAXED);
    let space = decoder.space();
    let (combine, width, lanes) = match decoder.opcode() {
        Opcode::Red => match reduction(decoder)? {
            combine @ Combine::Reduce(_, width) => (combine, width, 1),
            _ => return None,
        },
        _ => shape(decoder)
            .map(|(kind, lanes)| (Combine::Overwrite, kind.bits() as usize / 8, lanes))?,
    };
    let [to, values, barrier] = &decoder.arguments[..] else { return None };
    let values = values.registers().filter(|all| all.len() == lanes)?;
    (4..=16).contains(&(lanes * width)).then_some(())?;
    let delivery = [to.address()?, barrier.address()?].map(|at| generic(code, at, space));
    code.act(
        Action::Copy(Copy::Remote { width, combine }),
        &[&delivery[..], &values].concat(),
        &[],
    );
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("async")?;
    if decoder.opcode() != Opcode::Cp {
        return remote(code, decoder);
    }
    let queue = if decoder.take("bulk") { Queue::Bulk } else { Queue::Copy };
    match decoder.pick(&["commit_group", "wait_group", "wait_all", "mbarrier"]) {
        None if queue == Queue::Bulk => return bulk(code, decoder),
        None => return small(code, decoder),
        Some("commit_group") => code.act(Action::Commit(queue), &[], &[]),
        Some("wait_group") => {
            let (reads_only, [left]) = (decoder.take("read"), decoder.registers()?);
            code.act(Action::WaitForGroups { queue, reads_only }, &[left], &[]);
        }
        Some("wait_all") => {
            let none = code.constant(0);
            code.act(Action::Commit(queue), &[], &[]);
            code.act(Action::WaitForGroups { queue, reads_only: false }, &[none], &[]);
        }
        Some(_) => {
            let (increments, space) = (!decoder.take("noinc"), decoder.space());
            decoder.require("arrive").and(decoder.require("b64"))?;
            let address = generic(code, decoder.arguments.first()?.address()?, space);
            let action = MbarrierAction::ArriveAfterCopies { increments };
            code.act(Action::Mbarrier(action, Order::RELAXED), &[address], &[]);
        }
    }
    Some(())
}
