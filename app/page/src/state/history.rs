//! Keeps the address bar in step with the page.
//!
//! Changing the address takes the browser a millisecond or two, so it waits until the change that
//! it records is painted.

use crate::dom;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

/// Safari allows 100 changes of the address in 30 seconds, which fast typing would exceed.
const REPLACE_INTERVAL_MS: u32 = 350;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Push,
    Replace,
}

#[derive(Clone, Copy)]
pub struct History {
    /// The address was replaced within the last interval.
    resting: StoredValue<bool>,
    pending: StoredValue<Vec<(Step, String)>>,
}

pub fn fragment() -> String {
    location().hash().unwrap_or_default()
}

/// A browser that refuses leaves the address behind until the next change; Share does not use it.
fn change_address(step: Step, new: &str) {
    let Some(history) = window().history().ok().filter(|_| fragment() != new) else { return };
    match step {
        Step::Push => history.push_state_with_url(&JsValue::NULL, "", Some(new)).ok(),
        Step::Replace => history.replace_state_with_url(&JsValue::NULL, "", Some(new)).ok(),
    };
}

impl History {
    pub fn new() -> Self {
        Self { resting: StoredValue::new(false), pending: StoredValue::default() }
    }

    pub fn write(self, step: Step, fragment: String) {
        self.pending.update_value(|pending| {
            pending.pop_if(|(last, _)| (*last, step) == (Step::Replace, Step::Replace));
            pending.push((step, fragment));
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

    /// For when the browser has moved to another entry, which what was pending is not about.
    pub fn forget_pending(self) {
        self.pending.set_value(Vec::new());
    }

    fn flush(self) -> bool {
        let pending = std::mem::take(&mut *self.pending.write_value());
        pending.iter().for_each(|(step, fragment)| change_address(*step, fragment));
        !pending.is_empty()
    }

    fn flush_and_rest(self) {
        let wrote = self.flush();
        self.resting.set_value(wrote);
        if wrote {
            Timeout::new(REPLACE_INTERVAL_MS, move || self.flush_and_rest()).forget();
        }
    }
}
