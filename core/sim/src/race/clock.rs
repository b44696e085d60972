//! Vector clocks that share their storage, so that a barrier costs the same for each thread however
//! many there are.

use super::channel::{Agent, Change, Channel, Entry, Spaces};
use std::{ops::Range, rc::Rc};

const CHUNK: usize = 32;
/// How many changes [`Memo`] keeps.
const REMEMBERED: usize = 4;

type Chunk = [Entry; CHUNK];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamp {
    pub agent: Agent,
    /// From 1.
    pub epoch: u32,
}

#[derive(Clone, Default)]
pub struct Clock(Rc<Vec<(u32, Rc<Chunk>)>>);

fn covers(a: &Chunk, b: &Chunk) -> bool {
    a.as_flattened().iter().zip(b.as_flattened()).fold(true, |all, (a, b)| all & (a >= b))
}

fn raise(known: &mut [u32], by: &[u32]) {
    known.iter_mut().zip(by).for_each(|(known, by)| *known = (*known).max(*by));
}

impl Clock {
    fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    fn find(&self, chunk: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&chunk, |(number, _)| *number)
    }

    pub fn knows(&self, stamp: Stamp, channel: Channel) -> bool {
        let entry = |at: usize| self.0[at].1[stamp.agent as usize % CHUNK];
        let found = self.find(stamp.agent / CHUNK as u32);
        found.is_ok_and(|at| entry(at)[channel.index()] >= stamp.epoch)
    }

    fn raise(&mut self, agent: Agent, entry: Entry) {
        let number = agent / CHUNK as u32;
        let found = self.find(number);
        let chunks = Rc::make_mut(&mut self.0);
        let at = found.unwrap_or_else(|at| {
            chunks.insert(at, (number, Rc::default()));
            at
        });
        raise(&mut Rc::make_mut(&mut chunks[at].1)[agent as usize % CHUNK], &entry);
    }

    pub fn learn(&mut self, stamp: Stamp) {
        self.raise(stamp.agent, Channel::visible_until(stamp.epoch));
    }

    pub fn join(&mut self, other: &Self) {
        if self.0.is_empty() {
            return self.clone_from(other);
        }
        if self.is(other) {
            return;
        }
        for (number, theirs) in other.0.iter() {
            match self.find(*number) {
                Err(at) => Rc::make_mut(&mut self.0).insert(at, (*number, theirs.clone())),
                Ok(at) if Rc::ptr_eq(&self.0[at].1, theirs) || covers(&self.0[at].1, theirs) => {}
                Ok(at) => {
                    let ours = &mut Rc::make_mut(&mut self.0)[at].1;
                    if covers(theirs, ours) {
                        *ours = theirs.clone();
                    } else {
                        raise(Rc::make_mut(ours).as_flattened_mut(), theirs.as_flattened());
                    }
                }
            }
        }
    }

    fn changed(&self, change: &Change) -> Self {
        let mut after = self.clone();
        for (at, (number, before)) in self.0.iter().enumerate() {
            let mut chunk = **before;
            change.apply(number * CHUNK as Agent, &mut chunk);
            if chunk != **before {
                Rc::make_mut(&mut after.0)[at].1 = Rc::new(chunk);
            }
        }
        after
    }
}

/// The last results of operations on clocks. Threads that had the same clock and do the same thing
/// go on sharing one.
#[derive(Default)]
pub struct Memo {
    joined: [Clock; 3],
    /// Each with the clock before and after it, the latest first.
    changes: Vec<(Change, Clock, Clock)>,
}

impl Memo {
    pub fn changed(&mut self, clock: &Clock, change: &Change) -> Clock {
        let mut known = self.changes.iter();
        if let Some((.., after)) = known.find(|(old, before, _)| before.is(clock) && old == change)
        {
            return after.clone();
        }
        let after = clock.changed(change);
        self.changes.truncate(REMEMBERED - 1);
        self.changes.insert(0, (change.clone(), clock.clone(), after.clone()));
        after
    }
}

