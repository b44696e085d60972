//! The 32 lanes of a warp: sets of them, a register across them, and state that they mostly share.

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

/// Splits lanes into those that have the same key, by their lowest lane.
pub fn alike<K: PartialEq>(
    mut lanes: Lanes,
    key: impl Fn(usize) -> K,
) -> impl Iterator<Item = (Lanes, K)> {
    std::iter::from_fn(move || {
        let own = key(each(lanes).next()?);
        let same = each(lanes).fold(0, |all, lane| all | Lanes::from(key(lane) == own) << lane);
        lanes &= !same;
        Some((same, own))
    })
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
