//! Learns the boxes of tensor maps, and the types of factors, from what a run did.
//!
//! A box starts as small as can be. The run then hangs at its mbarrier, and the bytes that are still
//! expected are those that the box lacks.

use ptx_explorer_launch::{
    Element,
    fit::{Choice, Memory, Plan, Tensor, Value},
    tensor_map::{CHUNK, DataType},
};
use ptx_explorer_sim::footprint::{BoxCopy, Direction, Factor, Footprint, Input};
use std::collections::BTreeMap;

/// How many maps may share an mbarrier, for their boxes to be told apart.
const MOST_MAPS: usize = 5;

/// The loads by one map in one phase of an mbarrier.
#[derive(Clone, Copy)]
struct Share {
    loads: u64,
    /// The bytes up to whatever follows one of its boxes in shared memory.
    room: u64,
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn tensor<'p>(plan: &'p mut Plan, name: &str) -> Option<&'p mut Tensor> {
    match &mut plan.inputs.iter_mut().find(|input| input.name == name)?.value {
        Value::Map(_, tensor) => Some(tensor),
        _ => None,
    }
}

fn is_load(copy: &BoxCopy) -> bool {
    matches!(copy.direction, Direction::Load { .. })
}

/// The least room that a map's loads, or its stores, have.
fn room(footprint: &Footprint, name: &str, loads: bool) -> u64 {
    let alike = || footprint.boxes.iter().filter(|copy| is_load(copy) == loads);
    let mut marks: Vec<_> =
        alike().map(|it| it.shared).chain(footprint.landmarks.clone()).collect();
    marks.sort_unstable();
    let gap = |copy: &BoxCopy| {
        Some(marks.get(marks.partition_point(|&it| it <= copy.shared))? - copy.shared)
    };
    alike().filter(|copy| copy.buffer == name).filter_map(gap).min().unwrap_or(CHUNK)
}

/// The bytes of each box, such that all loads together have `total`. The shares ascend by room.
fn split(total: u64, shares: &[Share], is_strict: bool) -> Option<Vec<u64>> {
    let (&Share { loads, room }, others) = shares.split_first()?;
    if others.is_empty() {
        let bytes = total / loads;
        let is_likely = bytes <= room && (bytes == room || bytes.is_power_of_two());
        let is_whole = bytes > 0 && total.is_multiple_of(loads * CHUNK);
        return (is_whole && (is_likely || !is_strict)).then(|| vec![bytes]);
    }
    let powers = (CHUNK.ilog2()..=room.ilog2()).rev().map(|bits| 1 << bits);
    let mut sizes = [room].into_iter().chain(powers).chain([room / 2, room / 3, room / 4]);
    sizes.find_map(|bytes| {
        let rest = total
            .checked_sub(bytes * loads)
            .filter(|_| bytes > 0 && bytes.is_multiple_of(CHUNK))?;
        Some([vec![bytes], split(rest, others, is_strict)?].concat())
    })
}

/// As [`split`], if each map has a ring of the same depth, of which one slot was loaded.
fn split_rings(total: u64, shares: &[Share]) -> Option<Vec<u64>> {
    let all: u64 = shares.iter().map(|share| share.loads * share.room).sum();
    let depth = all.checked_div(total).filter(|depth| *depth > 0 && depth * total == all)?;
    let slot = |it: &Share| it.room.is_multiple_of(depth * CHUNK).then_some(it.room / depth);
    shares.iter().map(slot).collect()
}

/// Returns whether an mbarrier lacked bytes that a box could be given.
fn measure_loads(plan: &mut Plan, footprint: &Footprint) -> bool {
    let mut phases = BTreeMap::<_, Vec<&str>>::new();
    for copy in &footprint.boxes {
        if let Direction::Load { barrier, phase, lacking: lacking @ 1.. } = copy.direction
            && tensor(plan, &copy.buffer).is_some_and(|tensor| tensor.is_unmeasured())
        {
            phases.entry((barrier, phase, lacking)).or_default().push(&copy.buffer);
        }
    }
    let mut has_measured = false;
    for ((.., mut total), names) in phases {
        let mut loads = BTreeMap::<&str, u64>::new();
        for name in names {
            // An earlier mbarrier of this run may have told its size.
            let Some(tensor) = tensor(plan, name) else { continue };
            total += tensor.least_bytes();
            match tensor.box_bytes.filter(|_| !tensor.is_unmeasured()) {
                Some((bytes, _)) => total = total.saturating_sub(bytes),
                None => *loads.entry(name).or_default() += 1,
            }
        }
        let share = |(name, loads)| (name, Share { loads, room: room(footprint, name, true) });
        let mut shares: Vec<_> = loads.into_iter().take(MOST_MAPS).map(share).collect();
        shares.sort_by_key(|(_, share)| share.room);
        let (names, shares): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
        let sizes = split_rings(total, &shares).or_else(|| split(total, &shares, true));
        let sizes = sizes.or_else(|| split(total, &shares, false));
        for (name, bytes) in names.into_iter().zip(sizes.into_iter().flatten()) {
            if let Some(tensor) = tensor(plan, name) {
                tensor.box_bytes = Some((bytes, "what its mbarrier expects"));
                has_measured = true;
            }
        }
    }
    has_measured
}

