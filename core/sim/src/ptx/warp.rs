//! What the lanes of a warp tell each other: shuffle, vote, match, redux, elect.

use super::{
    decoder::{Decoder, Kind},
    memory::{UPDATES, update},
};
use crate::{
    code::CodeBuilder,
    float::{F32, Unit},
    program::{Collective, Exchange, Op, Reach, Reg, Shuffle, Together, Vote},
    update::Update,
};
use ptx_explorer_ptx::Opcode;

pub fn collective(
    code: &mut CodeBuilder,
    decoder: &Decoder<'_>,
    reach: Reach,
    action: Together,
    inputs: Vec<Reg>,
    outputs: Vec<Reg>,
) -> Option<()> {
    let (name, opcode) = (decoder.name, decoder.name.text.to_owned());
    let is_aligned = name.has("aligned") || name.opcode == Opcode::Bar && !name.has("warp");
    let collective = Collective { opcode, reach, is_aligned, action, inputs, outputs };
    code.push(Op::Collective(Box::new(collective)));
    Some(())
}

/// May replace the value by the one that is really reduced.
fn reduction(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    kind: Kind,
    value: &mut Reg,
) -> Option<Update> {
    let name = decoder.pick(&UPDATES)?;
    match (kind, name) {
        (Kind::Integer(_), _) => update(name, kind),
        (Kind::Float(F32, 1), "min" | "max") => {
            decoder.note_new(code);
            let kept = if decoder.take("abs") { !F32.sign() } else { u64::MAX };
            let canonical =
                move |bits| if F32.value(bits).is_nan() { F32.nan() } else { bits & kept };
            *value = code.derive([*value], move |[bits]| canonical(bits));
            let (unit, larger) = (Unit::new(F32), name == "max");
            Some(Update::FloatExtreme { unit, larger, nan_wins: decoder.take("NaN") })
        }
        _ => None,
    }
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (syncs, kind) = (decoder.take("sync"), decoder.kind());
    let (outputs, inputs) = decoder.arguments.split_first()?;
    let outputs = outputs.registers()?;
    let mut inputs = inputs.iter().map(|one| one.register()).collect::<Option<Vec<_>>>()?;
    let reach = if syncs { Reach::Mask(inputs.pop()?) } else { Reach::Converged };
    let exchange = match (decoder.opcode(), &mut inputs[..]) {
        (Opcode::Shfl, [_, _, _]) => Exchange::Shuffle(decoder.find(|word| match word {
            "up" => Some(Shuffle::Up),
            "down" => Some(Shuffle::Down),
            "bfly" => Some(Shuffle::Butterfly),
            "idx" => Some(Shuffle::Index),
            _ => None,
        })?),
        (Opcode::Vote, [_]) => Exchange::Vote(decoder.find(|word| match word {
            "all" => Some(Vote::All),
            "any" => Some(Vote::Any),
            "uni" => Some(Vote::Uniform),
            "ballot" => Some(Vote::Ballot),
            _ => None,
        })?),
        (Opcode::Match, [_]) => Exchange::Match {
            wants_all: decoder.pick(&["all", "any"])? == "all",
            bits: kind?.bits(),
        },
        (Opcode::Redux, [value]) => Exchange::Reduce(reduction(code, decoder, kind?, value)?),
        (Opcode::Elect, []) => Exchange::Elect,
        (Opcode::Activemask, []) => Exchange::ActiveMask,
        _ => return None,
    };
    collective(code, decoder, reach, Together::Exchange { exchange, syncs }, inputs, outputs)
}
