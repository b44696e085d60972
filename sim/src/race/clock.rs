//! Vector clocks that share their storage, so that a barrier costs the same for each thread however
//! many there are.

use std::rc::Rc;

/// A thread or an mbarrier. The lanes of a warp share a chunk.
pub type Agent = u32;

const CHUNK: usize = 32;

/// The ways in which an agent's past can be known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    /// It happens before: its writes are visible.
    Visible,
    /// It has been executed, as after a shuffle or a relaxed arrival. That is enough for its reads.
    Executed,
    /// It happens before a proxy fence for shared memory, which happens before.
    FencedShared,
    FencedGlobal,
}

type Entry = [u32; 4];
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
        found.is_ok_and(|at| entry(at)[channel as usize] >= stamp.epoch)
    }

    fn raise(&mut self, agent: Agent, entry: Entry) {
        let number = agent / CHUNK as u32;
        let found = self.find(number);
        let chunks = Rc::make_mut(&mut self.0);
        let at = found.unwrap_or_else(|at| {
            chunks.insert(at, (number, Rc::default()));
            at
        });
        let known = &mut Rc::make_mut(&mut chunks[at].1)[agent as usize % CHUNK];
        *known = std::array::from_fn(|channel| known[channel].max(entry[channel]));
    }

    pub fn learn(&mut self, stamp: Stamp) {
        self.raise(stamp.agent, [stamp.epoch, stamp.epoch, 0, 0]);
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
                        let ours = Rc::make_mut(ours).as_flattened_mut().iter_mut();
                        ours.zip(theirs.as_flattened()).for_each(|(a, b)| *a = (*a).max(*b));
                    }
                }
            }
        }
    }

    fn fence(&mut self, channel: Channel) {
        let lags = |entry: &Entry| entry[channel as usize] < entry[Channel::Visible as usize];
        for at in 0..self.0.len() {
            if self.0[at].1.iter().any(lags) {
                for entry in Rc::make_mut(&mut Rc::make_mut(&mut self.0)[at].1) {
                    entry[channel as usize] = entry[Channel::Visible as usize];
                }
            }
        }
    }
}

/// The last results of operations on clocks. Threads that had the same clock and do the same thing
/// go on sharing one.
#[derive(Default)]
pub struct Memo {
    joined: [Clock; 3],
    fenced: [[Clock; 2]; 4],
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
        Self { agent, own: [1, 1, 0, 0], others }
    }

    /// Known to nobody else until the thread next releases.
    pub fn now(&self) -> Stamp {
        Stamp { agent: self.agent, epoch: self.own[0] }
    }

    pub fn knows(&self, stamp: Stamp, channel: Channel) -> bool {
        stamp.agent == self.agent && self.own[channel as usize] >= stamp.epoch
            || self.others.knows(stamp, channel)
    }

    fn tick(&mut self) {
        let next = self.own[0].saturating_add(1);
        self.own[..2].fill(next);
    }

    /// All that it knows, for a release that takes effect later.
    pub fn publish(&mut self) -> Self {
        let published = self.clone();
        self.tick();
        published
    }

    pub fn acquire(&mut self, clock: &Clock, memo: &mut Memo) {
        let [before, added, after] = &mut memo.joined;
        if !(before.is(&self.others) && added.is(clock)) {
            (*before, *added, *after) = (self.others.clone(), clock.clone(), self.others.clone());
            after.join(clock);
        }
        self.others = after.clone();
    }

    pub fn fence(&mut self, channel: Channel, memo: &mut Memo) {
        let [before, after] = &mut memo.fenced[channel as usize];
        if !before.is(&self.others) {
            (*before, *after) = (self.others.clone(), self.others.clone());
            after.fence(channel);
        }
        self.others = after.clone();
        self.own[channel as usize] = self.own[0];
        self.tick();
    }
}

/// What threads have released into a barrier or an atomic variable.
#[derive(Clone, Default)]
pub struct Pool {
    pub clock: Clock,
    last_added: Clock,
}

impl Pool {
    /// What the thread knows of others, and nothing of itself.
    pub fn relay(&mut self, view: &View) {
        if !self.last_added.is(&view.others) {
            self.clock.join(&view.others);
            self.last_added = view.others.clone();
        }
    }

    pub fn add(&mut self, view: &View) {
        self.relay(view);
        self.clock.raise(view.agent, view.own);
    }

    pub fn release(&mut self, view: &mut View) {
        self.add(view);
        view.tick();
    }

    /// Tells only that the thread has come this far.
    pub fn pass(&mut self, view: &mut View) {
        self.clock.raise(view.agent, [0, view.own[0], 0, 0]);
        view.tick();
    }
}
