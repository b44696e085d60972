//! What the lanes of a warp tell each other: shuffle, vote, match, redux, elect.

use super::{
    decoder::{Decoder, Kind},
    memory::{UPDATES, update},
};
use crate::{
    bits::mask,
    code::CodeBuilder,
    machine::{Lanes, Machine},
    program::{Collective, Op, Reach, Reg},
    stop::Result,
};
use ptx_explorer_ptx::Opcode;
use ptx_explorer_source::{Code, Severity};

pub fn collective(
    code: &mut CodeBuilder,
    decoder: &Decoder<'_>,
    reach: Reach,
    inputs: Vec<Reg>,
    outputs: Vec<Reg>,
    run: impl Fn(&mut Machine<'_>, &Lanes<'_>) -> Result + 'static,
) -> Option<()> {
    let name = decoder.name;
    let is_aligned = name.has("aligned") || name.opcode == Opcode::Bar && !name.has("warp");
    code.push(Op::Collective(Box::new(Collective {
        opcode: name.text.to_owned(),
        reach,
        is_aligned,
        inputs,
        outputs,
        run: Box::new(run),
    })));
    Some(())
}

/// Each takes the machine and the lanes, and gives every lane its two results.
type Exchange = Box<dyn Fn(&mut Machine<'_>, &Lanes<'_>) -> Vec<[u64; 2]>>;

fn shuffle(mode: &'static str) -> Exchange {
    Box::new(move |m, lanes| {
        let ([values, by, bounds], present) =
            ([0, 1, 2].map(|at| lanes.inputs(m, at)), lanes.mask(m));
        let result = |(at, thread): (usize, usize)| {
            let (lane, by) = (i64::from(m.threads[thread].lane()), (by[at] & 31) as i64);
            let (clamp, segment) = ((bounds[at] & 31) as i64, (bounds[at] >> 8 & 31) as i64);
            let bound = lane & segment | clamp & !segment;
            let source = match mode {
                "up" => lane - by,
                "down" => lane + by,
                "bfly" => lane ^ by,
                _ => lane & segment | by & !segment,
            };
            let is_in_range = if mode == "up" { source >= bound } else { source <= bound };
            let source = if is_in_range { source } else { lane } as u32;
            if present >> source & 1 == 1 {
                return [
                    values[(u64::from(present) & mask(source)).count_ones() as usize] & mask(32),
                    is_in_range.into(),
                ];
            }
            m.remark(thread, Severity::Note, Code::AbsentLane, |_| {
                (
                    format!("lane {lane} shuffles from lane {source}, which takes no part"),
                    "the value is undefined; here it is zero",
                )
            });
            [0, 1]
        };
        lanes.threads().enumerate().map(result).collect()
    })
}

/// The lanes whose value passes a test.
fn ballot(m: &Machine<'_>, lanes: &Lanes<'_>, values: &[u64], passes: impl Fn(u64) -> bool) -> u64 {
    let passing = lanes.threads().zip(values).filter(|(_, value)| passes(**value));
    passing.fold(0, |all, (thread, _)| all | 1 << m.threads[thread].lane())
}

fn vote(mode: &'static str) -> Exchange {
    Box::new(move |m, lanes| {
        let (yes, all) =
            (ballot(m, lanes, &lanes.inputs(m, 0), |vote| vote & 1 == 1), u64::from(lanes.mask(m)));
        let result = match mode {
            "all" => (yes == all).into(),
            "any" => (yes != 0).into(),
            "uni" => (yes == all || yes == 0).into(),
            _ => yes,
        };
        vec![[result, 0]; lanes.0.len()]
    })
}

fn matching(wants_all: bool, kept: u64) -> Exchange {
    Box::new(move |m, lanes| {
        let (values, all) = (lanes.inputs(m, 0), u64::from(lanes.mask(m)));
        let result = |own: &u64| match ballot(m, lanes, &values, |other| (other ^ own) & kept == 0)
        {
            same if wants_all && same != all => [0, 0],
            same => [same, 1],
        };
        values.iter().map(result).collect()
    })
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (syncs, kind) = (decoder.take("sync"), decoder.kind());
    let (count, exchange): (usize, Exchange) = match decoder.opcode() {
        Opcode::Shfl => (3, shuffle(decoder.pick(&["up", "down", "bfly", "idx"])?)),
        Opcode::Vote => (1, vote(decoder.pick(&["all", "any", "uni", "ballot"])?)),
        Opcode::Match => (1, matching(decoder.pick(&["all", "any"])? == "all", mask(kind?.bits()))),
        Opcode::Redux => {
            let update = update(
                decoder.pick(&UPDATES)?,
                kind.filter(|kind| matches!(kind, Kind::Integer(_)))?,
            )?;
            (
                1,
                Box::new(move |m, lanes| {
                    let all = lanes
                        .inputs(m, 0)
                        .into_iter()
                        .map(|value| value & mask(32))
                        .reduce(|a, b| update.apply(a, b, 32));
                    vec![[all.unwrap_or(0), 0]; lanes.0.len()]
                }),
            )
        }
        Opcode::Elect => (
            0,
            Box::new(|m, lanes| {
                let leader = m.threads[lanes.first()].lane().into();
                lanes.threads().map(|thread| [leader, (thread == lanes.first()).into()]).collect()
            }),
        ),
        _ => (0, Box::new(|m, lanes| vec![[lanes.mask(m).into(), 0]; lanes.0.len()])),
    };
    let (outputs, inputs) = decoder.arguments.split_first()?;
    let mut inputs = inputs.iter().map(|one| one.register()).collect::<Option<Vec<_>>>()?;
    let reach = if syncs { Reach::Mask(inputs.pop()?) } else { Reach::Converged };
    (inputs.len() == count).then_some(())?;
    collective(code, decoder, reach, inputs, outputs.registers()?, move |m, lanes| {
        let results = exchange(m, lanes);
        (0..2).for_each(|which| lanes.output(m, which, |at| results[at][which]));
        if syncs {
            lanes.pass(m);
        }
        Ok(())
    })
}
