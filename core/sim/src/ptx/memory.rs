//! `ld`, `st`, `atom` and `red`.

use super::decoder::{Argument, Decoder, Integer, Kind};
use crate::{
    address::Space,
    code::CodeBuilder,
    float::Unit,
    order::Order,
    program::{Action, Atomic, AtomicKind, Cast, Op, Part, Reg, Semantics, Transfer},
    update::Update,
};
use ptx_explorer_ptx::Opcode;

pub const UPDATES: [&str; 8] = ["add", "min", "max", "inc", "dec", "and", "or", "xor"];

/// A register with the generic address that an access through a pointer goes to.
pub fn generic(code: &mut CodeBuilder, pointer: Reg, space: Space) -> Reg {
    code.cast(pointer, Cast::Accessed(space))
}

/// A load or a store of several `parts`: each a register, an offset and a size.
pub fn transfer(
    code: &mut CodeBuilder,
    loads: bool,
    (pointer, space): (Reg, Space),
    parts: impl IntoIterator<Item = (Reg, usize, usize)>,
    alignment: usize,
    semantics: Semantics,
) {
    let parts = parts.into_iter().map(|(register, offset, size)| Part { register, offset, size });
    let transfer = Transfer { loads, pointer, space, parts: parts.collect(), alignment, semantics };
    code.push(Op::Transfer(Box::new(transfer)));
}

/// The operation of an atomic or a reduction, by PTX's name for it.
pub fn update(name: &str, kind: Kind) -> Option<Update> {
    match kind {
        Kind::Float(format, _) => Update::on_floats(name, Unit::new(format)),
        Kind::Integer(integer) => Update::on_integers(name, integer.signed),
    }
}

/// `.v2`, `.v4` or `.v8`.
fn vector_length(decoder: &mut Decoder<'_>) -> usize {
    decoder
        .find(|word| {
            ptx_explorer_ptx::vector_length(word).filter(|lanes| [2, 4, 8].contains(lanes))
        })
        .unwrap_or(1)
}

/// What one register of an operand holds, and how many there are. A `.b128` is two of 64 bits.
pub fn shape(decoder: &mut Decoder<'_>) -> Option<(Kind, usize)> {
    let length = vector_length(decoder);
    match decoder.take("b128") {
        true => Some((Kind::Integer(Integer { bits: 64, signed: false }), 2 * length)),
        false => Some((decoder.kind()?, length)),
    }
}

fn atomic(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    space: Space,
    (kind, count): (Kind, usize),
) -> Option<()> {
    let (order, size) = (decoder.order(Order::RELAXED), kind.bits() as usize / 8);
    let name = decoder.pick(&UPDATES).or_else(|| decoder.pick(&["exch", "cas"]))?;
    decoder.take("noftz");
    let registers = |operand: &Argument| operand.registers().filter(|all| all.len() == count);
    let (results, rest) = match decoder.opcode() {
        Opcode::Red => (Vec::new(), &decoder.arguments[..]),
        _ => (registers(decoder.arguments.first()?)?, &decoder.arguments[1..]),
    };
    let (address, operands) = rest.split_first()?;
    let atomic = match (name, operands.len()) {
        ("cas", 2) if size * count <= 16 && (count == 1 || size == 8) => {
            Atomic { kind: AtomicKind::CompareAndSwap, size: size * count, order }
        }
        (_, 1) => Atomic { kind: AtomicKind::Update(update(name, kind)?), size, order },
        _ => return None,
    };
    let mut inputs = vec![generic(code, address.address()?, space)];
    inputs.extend(operands.iter().map(registers).collect::<Option<Vec<_>>>()?.concat());
    code.act(Action::Atomic(atomic), &inputs, &results);
    Some(())
}

/// `st.bulk`, which clears shared memory.
fn clear(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, space: Space) -> Option<()> {
    let [to, size, _zero] = &decoder.arguments[..] else { return None };
    let inputs = [generic(code, to.address()?, space), size.register()?];
    decoder.note_new(code);
    code.act(Action::Clear, &inputs, &[]);
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.drop_cache_hints();
    decoder.take("mmio");
    let space = decoder.space();
    if decoder.opcode() == Opcode::St && decoder.take("bulk") {
        return clear(code, decoder, space);
    }
    let (kind, count) = shape(decoder).filter(|(kind, _)| kind.bits() >= 8)?;
    if matches!(decoder.opcode(), Opcode::Atom | Opcode::Red) {
        return atomic(code, decoder, space, (kind, count));
    }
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
    let values = values.registers().filter(|all| all.len() == count)?;
    if count * size > 16 {
        decoder.note_new(code);
    }
    // A store leaves alone the element in whose place `_` stands.
    let parts = values.iter().enumerate().map(|(at, &register)| (register, at * size, size));
    let parts: Vec<_> = parts.filter(|part| loads || !code.sinks.contains(&part.0)).collect();
    transfer(code, loads, (pointer.address()?, space), parts, count * size, semantics);
    if let (true, Kind::Integer(Integer { bits: bits @ ..64, signed: true })) = (loads, kind) {
        values.into_iter().for_each(|register| code.sign_extend(register, register, bits, 64));
    }
    Some(())
}
