//! What the lanes of a warp know, and what they release to others.

use super::{
    channel::{Agent, Change, Channel, Entry, Spaces},
    clock::{Clock, Stamp, raised},
};
use crate::lanes::{self, Lanes, PerLane, WARP};
use std::ops::Range;

/// What some lanes of a warp know at one moment. Each knows its own past, and not the others'.
#[derive(Clone)]
pub struct View {
    /// The agent of lane 0.
    first: Agent,
    lanes: Lanes,
    own: Entry,
    others: Clock,
}

#[derive(Clone, Default)]
struct Knowledge {
    /// How much of its own past the lane has drained or fenced.
    own: Entry,
    others: Clock,
}

/// What each lane of a warp knows.
#[derive(Default)]
pub struct Views {
    first: Agent,
    /// All lanes count their epochs together. Each releases only its own.
    epoch: u32,
    known: PerLane<Knowledge>,
}

/// What threads have released into a barrier or an atomic variable.
#[derive(Clone, Default)]
pub struct Pool {
    pub clock: Clock,
    last_added: Clock,
}

impl View {
    /// Of its lowest lane.
    pub fn agent(&self) -> Agent {
        self.first + lanes::first(self.lanes) as Agent
    }

    /// The moment, for its lowest lane.
    pub fn now(&self) -> Stamp {
        Stamp { agent: self.agent(), epoch: self.own[Channel::Executed.index()] }
    }

    /// The lanes of the stamp's warp whose past is known up to its epoch, if `own` is who asks.
    #[inline]
    pub(super) fn known_lanes(&self, stamp: Stamp, channel: Channel, own: Lanes) -> Lanes {
        let is_own =
            stamp.warp() == self.first / WARP as u32 && self.own[channel.index()] >= stamp.epoch;
        self.others.known_lanes(stamp, channel) | if is_own { own } else { 0 }
    }

    /// For the view of one lane.
    pub fn knows(&self, stamp: Stamp, channel: Channel) -> bool {
        self.known_lanes(stamp, channel, self.lanes) & stamp.lane() != 0
    }

    /// Whether it knows anything of another block's threads.
    pub fn has_heard_of(&self, block: Range<Agent>) -> bool {
        self.others.has_heard_of(block)
    }

    /// The same lanes, which know what a clock does and nothing else.
    pub fn only(&self, others: Clock) -> Self {
        Self { own: Entry::default(), others, ..*self }
    }

    pub fn changed(&self, change: &Change) -> Self {
        let own = change.applied(self.first, self.own);
        Self { own, others: self.others.changed(change), ..*self }
    }

    /// Adds what the same lanes knew at another time.
    pub fn merge(&mut self, other: &Self) {
        self.own = raised(&self.own, &other.own);
        self.others.join(&other.others);
    }
}

impl Views {
    pub fn new(first: Agent) -> Self {
        Self { first, epoch: 1, known: PerLane::default() }
    }

    pub fn now(&self, lane: usize) -> Stamp {
        Stamp { agent: self.first + lane as Agent, epoch: self.epoch }
    }

    pub fn are_alike(&self) -> bool {
        matches!(self.known, PerLane::Same(_))
    }

    /// Splits lanes into sets that have one view.
    fn sets(&self, lanes: Lanes) -> impl Iterator<Item = Lanes> + use<> {
        self.known.sets(lanes)
    }

    /// Of one lane, or of several if all are alike.
    pub fn of(&self, lanes: Lanes) -> View {
        let Knowledge { own, others } = self.known.of(lanes::first(lanes));
        let own = raised(own, &Channel::visible_until(self.epoch));
        View { first: self.first, lanes, own, others: others.clone() }
    }

    pub fn all(&self, lanes: Lanes) -> impl Iterator<Item = View> {
        self.sets(lanes).map(|set| self.of(set))
    }

    /// Must follow every release, before the lanes access memory again.
    pub fn tick(&mut self, live: Lanes) {
        self.epoch = self.epoch.saturating_add(1);
        self.known.rejoin(live, |a, b| a.others.is(&b.others) && a.own == b.own);
    }

    pub fn acquire(&mut self, lanes: Lanes, live: Lanes, clock: &Clock) {
        if clock.is_empty() {
            return;
        }
        let mut last: Option<(Clock, Clock)> = None;
        self.known.update(lanes, live, |_, known| match &last {
            Some((before, after)) if before.is(&known.others) => known.others = after.clone(),
            _ => {
                let before = known.others.clone();
                known.others.join(clock);
                last = Some((before, known.others.clone()));
            }
        });
    }

    /// As if all lanes released into a pool and met it, which is quick if they have one view. With
    /// `publishes`, their writes become visible. Returns whether it could be done.
    pub fn meet_at_once(&mut self, lanes: Lanes, live: Lanes, publishes: bool) -> bool {
        let PerLane::Same(known) = &mut self.known else { return false };
        if live & !lanes != 0 {
            return false;
        }
        let own = raised(&std::mem::take(&mut known.own), &Channel::visible_until(self.epoch));
        let given = if publishes { own } else { Change::SIGNAL.applied(self.first, own) };
        known.others.raise(self.first, lanes, given);
        self.tick(live);
        true
    }

    /// Acquires a clock that the lanes have just released into, so that it holds their own past.
    pub fn meet(&mut self, lanes: Lanes, live: Lanes, clock: &Clock) {
        self.acquire(lanes, live, clock);
        self.known.update(lanes, live, |_, known| known.own = Entry::default());
        self.tick(live);
    }

    pub fn fence_proxy(&mut self, lanes: Lanes, live: Lanes, spaces: Spaces) {
        let (change, now) = (Change::FenceProxy(spaces), Channel::visible_until(self.epoch));
        self.known.update(lanes, live, |_, known| {
            known.own = change.applied(self.first, raised(&known.own, &now));
            known.others = known.others.changed(&change);
        });
    }

    /// As [`Self::all`], for lanes that wait until their own reads have been performed.
    pub fn drained(&self, lanes: Lanes) -> impl Iterator<Item = View> {
        self.all(lanes).map(|mut view| {
            view.own[Channel::Drained.index()] = self.epoch;
            view
        })
    }

    /// The lanes wait until their own reads have been performed, and go on without meeting others.
    pub fn drain(&mut self, lanes: Lanes, live: Lanes) {
        self.known.update(lanes, live, |_, known| known.own[Channel::Drained.index()] = self.epoch);
    }
}

impl Pool {
    fn add_with(&mut self, view: &View, own: Entry) {
        if !self.last_added.is(&view.others) {
            self.clock.absorb(&view.others);
            self.last_added = view.others.clone();
        }
        self.clock.raise(view.first, view.lanes, own);
    }

    pub fn add(&mut self, view: &View) {
        self.add_with(view, view.own);
    }

    /// Tells how far the lanes, and those that they know of, have come. No write becomes visible.
    pub fn signal(&mut self, view: &View) {
        self.add(&view.changed(&Change::SIGNAL));
    }

    /// A signal of the lanes' own past, with all that they have acquired from others.
    pub fn pass_on(&mut self, view: &View) {
        self.add_with(view, Change::SIGNAL.applied(view.first, view.own));
    }
}
