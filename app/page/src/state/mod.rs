//! Where the user is, and how that changes. The link is the whole state; all else derives from it.

pub mod history;
mod imports;
mod library;
mod server;
mod worker;

pub use library::{Fetched, Library, Loaded};
pub use server::{Outcome, Server, address as server_address, exchange};

use crate::dom;
use history::{History, Step};
use leptos::{ev, prelude::*, task::spawn_local};
use library::Extent;
use ptx_explorer_catalog::target::{PtxChoice, Target};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::{Field, Link, Settled, View};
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
    /// An edit that needs more of the present release's data.
    Edit(Box<Link>),
}

#[derive(Clone, Copy)]
pub struct Page {
    pub place: RwSignal<Place>,
    pub loaded: Memo<&'static Loaded>,
    pub target: Memo<Target>,
    pub view: Memo<View>,
    pub name: Memo<String>,
    pub notices: RwSignal<Vec<String>>,
    pub waiting: RwSignal<Option<Waiting>>,
    /// The page was opened with no link, and is still on the worked example.
    pub welcome: RwSignal<bool>,
    /// The first intrinsic is on the screen and its release has come, so the finder may start.
    pub painted: RwSignal<bool>,
    pub library: Library,
    pub server: Server,
    history: History,
}

/// A fragment, read, with the release that will show it.
struct Address {
    link: Link,
    llvm: ReleaseId,
    problems: Vec<String>,
}

impl Address {
    fn read(fragment: &str, library: Library) -> Self {
        let (mut link, problems) = Link::parse(fragment);
        let mut problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
        problems.extend(library.unadopted.get_value());
        // Records of an LLVM that this browser has whole are made afresh for each link.
        let is_lent = |name: &str| {
            library.imports.lent.read_untracked().iter().any(|(llvm, _)| llvm.as_str() == name)
        };
        link.fields.retain(|field| !matches!(field, Field::Own(name) if !is_lent(name)));
        let llvm = library.nearest(link.llvm);
        for asked in [&mut link.llvm, &mut link.from, &mut link.to].into_iter().flatten() {
            let here = library.nearest(Some(*asked));
            let problem =
                format!("There is no data for LLVM {asked} here, so this is LLVM {here}.");
            problems.extend((here != *asked && !problems.contains(&problem)).then_some(problem));
            *asked = here;
        }
        Self { link, llvm, problems }
    }
}

impl Page {
    pub async fn open(fragment: &str, owner: Owner) -> Result<Self, String> {
        let library = Library::fetch(&owner).await?;
        library.adopt(fragment).await;
        let address = Address::read(fragment, library);
        let loaded = library.load_first(address.llvm, address.link.name.as_deref()).await?;
        let settled = address.link.clone().settle(&loaded.release);
        let Settled { link, target, .. } = settled.map_err(|error| error.to_string())?;
        let page = owner.with(|| Self::new(Place { loaded, link, target }, library));
        page.arrive(loaded, address);

        window_event_listener(ev::popstate, move |_| page.follow_address());
        dom::after_paint(move || {
            spawn_local(page.load_the_rest());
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
            view: Memo::new(move |_| place.read().link.view),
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

    /// Puts the release in the place of its slice, with no change to the link or the notices.
    async fn load_the_rest(self) {
        let Place { loaded: first, link, .. } = self.place.get_untracked();
        match self.library.load(first.release.id, link.name.as_deref()).await {
            Ok(loaded) => {
                if self.place.read_untracked().loaded == first {
                    self.place.write().loaded = loaded;
                }
                self.painted.set(true);
            }
            Err(failure) => {
                let (llvm, to) = (first.release.id, Destination::Edit(Box::new(link)));
                self.waiting.set(Some(Waiting { llvm, failure: Some(failure), to }));
            }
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

    /// To the link that a guest view has made.
    pub fn go(self, fragment: &str, is_step: bool) {
        let Address { link, llvm, .. } = Address::read(fragment, self.library);
        if llvm == self.target.get_untracked().llvm {
            self.edit(if is_step { Step::Push } else { Step::Replace }, |old| *old = link);
        } else {
            self.travel(llvm, Destination::Edit(Box::new(link)));
        }
    }

    pub fn pick_target(self, sm: Sm, ptx: PtxChoice) {
        self.pick(|link| (link.sm, link.ptx) = (Some(sm), Some(ptx)));
    }

    pub fn pick_release(self, llvm: ReleaseId, name: Option<String>) {
        self.travel(llvm, Destination::Release(name));
    }

    /// Takes a registry file into this browser, and goes to its release.
    pub async fn import(self, file: web_sys::File) {
        match self.library.import(&file).await {
            Ok((llvm, remark)) => {
                self.pick_release(llvm, None);
                dom::after_paint(move || self.notices.update(|notices| notices.push(remark)));
            }
            Err(cause) => {
                self.notices.set(vec![format!("`{}` was not added: {cause}.", file.name())])
            }
        }
    }

    pub fn forget(self, llvm: ReleaseId) {
        self.library.forget(llvm);
        self.type_in(|link| {
            link.from.take_if(|from| *from == llvm);
            link.to.take_if(|to| *to == llvm);
        });
        if self.target.get_untracked().llvm == llvm {
            self.pick_release(self.library.nearest(Some(llvm)), None);
        }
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
        } else if !loaded.has(link.name.as_deref()) {
            self.travel(target.llvm, Destination::Edit(Box::new(link)));
        } else if let Ok(settled) = link.settle(&loaded.release) {
            self.advance(loaded, settled, step);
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
            Destination::Edit(link) => link.name.clone(),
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
                (Ok(loaded), Destination::Edit(link)) => {
                    if let Ok(settled) = link.settle(&loaded.release) {
                        self.advance(loaded, settled, Step::Push);
                    }
                }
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
            Ok(settled) => self.advance(loaded, settled, Step::Push),
            Err(error) => self.notices.set(vec![error.to_string()]),
        }
    }

    /// To a link that was made from the present one.
    fn advance(self, loaded: &'static Loaded, mut settled: Settled, step: Step) {
        settled.link.drop_stale_records(&self.place.read_untracked().link);
        // A view fills in what a link lacks at once, which must not hide that it was cut off.
        if step == Step::Replace && settled.notices.is_empty() {
            settled.notices = self.notices.get_untracked();
        }
        self.show(loaded, settled, Some(step));
    }

    fn show(self, loaded: &'static Loaded, settled: Settled, step: Option<Step>) {
        let Settled { link, target, notices } = settled;
        if let Some(step) = step {
            self.history.write(step, link.to_string());
        }
        if self.welcome.get_untracked()
            && (link.view != View::Explore || link.name != self.place.read_untracked().link.name)
        {
            self.welcome.set(false);
        }
        if *self.notices.read_untracked() != notices {
            self.notices.set(notices);
        }
        self.place.set(Place { loaded, link, target });
        if !matches!(loaded.extent, Extent::Slice(_)) && !self.painted.get_untracked() {
            dom::after_paint(move || self.painted.set(true));
        }
    }
}