/// What a thread knows.
#[derive(Clone)]
pub struct View {
    pub agent: Agent,
    own: Entry,
    others: Clock,
}

impl View {
    pub fn new(agent: Agent, others: Clock) -> Self {
        Self { agent, own: Channel::visible_until(1), others }
    }

    /// Knows what the clock does, and nothing of the thread's own past.
    pub fn of_others(agent: Agent, others: Clock) -> Self {
        Self { agent, own: Entry::default(), others }
    }

    /// Known to nobody else until the thread next releases.
    pub fn now(&self) -> Stamp {
        Stamp { agent: self.agent, epoch: self.own[Channel::Executed.index()] }
    }

    pub fn knows(&self, stamp: Stamp, channel: Channel) -> bool {
        stamp.agent == self.agent && self.own[channel.index()] >= stamp.epoch
            || self.others.knows(stamp, channel)
    }

    /// Whether it knows anything of another block's threads.
    pub fn has_heard_of(&self, block: Range<Agent>) -> bool {
        let (Ok(at) | Err(at)) = self.others.find(block.start / CHUNK as u32);
        self.others.0.get(at).is_some_and(|(number, _)| number * (CHUNK as Agent) < block.end)
    }

    pub fn learn(&mut self, stamp: Stamp) {
        self.others.learn(stamp);
    }

    fn tick(&mut self) {
        let next = Channel::visible_until(self.now().epoch.saturating_add(1));
        raise(&mut self.own, &next);
    }

    /// All that it knows, for a release.
    pub fn publish(&mut self) -> Self {
        let published = self.clone();
        self.tick();
        published
    }

    pub fn changed(&self, change: &Change, memo: &mut Memo) -> Self {
        let mut own = [self.own];
        change.apply(self.agent, &mut own);
        Self { agent: self.agent, own: own[0], others: memo.changed(&self.others, change) }
    }

    /// Adds what the same thread knew at another time.
    pub fn merge(&mut self, other: &Self, memo: &mut Memo) {
        raise(&mut self.own, &other.own);
        self.acquire(&other.others, memo);
    }

    pub fn acquire(&mut self, clock: &Clock, memo: &mut Memo) {
        if clock.0.is_empty() {
            return;
        }
        let [before, added, after] = &mut memo.joined;
        if !(before.is(&self.others) && added.is(clock)) {
            (*before, *added, *after) = (self.others.clone(), clock.clone(), self.others.clone());
            after.join(clock);
        }
        self.others = after.clone();
    }

    pub fn fence_proxy(&mut self, spaces: Spaces, memo: &mut Memo) {
        *self = self.changed(&Change::FenceProxy(spaces), memo);
        self.tick();
    }

    /// The thread waits until its own reads have been performed. A release must follow.
    pub fn drain(&mut self) {
        self.own[Channel::Drained.index()] = self.now().epoch;
    }
}

/// What threads have released into a barrier or an atomic variable.
#[derive(Clone, Default)]
pub struct Pool {
    pub clock: Clock,
    last_added: Clock,
}

impl Pool {
    fn relay(&mut self, others: &Clock) {
        if !self.last_added.is(others) {
            self.clock.join(others);
            self.last_added = others.clone();
        }
    }

    pub fn add(&mut self, view: &View) {
        self.relay(&view.others);
        self.clock.raise(view.agent, view.own);
    }

    pub fn release(&mut self, view: &mut View) {
        self.add(&view.publish());
    }

    /// Tells how far the thread, and those that it knows of, have come. No write becomes visible.
    pub fn signal(&mut self, view: &View, memo: &mut Memo) {
        self.add(&view.changed(&Change::SIGNAL, memo));
    }

    /// A signal of the thread's own past, with all that it has acquired from others.
    pub fn pass_on(&mut self, view: &View) {
        let mut own = [view.own];
        Change::SIGNAL.apply(view.agent, &mut own);
        self.relay(&view.others);
        self.clock.raise(view.agent, own[0]);
    }
}
