//! Block and cluster barriers, fences, and the ways in which a thread pauses or ends.

use super::{line::Line, warp::collective};
use crate::{
    compile::Code,
    machine::{Order, Reduction},
    program::{Op, Reach, mask},
    race::Channel,
    stop::Stop,
};

pub fn emit_fence(code: &mut Code, order: Order) {
    code.effect(move |m, t| {
        m.fence(t, order);
        Ok(())
    });
}

fn block_barrier(code: &mut Code, line: &mut Line<'_>) -> Option<()> {
    let (is_aligned, mode) =
        (line.take("aligned") || line.name == "bar", line.pick(&["sync", "arrive", "red"])?);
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
        if is_aligned {
            m.warn_if_divergent(lanes);
        }
        let first = |at: usize| m.get(lanes.first(), lanes.0[0].1.inputs[at]) & mask(32);
        let (barrier, votes) = (
            (first(0), counts.then(|| first(1))),
            reduction.map(|reduce| (reduce, lanes.inputs(m, last))),
        );
        m.arrive_at_barrier(lanes, barrier, mode != "arrive", votes)
    })
}

fn cluster_barrier(code: &mut Code, line: &mut Line<'_>) -> Option<()> {
    line.take("aligned");
    let releases = line.pick(&["relaxed", "release", "acquire"]) != Some("relaxed");
    match line.pick(&["arrive", "wait"])? {
        "arrive" => code.effect(move |m, t| m.arrive_at_cluster(t, releases)),
        _ => code.effect(|m, t| {
            m.wait_for_cluster(t);
            Ok(())
        }),
    }
    Some(())
}

fn fence(code: &mut Code, line: &mut Line<'_>) -> Option<()> {
    line.pick(&["sync_restrict::shared::cta", "sync_restrict::shared::cluster"]);
    if !line.take("proxy") {
        // Its release covers only `mbarrier.init`, which any arrival that follows makes known here.
        let only_init = line.take("mbarrier_init");
        let order = line.order().unwrap_or_else(|| Order {
            acquire: true,
            release: true,
            scope: line.scope(),
        });
        if !only_init {
            emit_fence(code, order);
        }
        return Some(());
    }
    let channels: &[_] =
        match line.pick(&["async", "async::generic", "alias", "tensormap::generic"])? {
            "async" => match line.pick(&["global", "shared::cta", "shared::cluster"]) {
                Some("global") => &[Channel::FencedGlobal],
                Some(_) => &[Channel::FencedShared],
                None => &[Channel::FencedShared, Channel::FencedGlobal],
            },
            "async::generic" => line.order().map(|_| &[Channel::FencedShared])?,
            // Here memory has no aliases, and a tensor map has no cache.
            _ => {
                line.order();
                return Some(());
            }
        };
    code.effect(move |m, t| {
        m.proxy_fence(t, channels);
        Ok(())
    });
    Some(())
}

pub fn decode(code: &mut Code, line: &mut Line<'_>) -> Option<()> {
    let name = line.name;
    match name {
        "fence" | "membar" => return fence(code, line),
        "exit" => code.effect(|m, t| m.exit(t)),
        "trap" => code.push(Op::Stop(Stop::fault("trap", "the thread traps"))),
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
