//! Where the user is, and how that changes. The link is the whole state; all else derives from it.

use super::{
    address::Address,
    history::{self, History, Step},
    library::{Extent, Library, Loaded},
    server::Server,
    sharing::Sharing,
};
use crate::dom;
use leptos::{ev, prelude::*, task::spawn_local};
use ptx_explorer_catalog::target::{PtxChoice, Target, TargetError};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::{Link, Settled, View, Visit, Visits, Wanted};
use ptx_explorer_ptx::Sm;

/// A settled link, with the release that it was settled on.
#[derive(Clone)]
pub struct Place {
    pub loaded: &'static Loaded,
    pub link: Link,
    pub target: Target,
    pub wanted: Wanted,
}

/// How the user came to the view, or to another link in it. A pick inside a view is no arrival.
#[derive(Clone, Default)]
pub struct Arrival {
    /// Which document the view had when it was last here.
    pub mark: Option<String>,
    /// By a button or a link of the page, and not by the address.
    pub is_from_page: bool,
}

/// A move to a release whose data has not come. The page stays where it is until then.
#[derive(Clone)]
pub struct Waiting {
    pub llvm: ReleaseId,
    pub failure: Option<String>,
    to: Destination,
}

#[derive(Clone)]
enum Destination {
    /// The fragment in the address bar.
    Address,
    /// The present link on another release, for this name if one is given.
    Release(Option<String>),
    Link(Box<Move>),
}

#[derive(Clone)]
struct Move {
    link: Link,
    step: Step,
    /// What was asked for, if the link's release may not know it.
    wanted: Wanted,
    arrival: Option<Arrival>,
}

