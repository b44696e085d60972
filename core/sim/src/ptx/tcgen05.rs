//! `tcgen05`

use super::{
    decoder::{Argument, Decoder, Kind as Type},
    memory::{generic, update},
    warp::collective,
};
use crate::{
    code::CodeBuilder,
    float::{F32, Unit},
    program::{
        Action, Reach, Reg, Together,
        tcgen05::{Blocks, ByThread, ByWarp, Product, ProductInputs, Reduction},
    },
    update::Update,
};
use ptx_explorer_layout::{
    instruction_descriptor::{Issue, Kind},
    tensor_memory::{CopyShape, Movement, Shape},
};

/// The inputs and the outputs of an action.
type Operands = (Vec<Reg>, Vec<Reg>);

fn blocks(decoder: &mut Decoder<'_>) -> Option<Blocks> {
    let is_pair = decoder.pick(&["cta_group::1", "cta_group::2"])? == "cta_group::2";
    Some(if is_pair { Blocks::Pair } else { Blocks::One })
}

fn reduction(decoder: &mut Decoder<'_>) -> Option<Reduction> {
    let (name, ty) = (decoder.pick(&["min", "max"])?, decoder.kind()?);
    if let Type::Integer(_) = ty {
        return Some(Reduction { update: update(name, ty)?, kept: u64::MAX });
    }
    let (unit, larger, nan_wins) = (Unit::new(F32), name == "max", decoder.take("NaN"));
    let kept = if decoder.take("abs") { !F32.sign() } else { u64::MAX };
    Some(Reduction { update: Update::FloatExtreme { unit, larger, nan_wins }, kept })
}

fn load_or_store(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    loads: bool,
) -> Option<(ByWarp, Operands)> {
    let movement = Movement::parse(Vec::from_iter(decoder.name.modifiers()).into_iter())?;
    decoder.find(Shape::parse)?;
    decoder.find(|word| word.strip_prefix('x'))?;
    decoder.take(if loads { "pack::16b" } else { "unpack::16b" });
    let reduction = match loads && decoder.take("red") {
        true => Some(reduction(decoder)?),
        false => decoder.require("b32").map(|()| None)?,
    };
    let mut arguments = decoder.arguments.clone();
    let at = arguments.iter().position(|one| one.address().is_some())?;
    let address = arguments.remove(at).address()?;
    let split = match movement.shape {
        Shape::L16B32Twice if at < arguments.len() => arguments.remove(at).register()?,
        _ => code.constant(0),
    };
    let registers = arguments.iter().map(Argument::registers).collect::<Option<Vec<_>>>()?.concat();
    (registers.len() == movement.registers() + usize::from(reduction.is_some())).then_some(())?;
    Some(match loads {
        true => (ByWarp::Load(movement, reduction), (vec![address, split], registers)),
        false => (ByWarp::Store(movement), ([vec![address, split], registers].concat(), vec![])),
    })
}

