//! The record of a run: what happens, a warp at a time, and where one thread goes.

use crate::{limits::EVENTS, span::Span};
use ptx_explorer_launch::tensor_map::TensorMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// How far back a lane looks for the same event of its warp.
const LOOK_BACK: usize = 24;
/// A kernel that rewrites a map may have any number of them.
const MOST_MAPS: usize = 32;

/// The thread that is stepped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Focus {
    pub block: u64,
    pub thread: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Init,
    Arrive,
    /// A test of an mbarrier failed.
    Wait,
    /// A test of an mbarrier succeeded.
    Pass,
    /// Of a block or a cluster.
    Barrier,
    Fence,
    Issue,
    Group,
    Matrix,
    Exit,
    /// These two are the copy engine's and the barriers', not a warp's.
    Land,
    Phase,
    /// The tensor core's: an operation, from its issue to its end.
    TensorCore,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    /// When the first lane did it, or when the copy was issued.
    pub start: u64,
    /// When the last lane did.
    pub step: u64,
    pub block: u64,
    pub warp: u32,
    pub lanes: u32,
    /// In the kernel itself, even for what a function that it calls does.
    pub line: u32,
    pub text: String,
}

/// An instruction, and the step that ends it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Footstep(pub u64, pub u32);

/// The first box that a run copied with a tensor map.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FirstBox {
    /// As the card holds it, with no buffer and every stride.
    pub map: TensorMap,
    pub corner: Vec<i64>,
    pub offsets: Vec<i64>,
}

/// An operation of the tensor core that is not over.
#[derive(Clone)]
pub struct Work {
    pub number: usize,
    /// That has issued it.
    pub thread: usize,
    /// As at its issue. The text names it.
    pub event: Event,
    pub spans: Vec<Span>,
}

impl Work {
    pub fn ended(self, step: u64) -> Event {
        Event { step, text: format!("{} is complete", self.event.text), ..self.event }
    }
}

#[derive(Default)]
pub struct Recorder {
    pub working: Vec<Work>,
    pub focus: Focus,
    pub keeps_events: bool,
    pub events: Vec<Event>,
    pub trail: Vec<Footstep>,
    pub boxes: Vec<FirstBox>,
    pub truncated: bool,
    pub last_pc: usize,
    pub last_line: Option<u32>,
    /// The lines that the thread in focus has run.
    pub visited: BTreeSet<u32>,
    /// The barrier and the phase of each agent's last failed test.
    pub waits: BTreeMap<u32, (usize, u64)>,
}

impl Recorder {
    pub fn new(focus: Focus, keeps_events: bool) -> Self {
        Self { focus, keeps_events, ..Self::default() }
    }

    pub fn add_box(&mut self, map: &TensorMap, corner: &[i64], offsets: &[i64]) {
        if self.boxes.len() < MOST_MAPS && self.boxes.iter().all(|first| first.map != *map) {
            let (map, corner, offsets) = (map.clone(), corner.into(), offsets.into());
            self.boxes.push(FirstBox { map, corner, offsets });
        }
    }

    pub fn add(&mut self, event: Event) {
        let recent = self.events.iter_mut().rev().take(LOOK_BACK);
        let mut same = recent.filter(|old| {
            (old.kind, old.block, old.warp, old.line)
                == (event.kind, event.block, event.warp, event.line)
                && old.text == event.text
        });
        if let Some(old) = same.next().filter(|old| old.lanes & event.lanes == 0) {
            (old.step, old.lanes) = (event.step, old.lanes | event.lanes);
        } else if self.events.len() < EVENTS {
            self.events.push(event);
        } else {
            (self.truncated, self.keeps_events) = (true, false);
        }
    }
}
