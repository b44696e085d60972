//! Vector clocks that share their storage.
//!
//! A clock is an immutable binary trie with a leaf for each warp that it knows of. Two clocks that
//! differ in one warp share all else, and joining them skips what they share. So passing on what a
//! whole grid has released costs the depth of the trie, not the size of the grid.

use super::channel::{Agent, Change, Channel, Entry};
use crate::lanes::{Lanes, WARP};
use smallvec::SmallVec;
use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

thread_local! {
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamp {
    pub agent: Agent,
    /// From 1.
    pub epoch: u32,
}

#[derive(Clone, Default)]
pub struct Clock(Option<Rc<Node>>);

/// What is known of a warp's lanes. No lane is in two of the sets.
type Leaf = SmallVec<[(Lanes, Entry); 1]>;

struct Node {
    /// It stands for the `1 << height` warps from this one on.
    first: u32,
    height: u32,
    content: Content,
}

enum Content {
    Leaf(Leaf),
    Branch(Branch),
}

struct Branch {
    halves: [Rc<Node>; 2],
    /// The last node that was found to know no more than this one.
    covered: RefCell<Weak<Node>>,
    /// The last of each kind.
    changed: RefCell<[Option<Changed>; 2]>,
}

/// A change, and what it makes of a node; `None` for the node itself.
type Changed = (Change, Option<Rc<Node>>);

impl Stamp {
    pub(super) fn warp(self) -> u32 {
        self.agent / WARP as u32
    }

    pub(super) fn lane(self) -> Lanes {
        1 << (self.agent % WARP as u32)
    }
}

fn at_least(a: &Entry, b: &Entry) -> bool {
    a.iter().zip(b).fold(true, |all, (a, b)| all & (a >= b))
}

pub(super) fn raised(a: &Entry, b: &Entry) -> Entry {
    std::array::from_fn(|at| a[at].max(b[at]))
}

fn lanes_where(leaf: &Leaf, holds: impl Fn(&Entry) -> bool) -> Lanes {
    leaf.iter().fold(0, |all, (lanes, entry)| if holds(entry) { all | lanes } else { all })
}

fn covers(a: &Leaf, b: &Leaf) -> bool {
    b.iter().all(|(lanes, theirs)| lanes & !lanes_where(a, |ours| at_least(ours, theirs)) == 0)
}

fn insert(leaf: &mut Leaf, lanes: Lanes, entry: Entry) {
    if lanes != 0 {
        match leaf.iter_mut().find(|(_, old)| *old == entry) {
            Some((old, _)) => *old |= lanes,
            None => leaf.push((lanes, entry)),
        }
    }
}

fn joined_leaves(a: &Leaf, b: &Leaf) -> Leaf {
    let (mut leaf, [in_a, in_b]) = (Leaf::new(), [a, b].map(|leaf| lanes_where(leaf, |_| true)));
    for (ours, entry) in a {
        insert(&mut leaf, ours & !in_b, *entry);
        for (theirs, other) in b.iter().filter(|(theirs, _)| ours & theirs != 0) {
            insert(&mut leaf, ours & theirs, raised(entry, other));
        }
    }
    b.iter().for_each(|(theirs, entry)| insert(&mut leaf, theirs & !in_a, *entry));
    leaf
}

impl Node {
    fn new(first: u32, height: u32, content: Content) -> Rc<Self> {
        let node = Self { first, height, content };
        LIVE_BYTES.set(LIVE_BYTES.get() + node.bytes());
        Rc::new(node)
    }

    fn leaf(warp: u32, leaf: Leaf) -> Rc<Self> {
        Self::new(warp, 0, Content::Leaf(leaf))
    }

    /// Of two nodes that have no warp in common, the lower first.
    fn branch(halves: [Rc<Self>; 2]) -> Rc<Self> {
        let height = (halves[0].first ^ halves[1].first).ilog2() + 1;
        let (first, (covered, changed)) = (halves[0].first >> height << height, Default::default());
        Self::new(first, height, Content::Branch(Branch { halves, covered, changed }))
    }

    fn bytes(&self) -> usize {
        let spilled = match &self.content {
            Content::Leaf(leaf) if leaf.spilled() => leaf.capacity() * size_of::<(Lanes, Entry)>(),
            _ => 0,
        };
        4 * size_of::<usize>() + size_of::<Self>() + spilled
    }

    fn spans(&self, warp: u32) -> bool {
        (warp ^ self.first) >> self.height == 0
    }

    fn half_of(&self, warp: u32) -> usize {
        (warp >> (self.height - 1) & 1) as usize
    }

    fn has_halves(&self, halves: &[Rc<Self>; 2]) -> bool {
        matches!(&self.content, Content::Branch(own)
            if own.halves.iter().zip(halves).all(|(a, b)| Rc::ptr_eq(a, b)))
    }

    /// Gives `b` itself if that knows all that `a` does.
    fn join(a: &Rc<Self>, b: &Rc<Self>) -> Rc<Self> {
        if Rc::ptr_eq(a, b) {
            return b.clone();
        }
        let is_level = (a.first, a.height) == (b.first, b.height);
        let halves = match (&a.content, &b.content) {
            (Content::Leaf(ours), Content::Leaf(theirs)) if is_level => {
                return match () {
                    () if covers(theirs, ours) => b.clone(),
                    () if covers(ours, theirs) => a.clone(),
                    () => Self::leaf(a.first, joined_leaves(ours, theirs)),
                };
            }
            (Content::Branch(ours), Content::Branch(theirs)) if is_level => {
                let sides = [(b, theirs, a), (a, ours, b)];
                for (node, branch, other) in sides {
                    if branch.covered.borrow().as_ptr() == Rc::as_ptr(other) {
                        return node.clone();
                    }
                }
                let halves = [0, 1].map(|at| Self::join(&ours.halves[at], &theirs.halves[at]));
                if let Some((_, branch, other)) = sides.iter().find(|it| it.0.has_halves(&halves)) {
                    branch.covered.replace(Rc::downgrade(other));
                }
                halves
            }
            (Content::Branch(ours), _) if a.height > b.height && a.spans(b.first) => {
                let (mut halves, at) = (ours.halves.clone(), a.half_of(b.first));
                halves[at] = Self::join(&halves[at], b);
                halves
            }
            (_, Content::Branch(theirs)) if b.height > a.height && b.spans(a.first) => {
                let (mut halves, at) = (theirs.halves.clone(), b.half_of(a.first));
                halves[at] = Self::join(a, &halves[at]);
                halves
            }
            _ if a.first < b.first => [a.clone(), b.clone()],
            _ => [b.clone(), a.clone()],
        };
        let whole = [b, a].into_iter().find(|node| node.has_halves(&halves));
        whole.cloned().unwrap_or_else(|| Self::branch(halves))
    }

    fn changed(node: &Rc<Self>, change: &Change) -> Rc<Self> {
        let branch = match &node.content {
            Content::Branch(branch) => branch,
            Content::Leaf(old) => {
                let mut leaf = Leaf::new();
                for &(lanes, entry) in old {
                    insert(&mut leaf, lanes, change.applied(node.first * WARP as Agent, entry));
                }
                return if leaf == *old { node.clone() } else { Self::leaf(node.first, leaf) };
            }
        };
        let kind = usize::from(matches!(change, Change::Restrict(_)));
        if let Some((last, result)) = &branch.changed.borrow()[kind]
            && last == change
        {
            return result.as_ref().unwrap_or(node).clone();
        }
        let halves = branch.halves.each_ref().map(|half| Self::changed(half, change));
        let result = (!node.has_halves(&halves)).then(|| Self::branch(halves));
        branch.changed.borrow_mut()[kind] = Some((change.clone(), result.clone()));
        result.unwrap_or_else(|| node.clone())
    }

    fn has_any(&self, warps: &std::ops::Range<u32>) -> bool {
        let overlaps = self.first < warps.end && warps.start < self.first + (1 << self.height);
        match &self.content {
            Content::Branch(branch) if overlaps => branch.halves.iter().any(|it| it.has_any(warps)),
            _ => overlaps,
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        LIVE_BYTES.set(LIVE_BYTES.get() - self.bytes());
    }
}

impl Clock {
    /// The memory of all clocks that this thread of the host has made and not dropped.
    pub fn live_bytes() -> usize {
        LIVE_BYTES.get()
    }

    /// Whether the two share their storage, and so are equal.
    pub fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The lanes of the stamp's warp whose past is known up to its epoch.
    pub(super) fn known_lanes(&self, stamp: Stamp, channel: Channel) -> Lanes {
        let (mut next, warp) = (self.0.as_deref(), stamp.warp());
        while let Some(node) = next.filter(|node| node.spans(warp)) {
            match &node.content {
                Content::Branch(branch) => next = Some(&branch.halves[node.half_of(warp)]),
                Content::Leaf(leaf) => {
                    return lanes_where(leaf, |entry| entry[channel.index()] >= stamp.epoch);
                }
            }
        }
        0
    }

    pub fn knows(&self, stamp: Stamp, channel: Channel) -> bool {
        self.known_lanes(stamp, channel) & stamp.lane() != 0
    }

    /// Whether it knows anything of these agents' warps.
    pub(super) fn has_heard_of(&self, agents: std::ops::Range<Agent>) -> bool {
        let warps = agents.start / WARP as u32..agents.end.div_ceil(WARP as u32);
        self.0.as_ref().is_some_and(|node| node.has_any(&warps))
    }

    /// `first` is the agent of the warp's lane 0.
    pub(super) fn raise(&mut self, first: Agent, lanes: Lanes, entry: Entry) {
        let leaf = Node::leaf(first / WARP as u32, Leaf::from_buf([(lanes, entry)]));
        self.absorb(&Self(Some(leaf)));
    }

    pub fn learn(&mut self, stamp: Stamp) {
        self.raise(stamp.agent, stamp.lane(), Channel::visible_until(stamp.epoch));
    }

    /// Takes over the other's storage wherever that will do, so that all who acquire one clock
    /// come to share it.
    pub fn join(&mut self, other: &Self) {
        self.0 = match (&self.0, &other.0) {
            (Some(ours), Some(theirs)) => Some(Node::join(ours, theirs)),
            (ours, theirs) => ours.as_ref().or(theirs.as_ref()).cloned(),
        };
    }

    /// As [`Self::join`], and keeps its own storage wherever that will do.
    pub(super) fn absorb(&mut self, other: &Self) {
        let ours = std::mem::replace(self, other.clone());
        self.join(&ours);
    }

    pub fn changed(&self, change: &Change) -> Self {
        Self(self.0.as_ref().map(|node| Node::changed(node, change)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn clocks_know_what_plain_tables_do_and_free_their_memory() {
        let mut random = fastrand::Rng::with_seed(3);
        let agents: Vec<Agent> = (0..60).map(|at| random.u32(..1 << (4 + at % 24))).collect();
        let mut clocks = vec![(Clock::default(), HashMap::<Agent, [u32; 2]>::new()); 6];
        for _ in 0..3000 {
            let (other, theirs) = clocks[random.usize(..6)].clone();
            let (clock, table) = &mut clocks[random.usize(..6)];
            match random.u32(..8) {
                0 => (*clock, *table) = Default::default(),
                1 => {
                    *clock = clock.changed(&Change::SIGNAL);
                    table.values_mut().for_each(|[_, visible]| *visible = 0);
                }
                2 | 3 => {
                    clock.join(&other);
                    for (agent, theirs) in theirs {
                        let ours = table.entry(agent).or_default();
                        *ours = [0, 1].map(|at| ours[at].max(theirs[at]));
                    }
                }
                _ => {
                    let (agent, epoch) = (agents[random.usize(..60)], random.u32(1..6));
                    clock.learn(Stamp { agent, epoch });
                    let ours = table.entry(agent).or_default();
                    *ours = ours.map(|known| known.max(epoch));
                }
            }
            let channels = [Channel::Executed, Channel::Visible(super::super::Memory::Global)];
            for &agent in &agents {
                let (epoch, known) = (random.u32(1..6), table.get(&agent).unwrap_or(&[0; 2]));
                let found = channels.map(|channel| clock.knows(Stamp { agent, epoch }, channel));
                assert_eq!(found, known.map(|known| known >= epoch));
            }
        }
        assert!(Clock::live_bytes() > 0);
        drop(clocks);
        assert_eq!(Clock::live_bytes(), 0);
    }
}
