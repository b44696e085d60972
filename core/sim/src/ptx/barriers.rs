//! Block and cluster barriers, and the ways in which a thread pauses or ends.

use super::{decoder::Decoder, warp::collective};
use crate::{
    code::CodeBuilder,
    program::{Action, Op, Reach, Tally, Together},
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
    let (mut outputs, mut tally) = (Vec::new(), None);
    if mode == "red" {
        decoder.kind()?;
        tally = Some(match decoder.pick(&["popc", "and", "or"])? {
            "popc" => Tally::Count,
            "and" => Tally::All,
            _ => Tally::Any,
        });
        outputs.push(*inputs.first()?);
        inputs.remove(0);
    }
    let has_count = inputs.len().checked_sub(1 + outputs.len()).filter(|&extra| extra <= 1)? == 1;
    let action = Together::Barrier { waits: mode != "arrive", has_count, tally };
    collective(code, decoder, Reach::WarpOn(inputs[0]), action, inputs, outputs)
}

fn cluster_barrier(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let is_aligned = decoder.take("aligned");
    let releases = decoder.pick(&["relaxed", "release", "acquire"]) != Some("relaxed");
    let action = match decoder.pick(&["arrive", "wait"])? {
        "arrive" => Action::ArriveAtCluster { releases, is_aligned },
        _ => Action::WaitForCluster,
    };
    code.act(action, &[], &[]);
    Some(())
}

fn register_count(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync").and(decoder.require("aligned")).and(decoder.require("u32"))?;
    let (increases, [count]) = (decoder.pick(&["inc", "dec"])? == "inc", decoder.registers()?);
    if increases && code.is_constant(count) {
        code.most_registers = code.most_registers.max(Some(code.frame[count]));
    }
    let action = Together::SetRegisters { increases };
    collective(code, decoder, Reach::Warp, action, vec![count], Vec::new())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    match decoder.opcode() {
        Opcode::Setmaxnreg => return register_count(code, decoder),
        Opcode::Exit => code.act(Action::Exit, &[], &[]),
        Opcode::Trap => code.push(Op::Stop(Stop::fault(Code::Trap, "the thread traps"))),
        Opcode::Brkpt => {
            let message =
                "the thread reaches `brkpt`, which ends a kernel that no debugger watches";
            code.push(Op::Stop(Stop::fault(Code::Trap, message)));
        }
        Opcode::Nanosleep => {
            let (_, [time]) = (decoder.integer()?, decoder.registers()?);
            code.act(Action::Sleep, &[time], &[]);
        }
        _ if decoder.take("warp") => {
            let ((), [members]) = (decoder.require("sync")?, decoder.registers()?);
            let (reach, action) = (Reach::Mask(members), Together::Synchronise);
            return collective(code, decoder, reach, action, Vec::new(), Vec::new());
        }
        _ if decoder.take("cluster") => return cluster_barrier(code, decoder),
        _ => return block_barrier(code, decoder),
    }
    Some(())
}
