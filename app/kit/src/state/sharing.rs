//! What the open views add to a link that is passed on: their texts, their defaults and their results.

use leptos::prelude::*;
use ptx_explorer_protocol::link::Link;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    /// A result is on its way.
    Waiting,
}

type Offer = Arc<dyn Fn(&mut Link) -> Readiness + Send + Sync>;

#[derive(Clone, Copy, Default)]
pub struct Sharing(RwSignal<Vec<Offer>>);

impl Sharing {
    /// For as long as the calling view is there. `offer` may read signals, which Share then follows.
    pub fn offer(self, offer: impl Fn(&mut Link) -> Readiness + Send + Sync + 'static) {
        self.add(Arc::new(offer));
    }

    fn add(self, offer: Offer) {
        self.0.write().push(offer.clone());
        on_cleanup(move || self.0.write().retain(|other| !Arc::ptr_eq(other, &offer)));
    }

    pub fn complete(self, link: &mut Link) -> Readiness {
        let waiting = self.0.get().iter().filter(|offer| offer(link) == Readiness::Waiting).count();
        if waiting > 0 { Readiness::Waiting } else { Readiness::Ready }
    }
}
