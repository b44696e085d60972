//! `ld`, `st`, `atom` and `red`.

use super::decoder::{Decoder, Kind};
use crate::{
    address::Space,
    bits::little_endian,
    code::CodeBuilder,
    float::{Arithmetic, Unit},
    order::Order,
    program::Reg,
    update::Update,
};
use ptx_explorer_ptx::Opcode;

/// How a load or a store takes part in the memory model.
#[derive(Debug, Clone, Copy)]
pub enum Semantics {
    Weak,
    /// Through the cache for memory that the kernel does not write.
    ReadOnly,
    Volatile,
    Atomic(Order),
}

/// A register with the generic address that an access through a pointer goes to.
pub fn generic(code: &mut CodeBuilder, pointer: Reg, space: Space) -> Reg {
    match space {
        Space::Generic => pointer,
        _ => code.derive([pointer], move |[pointer]| space.accessed(pointer)),
    }
}

/// A load or a store of several `parts`: each a register, an offset and a size. Each is volatile or
/// atomic by itself.
pub fn transfer(
    code: &mut CodeBuilder,
    loads: bool,
    address: Reg,
    parts: Vec<(Reg, usize, usize)>,
    alignment: usize,
    semantics: Semantics,
) {
    let (size, polls) = (parts.last().map_or(0, |(_, offset, size)| offset + size), code.polls);
    let order = match semantics {
        Semantics::Weak | Semantics::ReadOnly => None,
        Semantics::Volatile => Some(Order::RELAXED),
        Semantics::Atomic(order) => Some(order),
    };
    code.effect(move |m, t| {
        let address = m.get(t, address);
        if size > 0 {
            let location = m.locate_aligned(t, address, size, alignment)?;
            if matches!(semantics, Semantics::ReadOnly) && m.block_at(location).is_none() {
                m.require_unwritten(t, location, size);
            }
        }
        for &(register, offset, size) in &parts {
            let (address, value) = (address + offset as u64, m.get(t, register));
            let loaded = match (loads, order) {
                (true, Some(order)) => m.atomic_load(t, (address, size), order)?,
                (true, None) => little_endian(m.read(t, address, size, 1)?),
                (false, Some(order)) => {
                    m.atomic_store(t, (address, size), order, value).map(|()| value)?
                }
                (false, None) => {
                    m.write(t, address, &value.to_le_bytes()[..size], 1).map(|()| value)?
                }
            };
            m.set(t, register, loaded);
            match semantics {
                Semantics::Volatile if loads && polls => m.note_poll(t),
                Semantics::Volatile => {
                    m.watch_volatile(t, m.locate_bytes(t, address, size)?, !loads)?
                }
                _ => {}
            }
        }
        Ok(())
    });
}

/// The operation of an atomic or a reduction, by PTX's name for it.
pub fn update(name: &str, kind: Kind) -> Option<Update> {
    let larger = name == "max";
    Some(match (name, kind) {
        ("exch", _) => Update::Exchange,
        ("add", Kind::Float(format, _)) => Update::Float(Unit::new(format), Arithmetic::Add),
        ("min" | "max", Kind::Float(format, _)) => {
            Update::FloatExtreme { unit: Unit::new(format), larger, nan_wins: false }
        }
        (_, Kind::Float(..)) => return None,
        ("min" | "max", Kind::Integer(integer)) => {
            Update::Extreme { larger, signed: integer.signed }
        }
        ("add", _) => Update::Add,
        ("and", _) => Update::And,
        ("or", _) => Update::Or,
        ("xor", _) => Update::Xor,
        ("inc", _) => Update::Increment,
        ("dec", _) => Update::Decrement,
        _ => return None,
    })
}

pub const UPDATES: [&str; 8] = ["add", "min", "max", "inc", "dec", "and", "or", "xor"];

fn atomic(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    space: Space,
    kind: Kind,
    lanes: usize,
) -> Option<()> {
    let (order, returns) = (decoder.order(Order::RELAXED), decoder.opcode() == Opcode::Atom);
    let name = decoder.pick(&UPDATES).or_else(|| decoder.pick(&["exch", "cas"]))?;
    let size = kind.bits() as usize / 8;
    decoder.take("noftz");
    let (results, rest) = match decoder.opcode() {
        Opcode::Red => (code.registers(lanes), &decoder.arguments[..]),
        _ => (decoder.arguments.first()?.registers()?, &decoder.arguments[1..]),
    };
    let address = generic(code, rest.first()?.address()?, space);
    match (name, &rest[1..]) {
        ("cas", [expected, new]) => {
            let values = [expected.register()?, new.register()?];
            code.produce(*results.first()?, move |m, t| {
                m.compare_and_swap(
                    t,
                    (m.get(t, address), size),
                    order,
                    values.map(|at| m.get(t, at)),
                )
            });
        }
        (_, [values]) if results.len() == lanes => {
            let update = update(name, kind)?;
            for (lane, (to, value)) in results
                .into_iter()
                .zip(values.registers().filter(|all| all.len() == lanes)?)
                .enumerate()
            {
                let offset = (lane * size) as u64;
                code.produce(to, move |m, t| {
                    let address = m.get(t, address).wrapping_add(offset);
                    m.update(
                        t,
                        (address, size),
                        order,
                        (update.at(address), m.get(t, value)),
                        returns,
                    )
                });
            }
        }
        _ => return None,
    }
    Some(())
}

/// `.v2`, `.v4` or `.v8`.
pub fn vector_length(decoder: &mut Decoder<'_>) -> usize {
    decoder
        .find(|word| {
            ptx_explorer_ptx::vector_length(word).filter(|lanes| [2, 4, 8].contains(lanes))
        })
        .unwrap_or(1)
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.drop_cache_hints();
    let (space, lanes, kind) =
        (decoder.space(), vector_length(decoder), decoder.kind().filter(|kind| kind.bits() >= 8)?);
    if matches!(decoder.opcode(), Opcode::Atom | Opcode::Red) {
        return atomic(code, decoder, space, kind, lanes);
    }
    decoder.take("mmio");
    let semantics = if decoder.take("nc") || decoder.opcode() == Opcode::Ldu {
        Semantics::ReadOnly
    } else if decoder.take("volatile") {
        Semantics::Volatile
    } else if ["relaxed", "acquire", "release"].into_iter().any(|word| decoder.has(word)) {
        Semantics::Atomic(decoder.order(Order::RELAXED))
    } else {
        Semantics::Weak
    };
    let (loads, size) = (decoder.opcode() != Opcode::St, kind.bits() as usize / 8);
    let [first, second] = &decoder.arguments[..] else { return None };
    let (values, pointer) = if loads { (first, second) } else { (second, first) };
    let values = values.registers().filter(|all| all.len() == lanes)?;
    let address = generic(code, pointer.address()?, space);
    let parts = values.iter().enumerate().map(|(lane, &register)| (register, lane * size, size));
    transfer(code, loads, address, parts.collect(), lanes * size, semantics);
    if let (true, Kind::Integer(integer)) = (loads, kind) {
        for register in values.into_iter().filter(|_| integer.signed) {
            code.pure(register, [register], move |[value]| integer.value(value) as u64);
        }
    }
    Some(())
}