fn by_warp(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<(ByWarp, Operands)> {
    let names = ["alloc", "dealloc", "relinquish_alloc_permit", "ld", "st", "wait::ld", "wait::st"];
    let (action, inputs) = match decoder.pick(&names)? {
        "alloc" => {
            let (space, blocks) = (decoder.space(), blocks(decoder)?);
            decoder.require("b32")?;
            let [to, columns] = &decoder.arguments[..] else { return None };
            let inputs = vec![generic(code, to.address()?, space), columns.register()?];
            (ByWarp::Allocate(blocks), inputs)
        }
        "dealloc" => {
            decoder.require("b32")?;
            (ByWarp::Free(blocks(decoder)?), decoder.registers::<2>()?.into())
        }
        "relinquish_alloc_permit" => (ByWarp::Relinquish(blocks(decoder)?), Vec::new()),
        "wait::ld" => (ByWarp::WaitForLoads, Vec::new()),
        "wait::st" => (ByWarp::WaitForStores, Vec::new()),
        name => return load_or_store(code, decoder, name == "ld"),
    };
    Some((action, (inputs, Vec::new())))
}

/// How many scales each row of A has.
fn scales(decoder: &mut Decoder<'_>, kind: Kind) -> Option<usize> {
    if !kind.is_scaled() {
        return Some(0);
    }
    decoder.require("block_scale")?;
    let names = ["scale_vec::1X", "scale_vec::2X", "scale_vec::4X", "block16", "block32"];
    Some(match decoder.pick(&names) {
        Some("scale_vec::4X" | "block16") => 4,
        _ if kind == Kind::MxF8F6F4 => 1,
        _ => 2,
    })
}

fn product(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<(Product, Vec<Reg>)> {
    let kind = decoder.find(|word| Kind::parse(word.strip_prefix("kind::")?))?;
    let issue = match (decoder.take("ws"), blocks(decoder)?) {
        (true, _) => Issue::WeightStationary,
        (_, Blocks::One) => Issue::OneBlock,
        (_, Blocks::Pair) => Issue::Pair,
    };
    // It only allows the tensor core to skip a read, of bytes that must not change anyway.
    decoder.find(|word| word.strip_prefix("collector::"));
    let product = Product {
        kind,
        issue,
        is_sparse: decoder.take("sp"),
        a_is_in_tensor_memory: decoder.arguments.get(1)?.address().is_some(),
        shifts_a: decoder.take("ashift"),
        scales: scales(decoder, kind)?,
    };
    let (zero, mut disabled_lanes) = (code.constant(0), Vec::new());
    let mut scalars = Vec::new();
    for argument in &decoder.arguments {
        match argument {
            Argument::Vector(words) => disabled_lanes.clone_from(words),
            _ => scalars.push(argument.address().or(argument.register())?),
        }
    }
    let mut scalars = scalars.into_iter();
    let mut next = |is_there: bool| if is_there { scalars.next() } else { Some(zero) };
    let inputs = ProductInputs {
        d: next(true)?,
        a: next(true)?,
        b: next(true)?,
        metadata: next(product.is_sparse)?,
        descriptor: next(true)?,
        scales_of_a: next(kind.is_scaled())?,
        scales_of_b: next(kind.is_scaled())?,
        adds: next(true)?,
        halvings: next(issue != Issue::WeightStationary).unwrap_or(zero),
        column_mask: next(issue == Issue::WeightStationary).unwrap_or(zero),
        disabled_lanes: std::array::from_fn(|at| *disabled_lanes.get(at).unwrap_or(&zero)),
    };
    scalars.next().is_none().then(|| (product, inputs.listed()))
}

fn copy(decoder: &mut Decoder<'_>) -> Option<(ByThread, Vec<Reg>)> {
    let multicast = decoder.find(|word| word.starts_with("warpx").then_some(word));
    let shape = decoder.find(|word| CopyShape::parse(word, multicast))?;
    let packed_bits = match decoder.take("b8x16") {
        true if decoder.pick(&["b4x16_p64", "b6x16_p32"])? == "b4x16_p64" => 4,
        true => 6,
        false => 8,
    };
    let action = ByThread::Copy { blocks: blocks(decoder)?, shape, packed_bits };
    let [to, descriptor] = &decoder.arguments[..] else { return None };
    Some((action, vec![to.address()?, descriptor.register()?]))
}

fn commit(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<(ByThread, Vec<Reg>)> {
    decoder.require("mbarrier::arrive::one").and(decoder.require("b64"))?;
    let (space, multicasts) = (decoder.space(), decoder.take("multicast::cluster"));
    let inputs = match (&decoder.arguments[..], multicasts) {
        ([barrier], false) => vec![generic(code, barrier.address()?, space)],
        ([barrier, ranks], true) => {
            vec![generic(code, barrier.address()?, space), ranks.register()?]
        }
        _ => return None,
    };
    Some((ByThread::Commit(blocks(decoder)?), inputs))
}

fn by_thread(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<(ByThread, Vec<Reg>)> {
    let names =
        ["mma", "cp", "shift", "commit", "fence::before_thread_sync", "fence::after_thread_sync"];
    match decoder.pick(&names)? {
        "mma" => product(code, decoder).map(|(it, inputs)| (ByThread::Multiply(it), inputs)),
        "cp" => copy(decoder),
        "shift" => {
            decoder.require("down")?;
            Some((ByThread::Shift(blocks(decoder)?), vec![decoder.arguments.first()?.address()?]))
        }
        "commit" => commit(code, decoder),
        "fence::before_thread_sync" => Some((ByThread::FenceBefore, Vec::new())),
        _ => Some((ByThread::FenceAfter, Vec::new())),
    }
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    if decoder.take("sync") {
        decoder.require("aligned")?;
        let (action, (inputs, outputs)) = by_warp(code, decoder)?;
        let action = Together::TensorMemory(action);
        return collective(code, decoder, Reach::Warp, action, inputs, outputs);
    }
    let (action, inputs) = by_thread(code, decoder)?;
    code.act(Action::Tcgen05(action), &inputs, &[]);
    Some(())
}