fn measure_stores(plan: &mut Plan, footprint: &Footprint) {
    for copy in &footprint.boxes {
        let Direction::Store { prepared } = copy.direction else { continue };
        if !tensor(plan, &copy.buffer).is_some_and(|tensor| tensor.is_unmeasured()) {
            continue;
        }
        let load = footprint.boxes.iter().find(|it| is_load(it) && it.shared == copy.shared);
        let loaded = load.and_then(|load| tensor(plan, &load.buffer)?.box_bytes);
        let room = room(footprint, &copy.buffer, false);
        let size = match (prepared, loaded) {
            (0, Some((bytes, _))) => (bytes, "those of the load that filled its place"),
            (0, None) => (room, "the room that it has in shared memory"),
            _ => (prepared.min(room), "what the threads wrote for it"),
        };
        // All of Triton's sides are powers of two.
        let bytes = if plan.is_from_triton { 1 << size.0.max(1).ilog2() } else { size.0 };
        if let Some(tensor) = tensor(plan, &copy.buffer) {
            tensor.box_bytes = Some((bytes.max(tensor.least_bytes()), size.1));
        }
    }
}

fn take_type(memory: &mut Memory, factor: &Factor) {
    let element = match factor.input {
        Input::F16 => Element::F16,
        Input::Bf16 => Element::Bf16,
        Input::Tf32 => Element::F32,
        Input::F64 => Element::F64,
        Input::E4m3 => Element::E4m3,
        Input::E5m2 => Element::E5m2,
        Input::S8 => Element::I8,
        _ => Element::U8,
    };
    if memory.element.is_guess() {
        memory.element = Choice::guessed(element, "a matrix instruction reads it as that");
    }
}

fn follow_factors(plan: &mut Plan, footprint: &Footprint) {
    let mut others = footprint.factors.iter().take(2).cycle();
    let mut pointers = 0;
    for input in &mut plan.inputs {
        let first = footprint.boxes.iter().find(|it| is_load(it) && it.buffer == input.name);
        let within = |bytes: u64| {
            let tile = first?.shared..first?.shared + bytes;
            footprint.factors.iter().find(|factor| tile.contains(&factor.shared))
        };
        match &mut input.value {
            // The kernel has made a map of it.
            Value::Pointer(memory) if first.is_some() => {
                within(1).into_iter().for_each(|factor| take_type(memory, factor));
            }
            Value::Map(memory, tensor) => {
                let bytes = tensor.box_bytes.map_or(0, |(bytes, _)| bytes);
                let Some(factor) = within(bytes) else { continue };
                take_type(memory, factor);
                tensor.swizzle = Some(factor.swizzle);
                tensor.padded = match (factor.input, factor.bits) {
                    (Input::E2m1, 8) => Some(DataType::U4Padded),
                    (Input::E2m3 | Input::E3m2, _) => Some(DataType::U6Padded),
                    _ => None,
                };
            }
            // The first two that are read are taken for A and B.
            Value::Pointer(memory) if memory.is_read && !memory.is_written && pointers < 2 => {
                pointers += 1;
                if let Some(factor) = others.next().filter(|_| footprint.boxes.is_empty()) {
                    take_type(memory, factor);
                }
            }
            _ => {}
        }
    }
}

/// Returns whether the launch has changed.
pub fn learn(plan: &mut Plan, footprint: &Footprint) -> bool {
    if footprint.boxes.is_empty() && footprint.factors.is_empty() {
        return false;
    }
    let before = plan.outlines();
    for copy in &footprint.boxes {
        let Some(tensor) = tensor(plan, &copy.buffer) else { continue };
        for (axis, &at) in copy.corner.iter().enumerate().take(tensor.steps.len()) {
            tensor.steps[axis] = gcd(tensor.steps[axis], at.unsigned_abs());
        }
    }
    if !measure_loads(plan, footprint) {
        measure_stores(plan, footprint);
    }
    follow_factors(plan, footprint);
    before != plan.outlines()
}
