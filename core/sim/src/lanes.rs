//! The 32 lanes of a warp: sets of them, a register across them, and state that they mostly share.

use std::cmp::Ordering;

pub const WARP: usize = 32;

/// A set of lanes, with a bit for each.
pub type Lanes = u32;

pub const ALL_LANES: Lanes = Lanes::MAX;

/// One register of every lane.
pub type Row = [u64; WARP];

/// The lanes of a set, lowest first.
#[inline]
pub fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % WARP)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// Of a set that is not empty.
#[inline]
pub fn first(lanes: Lanes) -> usize {
    lanes.trailing_zeros() as usize % WARP
}

/// The lanes whose value passes a test.
#[inline]
pub fn ballot(row: &Row, passes: impl Fn(u64) -> bool) -> Lanes {
    row.iter().rev().fold(0, |lanes, &value| lanes << 1 | Lanes::from(passes(value)))
}

/// Writes some lanes of a row.
#[inline]
pub fn assign(row: &mut Row, lanes: Lanes, values: &Row) {
    match lanes {
        ALL_LANES => *row = *values,
        _ => each(lanes).for_each(|lane| row[lane] = values[lane]),
    }
}

/// The lanes of a set whose value is that of its first, and that value. Only the bits `kept` count.
#[inline]
pub fn with_first(row: &Row, lanes: Lanes, kept: u64) -> (Lanes, u64) {
    let value = row[first(lanes)] & kept;
    match row.iter().fold(0, |differences, other| differences | other ^ value) & kept {
        0 => (lanes, value),
        _ => (lanes & ballot(row, |other| other & kept == value), value),
    }
}

/// Splits lanes into those that have the same value.
pub fn alike(row: Row, mut lanes: Lanes, kept: u64) -> impl Iterator<Item = (Lanes, u64)> {
    std::iter::from_fn(move || {
        let (same, value) = (lanes != 0).then(|| with_first(&row, lanes, kept))?;
        lanes &= !same;
        Some((same, value))
    })
}

/// Runs through some lanes, in a way that becomes vector instructions if they are all.
#[inline(always)]
pub fn for_each(lanes: Lanes, mut work: impl FnMut(usize)) {
    match lanes {
        ALL_LANES => (0..WARP).for_each(work),
        _ => each(lanes).for_each(&mut work),
    }
}

/// Computes a row of a frame from others, in all lanes. It may be one of them.
#[inline(always)]
pub fn compute<const N: usize>(
    frame: &mut [Row],
    to: usize,
    from: [usize; N],
    compute: impl Fn([u64; N]) -> u64,
) {
    let old;
    let (below, rest) = frame.split_at_mut(to);
    let (row, above) = rest.split_at_mut(1);
    let own = if from.contains(&to) {
        old = row[0];
        &old
    } else {
        &[0; WARP]
    };
    let sources = from.map(|at| match at.cmp(&to) {
        Ordering::Less => &below[at],
        Ordering::Equal => own,
        Ordering::Greater => &above[at - to - 1],
    });
    fill(&mut row[0], sources, compute);
}

/// A function of its own tells the compiler that the row is none of the sources.
#[inline(always)]
fn fill<const N: usize>(row: &mut Row, sources: [&Row; N], compute: impl Fn([u64; N]) -> u64) {
    for (lane, value) in row.iter_mut().enumerate() {
        *value = compute(std::array::from_fn(|at| sources[at][lane]));
    }
}

/// A value for each lane, which is stored once for as long as the lanes agree.
#[derive(Clone)]
pub enum PerLane<T> {
    Same(T),
    Apart(Vec<T>),
}

impl<T: Default> Default for PerLane<T> {
    fn default() -> Self {
        Self::Same(T::default())
    }
}

impl<T: Clone> PerLane<T> {
    pub fn of(&self, lane: usize) -> &T {
        match self {
            Self::Same(value) => value,
            Self::Apart(values) => &values[lane],
        }
    }

    /// Splits lanes into sets that are stored as one.
    pub fn sets(&self, lanes: Lanes) -> impl Iterator<Item = Lanes> + use<T> {
        let (together, apart) = match self {
            Self::Same(_) => (Some(lanes), 0),
            Self::Apart(_) => (None, lanes),
        };
        together.into_iter().chain(each(apart).map(|lane| 1 << lane))
    }

    /// Changes the values of some lanes. Those that are not `live` may change with them.
    pub fn update(&mut self, lanes: Lanes, live: Lanes, mut change: impl FnMut(Lanes, &mut T)) {
        if let Self::Same(value) = self {
            if live & !lanes == 0 {
                return change(lanes, value);
            }
            *self = Self::Apart(vec![value.clone(); WARP]);
        }
        if let Self::Apart(values) = self {
            each(lanes).for_each(|lane| change(1 << lane, &mut values[lane]));
        }
    }

    /// Goes back to one value, if all lanes that are `live` agree.
    pub fn rejoin(&mut self, live: Lanes, agree: impl Fn(&T, &T) -> bool) {
        if let Self::Apart(values) = self
            && each(live).all(|lane| agree(&values[lane], &values[first(live)]))
        {
            *self = Self::Same(values.swap_remove(first(live)));
        }
    }
}
