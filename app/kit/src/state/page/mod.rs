//! Where the user is. The link is the whole state; all else derives from it.

mod actions;
mod travel;

use super::{
    history::{History, Step},
    library::{Library, Loaded},
    server::Server,
    sharing::Sharing,
};
use leptos::prelude::*;
use ptx_explorer_catalog::target::Target;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::{Link, View, Visits, Wanted};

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
}
