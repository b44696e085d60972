//! Block and cluster barriers, and the ways in which a thread pauses or ends.

use super::{decoder::Decoder, warp::collective};
use crate::{
    bits::mask,
    code::CodeBuilder,
    machine::Reduction,
    program::{Op, Reach},
    stop::Stop,
};
use ptx_explorer_ptx::Opcode;
use ptx_explorer_source::Code;

fn block_barrier(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let mode = decoder.pick(&["sync", "arrive", "red"])?;
    decoder.take("aligned");
    decoder.take("cta");
    let mut inputs =
        decoder.arguments.iter().map(|one| one.register()).collect::<Option<Vec<_>>>()?;
    let (mut outputs, mut reduction) = (Vec::new(), None::<Reduction>);
    if mode == "red" {
        decoder.kind()?;
        reduction = Some(match decoder.pick(&["popc", "and", "or"])? {
            "popc" => |_, yes| yes,
            "and" => |all, yes| (yes == all).into(),
            _ => |_, yes| (yes > 0).into(),
        });
        outputs.push(*inputs.first()?);
        inputs.remove(0);
    }
    let counts = inputs.len().checked_sub(1 + outputs.len()).filter(|&extra| extra <= 1)? == 1;
    let (reach, last) = (Reach::WarpOn(inputs[0]), inputs.len() - 1);
    collective(code, decoder, reach, inputs, outputs, move |m, lanes| {
        let first = |at: usize| m.get(lanes.first(), lanes.0[0].1.inputs[at]) & mask(32);
        let barrier = (first(0), counts.then(|| first(1)));
        let votes = reduction.map(|reduce| (reduce, lanes.inputs(m, last)));
        m.arrive_at_barrier(lanes, barrier, mode != "arrive", votes)
    })
}

fn cluster_barrier(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let is_aligned = decoder.take("aligned");
    let releases = decoder.pick(&["relaxed", "release", "acquire"]) != Some("relaxed");
    match decoder.pick(&["arrive", "wait"])? {
        "arrive" => code.effect(move |m, t| m.arrive_at_cluster(t, releases, is_aligned)),
        _ => code.effect(|m, t| {
            m.wait_for_cluster(t);
            Ok(())
        }),
    }
    Some(())
}

fn register_count(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync").and(decoder.require("aligned")).and(decoder.require("u32"))?;
    let (increases, [count]) = (decoder.pick(&["inc", "dec"])? == "inc", decoder.registers()?);
    if increases && code.is_constant(count) {
        code.most_registers = code.most_registers.max(Some(code.frame[count]));
    }
    collective(code, decoder, Reach::Warp, vec![count], Vec::new(), move |m, lanes| {
        m.set_register_count(lanes, lanes.inputs(m, 0)[0], increases)
    })
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    match decoder.opcode() {
        Opcode::Setmaxnreg => return register_count(code, decoder),
        Opcode::Exit => code.effect(|m, t| m.exit(t)),
        Opcode::Trap => code.push(Op::Stop(Stop::fault(Code::Trap, "the thread traps"))),
        Opcode::Nanosleep => {
            let (_, [time]) = (decoder.integer()?, decoder.registers()?);
            code.effect(move |m, t| {
                let time = (m.get(t, time) & mask(32)).min(1_000_000);
                m.timer.slept = m.timer.slept.saturating_add(time);
                m.give_way(t);
                Ok(())
            });
        }
        _ if decoder.take("warp") => {
            let ((), [members]) = (decoder.require("sync")?, decoder.registers()?);
            return collective(
                code,
                decoder,
                Reach::Mask(members),
                Vec::new(),
                Vec::new(),
                |m, lanes| {
                    lanes.synchronise(m);
                    Ok(())
                },
            );
        }
        _ if decoder.take("cluster") => return cluster_barrier(code, decoder),
        _ => return block_barrier(code, decoder),
    }
    Some(())
}