#[derive(Clone, Copy)]
pub struct Page {
    pub place: RwSignal<Place>,
    pub loaded: Memo<&'static Loaded>,
    pub target: Memo<Target>,
    pub view: Memo<View>,
    pub name: Memo<String>,
    pub arrival: RwSignal<Arrival>,
    pub notices: RwSignal<Vec<String>>,
    pub waiting: RwSignal<Option<Waiting>>,
    /// The page was opened with no link, and is still on the worked example.
    pub welcome: RwSignal<bool>,
    /// The first intrinsic is on the screen and its release has come, so the search may start.
    pub painted: RwSignal<bool>,
    pub library: Library,
    pub server: Server,
    pub sharing: Sharing,
    history: History,
    visits: StoredValue<Visits>,
    owner: StoredValue<Owner>,
}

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

    fn new(place: Place, library: Library, owner: Owner) -> Self {
        let place = RwSignal::new(place);
        Self {
            place,
            loaded: Memo::new(move |_| place.read().loaded),
            target: Memo::new(move |_| place.read().target),
            view: Memo::new(move |_| place.read().link.view),
            name: Memo::new(move |_| place.read().link.name.clone().unwrap_or_default()),
            arrival: RwSignal::default(),
            notices: RwSignal::default(),
            waiting: RwSignal::default(),
            welcome: RwSignal::new(false),
            painted: RwSignal::new(false),
            library,
            server: Server::default(),
            sharing: Sharing::default(),
            history: History::default(),
            visits: StoredValue::default(),
            owner: StoredValue::new(owner),
        }
    }

    /// The page's one `T`, which outlasts the view that first asks for it.
    pub fn lasting<T: Clone + Send + Sync + 'static>(self, make: impl FnOnce() -> T) -> T {
        self.owner.get_value().with(|| {
            use_context().unwrap_or_else(|| {
                let made = make();
                provide_context(made.clone());
                made
            })
        })
    }

    /// Follows one thing in the link.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(self, read: fn(&Link) -> T) -> Memo<T> {
        Memo::new(move |_| read(&self.place.read().link))
    }

    /// As it is now, for a handler.
    pub fn link(self) -> Link {
        self.place.read_untracked().link.clone()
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

    fn changed(self, change: impl FnOnce(&mut Link)) -> Link {
        let mut link = self.link();
        change(&mut link);
        link
    }

    /// A pick, which the back button undoes.
    pub fn pick(self, change: impl FnOnce(&mut Link)) {
        self.edit(self.changed(change), Step::Push, None);
    }

    /// A keystroke, which does not get an entry of its own in the history.
    pub fn type_in(self, change: impl FnOnce(&mut Link)) {
        self.edit(self.changed(change), Step::Replace, None);
    }

    /// To a link that brings a text for its view to open.
    pub fn hand_over(self, change: impl FnOnce(&mut Link)) {
        self.edit(
            self.changed(change),
            Step::Push,
            Some(Arrival { mark: None, is_from_page: true }),
        );
    }

    /// To a view as the user left it.
    pub fn resume(self, view: View) {
        let Visit { link, mark } = self.visits.read_value().resume(&self.link(), view);
        if view != self.view.get_untracked() {
            self.edit(link, Step::Push, Some(Arrival { mark, is_from_page: true }));
        }
    }

    /// Which of its two questions Versions has open, or had.
    pub fn versions_mode(self) -> View {
        let open =
            Some(self.view.get_untracked()).filter(|view| matches!(view, View::Diff | View::Spell));
        open.unwrap_or_else(|| self.visits.read_value().versions_mode())
    }

    /// For a click on a link inside the page.
    pub fn follow(self, fragment: &str) {
        let link = self
            .visits
            .read_value()
            .follow(&self.link(), Address::read(fragment, self.library).link);
        self.hand_over(|old| *old = link);
    }

    /// Tells the browser's history which document the open view has.
    pub fn set_mark(self, mark: String) {
        self.history.set_mark(mark);
    }

    /// The browser is at another entry, whose data has not come.
    pub fn is_leaving(self) -> bool {
        matches!(*self.waiting.read_untracked(), Some(Waiting { to: Destination::Address, .. }))
    }

    pub fn pick_target(self, sm: Sm, ptx: PtxChoice) {
        self.pick(|link| (link.sm, link.ptx) = (Some(sm), Some(ptx)));
    }

    pub fn pick_release(self, llvm: ReleaseId, name: Option<String>) {
        self.travel(llvm, Destination::Release(name));
    }

    /// To another release, on a target that stands in there for the wanted one.
    pub fn pick_stand_in(self, llvm: ReleaseId, sm: Sm, ptx: PtxChoice) {
        let Place { link: old, wanted, .. } = self.place.get_untracked();
        let link = Link { llvm: Some(llvm), sm: Some(sm), ptx: Some(ptx), ..old.clone() };
        let wanted = Wanted { sm: wanted.sm.or(old.sm), ptx: wanted.ptx.or(old.ptx) };
        self.go(Move { link, step: Step::Push, wanted, arrival: None });
    }

    /// Takes registry files into this browser, and goes to the release of the last.
    pub async fn import(self, files: Vec<web_sys::File>) {
        for file in files {
            match self.library.import(&file).await {
                Ok((llvm, remark)) => {
                    self.pick_release(llvm, None);
                    dom::after_paint(move || self.notices.write().push(remark));
                }
                Err(cause) => {
                    self.notices.set(vec![format!("`{}` was not added: {cause}.", file.name())])
                }
            }
        }
    }

    pub fn forget(self, llvm: ReleaseId) {
        self.library.forget(llvm);
        self.visits.set_value(Visits::default());
        self.place.update(|Place { link, .. }| {
            link.from.take_if(|from| *from == llvm);
            link.to.take_if(|to| *to == llvm);
        });
        if self.target.get_untracked().llvm == llvm {
            self.pick_release(self.library.nearest(Some(llvm)), None);
        } else {
            self.type_in(|_| {});
        }
    }

    pub fn retry(self) {
        if let Some(Waiting { llvm, to, .. }) = self.waiting.get_untracked() {
            self.travel(llvm, to);
        }
    }

    fn edit(self, link: Link, step: Step, arrival: Option<Arrival>) {
        // The edit will overwrite the address that was being waited for.
        self.waiting.maybe_update(|waiting| {
            waiting.take_if(|waiting| matches!(waiting.to, Destination::Address)).is_some()
        });
        let Place { loaded, link: old, target, wanted } = self.place.get_untracked();
        let wanted = wanted.after_edit(&old, &link);
        let arrival = arrival
            .or((link.view != old.view).then_some(Arrival { mark: None, is_from_page: true }));
        // A key in the search box leaves a settled link settled.
        if arrival.is_none() && link == (Link { query: link.query.clone(), ..old }) {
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

    fn go(self, to: Move) {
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

    /// Of several moves that wait for data, only the last is made.
    fn travel(self, llvm: ReleaseId, to: Destination) {
        let name = self.name_at(&to);
        self.waiting.set(Some(Waiting { llvm, failure: None, to }));
        spawn_local(async move {
            let loaded = self.library.load(llvm, name.as_deref()).await;
            let is_this =
                |waiting: &Waiting| waiting.llvm == llvm && self.name_at(&waiting.to) == name;
            let waiting = self.waiting.get_untracked().filter(is_this);
            let Some(waiting) = waiting else { return };
            let failure = loaded.as_ref().err().cloned();
            self.waiting
                .set(failure.map(|text| Waiting { failure: Some(text), ..waiting.clone() }));
            match (loaded, waiting.to) {
                (Ok(loaded), Destination::Address) => {
                    self.arrive(loaded, Address::read(&history::fragment(), self.library));
                }
                (Ok(loaded), Destination::Release(name)) => self.carry(loaded, name),
                (Ok(loaded), Destination::Link(to)) => self.advance(loaded, *to),
                (Err(_), _) => {}
            }
        });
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
