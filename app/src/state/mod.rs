//! Where the user is, and how that changes. The link is the whole state; all else derives from it.

pub mod history;
mod library;
mod server;

pub use library::{Fetched, Library, Loaded};
pub use server::{Outcome, Server};

use crate::dom;
use history::{History, Step};
use leptos::{ev, prelude::*, task::spawn_local};
use ptx_explorer_core::{
    link::{Link, Settled},
    target::{PtxChoice, Target},
};
use ptx_explorer_ptx::Sm;

/// A settled link, with the release that it was settled on.
#[derive(Clone)]
pub struct Place {
    pub loaded: &'static Loaded,
    pub link: Link,
    pub target: Target,
}

/// A move to a release whose data has not come. The page stays where it is until then.
#[derive(Clone)]
pub struct Waiting {
    pub llvm: u32,
    pub failure: Option<String>,
    to: Destination,
}

#[derive(Clone)]
enum Destination {
    /// The fragment in the address bar.
    Address,
    /// The present link on another release, for this name if one is given.
    Release(Option<String>),
}

#[derive(Clone, Copy)]
pub struct Page {
    pub place: RwSignal<Place>,
    pub loaded: Memo<&'static Loaded>,
    pub target: Memo<Target>,
    pub name: Memo<String>,
    pub notices: RwSignal<Vec<String>>,
    pub waiting: RwSignal<Option<Waiting>>,
    /// The page was opened with no link, and is still on the worked example.
    pub welcome: RwSignal<bool>,
    /// The first intrinsic is on the screen, so work that it does not need may start.
    pub painted: RwSignal<bool>,
    pub library: Library,
    pub server: Server,
    history: History,
}

/// A fragment, read, with the shipped release that will show it.
struct Address {
    link: Link,
    llvm: u32,
    problems: Vec<String>,
}

impl Address {
    fn read(fragment: &str, library: Library) -> Self {
        let (link, problems) = Link::parse(fragment);
        let mut problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
        let llvm = library.nearest(link.llvm);
        if let Some(asked) = link.llvm.filter(|&asked| asked != llvm) {
            problems
                .push(format!("There is no data for LLVM {asked} here, so this is LLVM {llvm}."));
        }
        Self { link, llvm, problems }
    }
}

impl Page {
    pub async fn open(fragment: &str, owner: Owner) -> Result<Self, String> {
        let library = Library::fetch(&owner).await?;
        let address = Address::read(fragment, library);
        let loaded = library.load(address.llvm).await?;
        let settled = address.link.clone().settle(&loaded.release);
        let Settled { link, target, .. } = settled.map_err(|error| error.to_string())?;
        let page = owner.with(|| Self::new(Place { loaded, link, target }, library));
        page.arrive(loaded, address);

        window_event_listener(ev::popstate, move |_| page.follow_address());
        dom::after_paint(move || {
            page.painted.set(true);
            page.library.fetch_names();
            page.server.check();
        });
        Ok(page)
    }

    fn new(place: Place, library: Library) -> Self {
        let place = RwSignal::new(place);
        Self {
            place,
            loaded: Memo::new(move |_| place.read().loaded),
            target: Memo::new(move |_| place.read().target),
            name: Memo::new(move |_| place.read().link.name.clone().unwrap_or_default()),
            notices: RwSignal::default(),
            waiting: RwSignal::default(),
            welcome: RwSignal::new(false),
            painted: RwSignal::new(false),
            library,
            server: Server::new(),
            history: History::new(),
        }
    }

    /// A pick, which the back button undoes.
    pub fn pick(self, change: impl FnOnce(&mut Link)) {
        self.edit(Step::Push, change);
    }

    /// A keystroke, which does not get an entry of its own in the history.
    pub fn type_in(self, change: impl FnOnce(&mut Link)) {
        self.edit(Step::Replace, change);
    }

    pub fn pick_target(self, sm: Sm, ptx: PtxChoice) {
        self.pick(|link| (link.sm, link.ptx) = (Some(sm), Some(ptx)));
    }

    pub fn pick_release(self, llvm: u32, name: Option<String>) {
        self.travel(llvm, Destination::Release(name));
    }

    pub fn retry(self) {
        if let Some(Waiting { llvm, to, .. }) = self.waiting.get_untracked() {
            self.travel(llvm, to);
        }
    }

    fn edit(self, step: Step, change: impl FnOnce(&mut Link)) {
        // The edit will overwrite the address that was being waited for.
        self.waiting.maybe_update(|waiting| {
            waiting.take_if(|waiting| matches!(waiting.to, Destination::Address)).is_some()
        });
        let Place { loaded, link: old, target } = self.place.get_untracked();
        let mut link = old.clone();
        change(&mut link);
        // A key in the search box leaves a settled link settled.
        if link == (Link { query: link.query.clone(), ..old }) {
            self.show(loaded, Settled { link, target, notices: Vec::new() }, Some(step));
        } else if let Ok(settled) = link.settle(&loaded.release) {
            self.show(loaded, settled, Some(step));
        }
    }

    fn follow_address(self) {
        self.history.forget_pending();
        let address = Address::read(&history::fragment(), self.library);
        self.travel(address.llvm, Destination::Address);
    }

    /// Of several moves that wait for data, only the last is made.
    fn travel(self, llvm: u32, to: Destination) {
        self.waiting.set(Some(Waiting { llvm, failure: None, to }));
        spawn_local(async move {
            let loaded = self.library.load(llvm).await;
            let waiting = self.waiting.get_untracked().filter(|waiting| waiting.llvm == llvm);
            let Some(waiting) = waiting else { return };
            let failure = loaded.as_ref().err().cloned();
            self.waiting
                .set(failure.map(|text| Waiting { failure: Some(text), ..waiting.clone() }));
            match (loaded, waiting.to) {
                (Ok(loaded), Destination::Address) => {
                    self.arrive(loaded, Address::read(&history::fragment(), self.library));
                }
                (Ok(loaded), Destination::Release(name)) => self.carry(loaded, name),
                (Err(_), _) => {}
            }
        });
    }

    /// An address that could not be shown as it is stays in the address bar, to be mended or to be
    /// opened elsewhere.
    fn arrive(self, loaded: &'static Loaded, Address { link, problems, .. }: Address) {
        let is_bare = link == Link::default() && problems.is_empty();
        match link.settle(&loaded.release) {
            Ok(mut settled) => {
                settled.notices.splice(0..0, problems);
                let step = settled.notices.is_empty().then_some(Step::Replace);
                self.show(loaded, settled, step);
                if is_bare {
                    self.welcome.set(true);
                }
            }
            Err(error) => self.notices.set(vec![error.to_string()]),
        }
    }

    fn carry(self, loaded: &'static Loaded, name: Option<String>) {
        let Place { loaded: from, mut link, .. } = self.place.get_untracked();
        if let Some(name) = name {
            link.set_name(&name);
        }
        match link.carry(&from.release, &loaded.release) {
            Ok(settled) => self.show(loaded, settled, Some(Step::Push)),
            Err(error) => self.notices.set(vec![error.to_string()]),
        }
    }

    fn show(self, loaded: &'static Loaded, settled: Settled, step: Option<Step>) {
        let Settled { link, target, notices } = settled;
        if let Some(step) = step {
            self.history.write(step, link.to_string());
        }
        if self.welcome.get_untracked() && link.name != self.place.read_untracked().link.name {
            self.welcome.set(false);
        }
        if *self.notices.read_untracked() != notices {
            self.notices.set(notices);
        }
        self.place.set(Place { loaded, link, target });
    }
}
