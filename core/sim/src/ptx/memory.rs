//! `ld`, `st`, `atom` and `red`.

use super::line::{Kind, Line};
use crate::{
    address::Space,
    compile::CodeBuilder,
    float::{Arithmetic, Unit},
    machine::{Order, Update},
    program::{Reg, little_endian},
};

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
    line: &mut Line<'_>,
    space: Space,
    kind: Kind,
    lanes: usize,
) -> Option<()> {
    let (order, returns) = (line.order(Order::RELAXED), line.name == "atom");
    let (name, size) =
        (line.pick(&UPDATES).or_else(|| line.pick(&["exch", "cas"]))?, kind.bits() as usize / 8);
    line.take("noftz");
    let (results, rest) = match line.name {
        "red" => (code.registers(lanes), &line.arguments[..]),
        _ => (line.arguments.first()?.registers()?, &line.arguments[1..]),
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
pub fn vector_length(line: &mut Line<'_>) -> usize {
    line.find(|word| word.strip_prefix('v')?.parse().ok().filter(|lanes| [2, 4, 8].contains(lanes)))
        .unwrap_or(1)
}

pub fn decode(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    line.drop_cache_hints();
    let (space, lanes, kind) =
        (line.space(), vector_length(line), line.kind().filter(|kind| kind.bits() >= 8)?);
    if matches!(line.name, "atom" | "red") {
        return atomic(code, line, space, kind, lanes);
    }
    line.take("mmio");
    let semantics = if line.take("nc") || line.name == "ldu" {
        Semantics::ReadOnly
    } else if line.take("volatile") {
        Semantics::Volatile
    } else if ["relaxed", "acquire", "release"].into_iter().any(|word| line.has(word)) {
        Semantics::Atomic(line.order(Order::RELAXED))
    } else {
        Semantics::Weak
    };
    let (loads, size) = (line.name != "st", kind.bits() as usize / 8);
    let [first, second] = &line.arguments[..] else { return None };
    let (values, pointer) = if loads { (first, second) } else { (second, first) };
    let (values, address) = (
        values.registers().filter(|all| all.len() == lanes)?,
        generic(code, pointer.address()?, space),
    );
    let parts = values.iter().enumerate().map(|(lane, &register)| (register, lane * size, size));
    transfer(code, loads, address, parts.collect(), lanes * size, semantics);
    if let (true, Kind::Integer(integer)) = (loads, kind) {
        for register in values.into_iter().filter(|_| integer.signed) {
            code.pure(register, [register], move |[value]| integer.value(value) as u64);
        }
    }
    Some(())
}
