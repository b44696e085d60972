//! Carries a move out: fetches what it needs, settles its link, and shows that.

use super::{Arrival, Destination, Move, Page, Place, Waiting};
use crate::{
    dom::{self, Pending},
    loading::NOT_LOADED,
    on_demand,
    state::{
        address::Address,
        history::{self, Step},
        library::{Extent, Library, Loaded},
    },
};
use leptos::{ev, prelude::*, task::spawn_local};
use ptx_explorer_catalog::target::TargetError;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::{Link, Settled, View, Visit, Visits, Wanted};

on_demand!(explore: fn traveller() -> fn(Page, ReleaseId, Destination) -> Pending<()> = |page, llvm, to| {
    Box::pin(page.finish_travel(llvm, to))
});

impl Page {
    pub async fn open(owner: Owner) -> Result<Self, String> {
        let library = Library::fetch(&owner).await?;
        library.adopt(&history::fragment()).await;
        let address = Address::read(&history::fragment(), library);
        let loaded = library.load_first(address.llvm, address.link.name.as_deref()).await?;
        let settled = address.link.clone().settle(&loaded.release);
        let Settled { link, target, .. } = settled.map_err(|error| error.to_string())?;
        let place = Place { loaded, link, target, wanted: Wanted::default() };
        let page = owner.with(|| Self::new(place, library, owner.clone()));
        page.arrive(loaded, address);
        page.visits.set_value(Visits::default());

        window_event_listener(ev::popstate, move |_| page.follow_address());
        dom::after_paint(move || spawn_local(page.load_the_rest()));
        Ok(page)
    }

    /// Puts the release in the place of its slice, with no change to the link or the notices.
    async fn load_the_rest(self) {
        let Place { loaded: first, link, wanted, .. } = self.place.get_untracked();
        match self.library.load(first.release.id, link.name.as_deref()).await {
            Ok(loaded) => {
                if self.place.read_untracked().loaded == first {
                    self.place.write().loaded = loaded;
                }
                self.painted.set(true);
            }
            Err(failure) => {
                let to = Destination::Link(Box::new(Move {
                    link,
                    step: Step::Replace,
                    wanted,
                    arrival: None,
                }));
                self.waiting.set(Some(Waiting {
                    llvm: first.release.id,
                    failure: Some(failure),
                    to,
                }));
            }
        }
    }

    pub fn retry(self) {
        if let Some(Waiting { llvm, to, .. }) = self.waiting.get_untracked() {
            self.travel(llvm, to);
        }
    }

    pub(super) fn edit(self, mut link: Link, step: Step, arrival: Option<Arrival>) {
        // The edit will overwrite the address that was being waited for.
        self.waiting.maybe_update(|waiting| {
            waiting.take_if(|waiting| matches!(waiting.to, Destination::Address)).is_some()
        });
        let Place { loaded, link: old, target, wanted } = self.place.get_untracked();
        let wanted = wanted.after_edit(&old, &link);
        let arrival = arrival
            .or((link.view != old.view).then_some(Arrival { mark: None, is_from_page: true }));
        if arrival.is_none() && link.is_as_settled_as(&old) {
            link.drop_stale_records(&old);
            self.show(
                loaded,
                Settled { link, target, notices: Vec::new() },
                wanted,
                Some(step),
                None,
            );
        } else {
            self.go(Move { link, step, wanted, arrival });
        }
    }

    pub(super) fn go(self, to: Move) {
        let loaded = self.place.read_untracked().loaded;
        let llvm = self.library.nearest(to.link.llvm);
        if llvm == loaded.release.id && loaded.has(to.link.name.as_deref()) {
            self.advance(loaded, to);
        } else {
            self.travel(llvm, Destination::Link(Box::new(to)));
        }
    }

    fn follow_address(self) {
        self.history.forget_pending();
        spawn_local(async move {
            self.library.adopt(&history::fragment()).await;
            let address = Address::read(&history::fragment(), self.library);
            self.travel(address.llvm, Destination::Address);
        });
    }

    fn name_at(self, to: &Destination) -> Option<String> {
        match to {
            Destination::Address => Link::parse(&history::fragment()).0.name,
            Destination::Release(name) => {
                name.clone().or_else(|| self.place.read_untracked().link.name.clone())
            }
            Destination::Link(to) => to.link.name.clone(),
        }
    }

    pub(super) fn travel(self, llvm: ReleaseId, to: Destination) {
        self.waiting.set(Some(Waiting { llvm, failure: None, to: to.clone() }));
        spawn_local(async move {
            match traveller().await {
                Ok(finish) => finish(self, llvm, to).await,
                Err(_) => {
                    self.waiting.set(Some(Waiting { llvm, failure: Some(NOT_LOADED.into()), to }))
                }
            }
        });
    }

