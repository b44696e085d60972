//! What the lanes of a warp tell each other: shuffle, vote, match, redux, elect.

use super::{Machine, meeting::Party};
use crate::{
    bits::mask,
    lanes::{self, WARP},
    program::{Exchange, Shuffle, Vote},
};
use ptx_explorer_source::{Code, Severity};

/// The lane that one reads, if that is in range.
#[inline(always)]
fn source(mode: Shuffle, lane: usize, by: u64, bounds: u64) -> Option<usize> {
    let (lane, by) = (lane as i32, by as i32 & 31);
    let (clamp, segment) = (bounds as i32 & 31, (bounds >> 8) as i32 & 31);
    let bound = lane & segment | clamp & !segment;
    let source = match mode {
        Shuffle::Up => lane - by,
        Shuffle::Down => lane + by,
        Shuffle::Butterfly => lane ^ by,
        Shuffle::Index => lane & segment | by & !segment,
    };
    let is_in_range = if mode == Shuffle::Up { source >= bound } else { source <= bound };
    is_in_range.then_some(source as usize % WARP)
}

impl Machine<'_> {
    fn shuffle(&mut self, party: &Party<'_>, mode: Shuffle) {
        let (values, by, bounds) =
            (party.input(self, 0), party.input(self, 1), party.input(self, 2));
        let (mut results, mut flags, mut absent) = ([0; WARP], [0; WARP], None);
        for lane in lanes::each(party.lanes) {
            let in_range = source(mode, lane, by[lane], bounds[lane]);
            let source = in_range.unwrap_or(lane);
            flags[lane] = in_range.is_some().into();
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
