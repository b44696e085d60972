//! Keeps the address bar in step with the page.
//!
//! Changing the address takes the browser a millisecond or two, so it waits until the change that
//! it records is painted.

use crate::{dom, on_demand};
use gloo::timers::callback::Timeout;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_protocol::link::Link;
use wasm_bindgen::JsValue;

/// Safari allows 100 changes of the address in 30 seconds, which fast typing would exceed.
const REPLACE_INTERVAL_MS: u32 = 350;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Push,
    Replace,
}

struct Entry {
    step: Step,
    link: Link,
    mark: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub struct History {
    /// The address was replaced within the last interval.
    resting: StoredValue<bool>,
    pending: StoredValue<Vec<Entry>>,
    /// Which document the open view has, which each entry keeps beside its address.
    pub mark: StoredValue<Option<String>>,
}

pub fn fragment() -> String {
    location().hash().unwrap_or_default()
}

/// Of the entry that the browser is at.
pub fn stored_mark() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

fn store_mark(mark: Option<String>) {
    if let Some(history) = window().history().ok().filter(|_| stored_mark() != mark) {
        history.replace_state(&JsValue::from(mark), "").ok();
    }
}

/// A browser that refuses leaves the address behind until the next change; Share does not use it.
fn change_address(Entry { step, link, mark }: Entry) {
    let (new, state) = (link.to_string(), JsValue::from(mark.clone()));
    if let Some(history) = window().history().ok().filter(|_| fragment() != new) {
        match step {
            Step::Push => history.push_state_with_url(&state, "", Some(&new)).ok(),
            Step::Replace => history.replace_state_with_url(&state, "", Some(&new)).ok(),
        };
    }
    store_mark(mark);
}

// Writing a link takes a compressor, which the first load can do without.
on_demand!(explore: fn writer() -> fn(Entry) = change_address);

impl History {
    pub fn write(self, step: Step, link: Link) {
        let entry = Entry { step, link, mark: self.mark.get_value() };
        self.pending.update_value(|pending| {
            pending.pop_if(|last| (last.step, step) == (Step::Replace, Step::Replace));
            pending.push(entry);
        });
        match step {
            Step::Push => dom::after_paint(move || _ = self.flush()),
            Step::Replace if self.resting.get_value() => {}
            Step::Replace => {
                self.resting.set_value(true);
                dom::after_paint(move || self.flush_and_rest());
            }
        }
    }

    /// For the newest entry, whose address stays.
    pub fn set_mark(self, mark: String) {
        self.mark.set_value(Some(mark.clone()));
        let mut pending = self.pending.write_value();
        if pending.iter().all(|entry| entry.step == Step::Replace) {
            store_mark(Some(mark.clone()));
        }
        for entry in pending.iter_mut().rev() {
            entry.mark = Some(mark.clone());
            if entry.step == Step::Push {
                break;
            }
        }
    }

    /// For when the browser has moved to another entry, which what was pending is not about.
    pub fn forget_pending(self) {
        self.pending.set_value(Vec::new());
    }

    fn flush(self) -> bool {
        let is_due = !self.pending.read_value().is_empty();
        spawn_local(async move {
            if let Ok(write) = writer().await {
                let pending = std::mem::take(&mut *self.pending.write_value());
                pending.into_iter().for_each(write);
            }
        });
        is_due
    }

    fn flush_and_rest(self) {
        let wrote = self.flush();
        self.resting.set_value(wrote);
        if wrote {
            Timeout::new(REPLACE_INTERVAL_MS, move || self.flush_and_rest()).forget();
        }
    }
}