    /// Of several moves that wait for data, only the last is made.
    async fn finish_travel(self, llvm: ReleaseId, to: Destination) {
        let name = self.name_at(&to);
        let loaded = self.library.load(llvm, name.as_deref()).await;
        let is_this = |waiting: &Waiting| waiting.llvm == llvm && self.name_at(&waiting.to) == name;
        let Some(waiting) = self.waiting.get_untracked().filter(is_this) else { return };
        let failure = loaded.as_ref().err().cloned();
        self.waiting.set(failure.map(|text| Waiting { failure: Some(text), ..waiting.clone() }));
        match (loaded, waiting.to) {
            (Ok(loaded), Destination::Address) => {
                self.arrive(loaded, Address::read(&history::fragment(), self.library));
            }
            (Ok(loaded), Destination::Release(name)) => self.carry(loaded, name),
            (Ok(loaded), Destination::Link(to)) => self.advance(loaded, *to),
            (Err(_), _) => {}
        }
    }

    fn refuse(self, error: &TargetError) {
        self.notices.set(vec![error.to_string()]);
    }

    /// An address that could not be shown as it is stays in the address bar, to be mended or to be
    /// opened elsewhere.
    fn arrive(self, loaded: &'static Loaded, Address { link, problems, .. }: Address) {
        let is_bare = link == Link::default() && problems.is_empty();
        match link.settle(&loaded.release) {
            Ok(mut settled) => {
                settled.notices.splice(0..0, problems);
                let step = settled.notices.is_empty().then_some(Step::Replace);
                let arrival = Arrival { mark: history::stored_mark(), is_from_page: false };
                self.show(loaded, settled, Wanted::default(), step, Some(arrival));
                if is_bare {
                    self.welcome.set(true);
                }
            }
            Err(error) => self.refuse(&error),
        }
    }

    fn carry(self, loaded: &'static Loaded, name: Option<String>) {
        let Place { loaded: from, link: old, wanted, .. } = self.place.get_untracked();
        let mut link = old.clone();
        if let Some(name) = name {
            link.set_name(&name);
        }
        match wanted.carry(link, &from.release, &loaded.release) {
            Ok((mut settled, wanted)) => {
                settled.link.drop_stale_records(&old);
                let arrival = (settled.link.view != old.view)
                    .then_some(Arrival { mark: None, is_from_page: true });
                self.show(loaded, settled, wanted, Some(Step::Push), arrival);
            }
            Err(error) => self.refuse(&error),
        }
    }

    fn advance(self, loaded: &'static Loaded, Move { link, step, wanted, arrival }: Move) {
        let asked = (wanted.sm.or(link.sm), wanted.ptx.or(link.ptx));
        let mut settled = match link.settle(&loaded.release) {
            Ok(settled) => settled,
            Err(error) => return self.refuse(&error),
        };
        // A view that is come back to has kept only the records that are still about it.
        if arrival.is_none() || settled.link.view == self.view.get_untracked() {
            settled.link.drop_stale_records(&self.place.read_untracked().link);
        }
        // A view fills in what a link lacks at once, which must not hide that it was cut off.
        if step == Step::Replace && settled.notices.is_empty() {
            settled.notices = self.notices.get_untracked();
        }
        let wanted = Wanted::of(asked.0, asked.1, &settled.link);
        self.show(loaded, settled, wanted, Some(step), arrival);
    }

    fn show(
        self,
        loaded: &'static Loaded,
        settled: Settled,
        wanted: Wanted,
        step: Option<Step>,
        arrival: Option<Arrival>,
    ) {
        let Settled { link, target, notices } = settled;
        if let Some(arrival) = arrival {
            let mark =
                std::mem::replace(&mut *self.history.mark.write_value(), arrival.mark.clone());
            self.visits.write_value().leave(Visit { link: self.link(), mark });
            self.arrival.set(arrival);
        }
        if let Some(step) = step {
            self.history.write(step, link.clone());
        }
        if self.welcome.get_untracked()
            && (link.view != View::Explore || link.name != self.place.read_untracked().link.name)
        {
            self.welcome.set(false);
        }
        if *self.notices.read_untracked() != notices {
            self.notices.set(notices);
        }
        self.place.set(Place { loaded, link, target, wanted });
        if !matches!(loaded.extent, Extent::Slice(_)) && !self.painted.get_untracked() {
            dom::after_paint(move || self.painted.set(true));
        }
    }
}
