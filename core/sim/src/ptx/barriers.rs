//! Block and cluster barriers, and the ways in which a thread pauses or ends.

use super::{line::Line, warp::collective};
use crate::{
    compile::CodeBuilder,
    machine::Reduction,
    program::{Op, Reach, mask},
    stop::Stop,
};
use ptx_explorer_source::Code;

fn block_barrier(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    let mode = line.pick(&["sync", "arrive", "red"])?;
    line.take("aligned");
    line.take("cta");
    let mut inputs = line.arguments.iter().map(|one| one.register()).collect::<Option<Vec<_>>>()?;
    let (mut outputs, mut reduction) = (Vec::new(), None::<Reduction>);
    if mode == "red" {
        line.kind()?;
        reduction = Some(match line.pick(&["popc", "and", "or"])? {
            "popc" => |_, yes| yes,
            "and" => |all, yes| (yes == all).into(),
            _ => |_, yes| (yes > 0).into(),
        });
        outputs.push(*inputs.first()?);
        inputs.remove(0);
    }
    let counts = inputs.len().checked_sub(1 + outputs.len()).filter(|&extra| extra <= 1)? == 1;
    let (reach, last) = (Reach::WarpOn(inputs[0]), inputs.len() - 1);
    collective(code, line, reach, inputs, outputs, move |m, lanes| {
        let first = |at: usize| m.get(lanes.first(), lanes.0[0].1.inputs[at]) & mask(32);
        let (barrier, votes) = (
            (first(0), counts.then(|| first(1))),
            reduction.map(|reduce| (reduce, lanes.inputs(m, last))),
        );
        m.arrive_at_barrier(lanes, barrier, mode != "arrive", votes)
    })
}

fn cluster_barrier(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    let is_aligned = line.take("aligned");
    let releases = line.pick(&["relaxed", "release", "acquire"]) != Some("relaxed");
    match line.pick(&["arrive", "wait"])? {
        "arrive" => code.effect(move |m, t| m.arrive_at_cluster(t, releases, is_aligned)),
        _ => code.effect(|m, t| {
            m.wait_for_cluster(t);
            Ok(())
        }),
    }
    Some(())
}

fn register_count(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    line.require("sync").and(line.require("aligned")).and(line.require("u32"))?;
    let (increases, [count]) = (line.pick(&["inc", "dec"])? == "inc", line.registers()?);
    if increases && code.is_constant(count) {
        code.most_registers = code.most_registers.max(Some(code.frame[count]));
    }
    collective(code, line, Reach::Warp, vec![count], Vec::new(), move |m, lanes| {
        m.set_register_count(lanes, lanes.inputs(m, 0)[0], increases)
    })
}

pub fn decode(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    let name = line.name;
    match name {
        "setmaxnreg" => return register_count(code, line),
        "exit" => code.effect(|m, t| m.exit(t)),
        "trap" => code.push(Op::Stop(Stop::fault(Code::Trap, "the thread traps"))),
        "nanosleep" => {
            let (_, [time]) = (line.integer()?, line.registers()?);
            code.effect(move |m, t| {
                let time = (m.get(t, time) & mask(32)).min(1_000_000);
                m.timer.slept = m.timer.slept.saturating_add(time);
                m.give_way(t);
                Ok(())
            });
        }
        _ if line.take("warp") => {
            let ((), [members]) = (line.require("sync")?, line.registers()?);
            return collective(
                code,
                line,
                Reach::Mask(members),
                Vec::new(),
                Vec::new(),
                |m, lanes| {
                    lanes.synchronise(m);
                    Ok(())
                },
            );
        }
        _ if line.take("cluster") => return cluster_barrier(code, line),
        _ => return block_barrier(code, line),
    }
    Some(())
}
