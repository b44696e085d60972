//! What the lanes of a warp tell each other: shuffle, vote, match, redux, elect.

use super::{Machine, meeting::Party};
use crate::{
    bits::mask,
    lanes::{self, Row, WARP},
    program::{Exchange, Shuffle, Vote},
};
use ptx_explorer_source::{Code, Severity};

/// The lane that each reads, or -1 where that is out of range.
#[inline(always)]
fn sources(mode: Shuffle, by: &Row, bounds: &Row) -> [i32; WARP] {
    std::array::from_fn(|lane| {
        let source = mode.source(lane as u32, by[lane] as u32, bounds[lane] as u32);
        source.map_or(-1, u32::cast_signed)
    })
}

impl Machine<'_> {
    fn shuffle(&mut self, party: &Party<'_>, mode: Shuffle) {
        let (values, by, bounds) =
            (party.input(self, 0), party.input(self, 1), party.input(self, 2));
        let (mut results, mut flags, mut absent) = ([0; WARP], [0; WARP], None);
        let sources = match mode {
            Shuffle::Up => sources(Shuffle::Up, &by, &bounds),
            Shuffle::Down => sources(Shuffle::Down, &by, &bounds),
            Shuffle::Butterfly => sources(Shuffle::Butterfly, &by, &bounds),
            Shuffle::Index => sources(Shuffle::Index, &by, &bounds),
        };
        for lane in lanes::each(party.lanes) {
            let source = if sources[lane] < 0 { lane } else { sources[lane] as usize % WARP };
            flags[lane] = (sources[lane] >= 0).into();
            match party.lanes >> source & 1 {
                1 => results[lane] = values[source] & mask(32),
                _ => absent = absent.or(Some((lane, source))),
            }
        }
        party.output(self, 0, &results);
        party.output(self, 1, &flags);
        if let Some((lane, source)) = absent {
            self.remark(party.group().thread(lane), Severity::Note, Code::AbsentLane, |_| {
                let message =
                    format!("lane {lane} shuffles from lane {source}, which takes no part");
                (message, "the value is undefined; here it is zero")
            });
        }
    }

    pub(super) fn exchange(&mut self, party: &Party<'_>, exchange: Exchange) {
        let (all, for_all) = (party.lanes, |value: u64| [[value; WARP], [0; WARP]]);
        let results = match exchange {
            Exchange::Shuffle(mode) => return self.shuffle(party, mode),
            Exchange::Vote(mode) => {
                let yes = lanes::ballot(&party.input(self, 0), |vote| vote & 1 == 1) & all;
                for_all(match mode {
                    Vote::All => (yes == all).into(),
                    Vote::Any => (yes != 0).into(),
                    Vote::Uniform => (yes == all || yes == 0).into(),
                    Vote::Ballot => yes.into(),
                })
            }
            Exchange::Match { wants_all, bits } => {
                let (values, mut results) = (party.input(self, 0), for_all(0));
                for (same, _) in lanes::alike(*values, all, mask(bits)) {
                    for lane in lanes::each(same).filter(|_| !wants_all || same == all) {
                        (results[0][lane], results[1][lane]) = (same.into(), 1);
                    }
                }
                results
            }
            Exchange::Reduce(update) => {
                let values = party.input(self, 0);
                let each = lanes::each(all).map(|lane| values[lane] & mask(32));
                for_all(each.reduce(|a, b| update.apply(a, b, 32)).unwrap_or(0))
            }
            Exchange::Elect => {
                let mut results = for_all(lanes::first(all) as u64);
                results[1][lanes::first(all)] = 1;
                results
            }
            Exchange::ActiveMask => for_all(all.into()),
        };
        results.iter().enumerate().for_each(|(at, values)| party.output(self, at, values));
    }
}
