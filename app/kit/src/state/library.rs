//! Fetches the data files beside the page, each when it is first needed.

use super::{
    imports::Imports,
    worker::{Failure, Worker},
};
use crate::{dom::Pending, loading::NOT_LOADED, on_demand};
use gloo::net::http::Request;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_catalog::{browse::Catalog, name_index::Names, search::Index};
use ptx_explorer_measured::{
    ReadError, Release, ReleaseId, StoredLines, is_construct, keep_lines, version_numbers,
};
use ptx_explorer_present::messages::{
    Adopt, Adopted, Envelope, IndexNames, Needs, Question, Reply, Request as WorkerRequest,
};
use ptx_explorer_protocol::{
    link::{Field, Link},
    site::{self, Listed, Slice},
};
use std::sync::OnceLock;

fn read_reply<Q: Question>(text: &str) -> Result<Q::Answer, Failure> {
    let reply: Reply<Q::Answer> = serde_json::from_str(text).map_err(|_| Failure::Lost)?;
    reply.map_err(Failure::Said)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Slice(Slice),
    /// All but what only constructs need.
    Intrinsics,
    Whole,
}

/// A release's data. It stays until the page closes, so it is leaked, and answers can borrow it.
pub struct Loaded {
    pub release: Release,
    pub extent: Extent,
    catalog: OnceLock<Catalog>,
    index: OnceLock<Index>,
}

impl Loaded {
    /// Whether there is no more to fetch for this name.
    pub fn has(&self, name: Option<&str>) -> bool {
        match self.extent {
            Extent::Slice(slice) => name.is_none_or(|name| slice.covers(name)),
            Extent::Intrinsics => !name.is_some_and(is_construct),
            Extent::Whole => true,
        }
    }

    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| Catalog::new(&self.release))
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.release))
    }
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub enum Fetched<T> {
    NotYet,
    Failed(String),
    Ready(T),
}

#[derive(Clone, Copy)]
pub struct Library {
    /// What the host has. Never empty.
    served: &'static [Listed],
    pub imports: Imports,
    /// Holds every release.
    worker: Worker,
    /// Is ended to stop a run.
    pub simulator: Worker,
    pub names: RwSignal<Fetched<Names>>,
    /// Why the records of the last link that was opened could not be used.
    pub unadopted: StoredValue<Option<String>>,
    loaded: StoredValue<Vec<&'static Loaded>>,
}

async fn fetch_bytes(path: &str) -> Result<Vec<u8>, String> {
    let no_answer = |_| "the network gave no answer".to_owned();
    let response = Request::get(&crate::dom::file(path)).send().await.map_err(no_answer)?;
    if !response.ok() {
        return Err(format!("the host answered with status {}", response.status()));
    }
    response.binary().await.map_err(no_answer)
}

fn failure(what: &str, path: &str, cause: impl ToString) -> String {
    format!("Could not load {what} from {path}: {}.", cause.to_string())
}

pub async fn fetch_json<T: serde::de::DeserializeOwned>(
    what: &str,
    path: &str,
) -> Result<T, String> {
    let bytes = fetch_bytes(path).await.map_err(|cause| failure(what, path, cause))?;
    serde_json::from_str(&String::from_utf8_lossy(&bytes))
        .map_err(|cause| failure(what, path, cause))
}

type Open = fn(StoredLines) -> Result<Release, ReadError>;

on_demand!(readers: fn whole_reader() -> Open = Release::open_without_upgrades);

/// With `is_plain`, only its intrinsics are read.
async fn fetch_release(llvm: ReleaseId, extent: Extent, is_plain: bool) -> Result<Release, String> {
    let paths = match extent {
        Extent::Slice(slice) => vec![slice.path(llvm)],
        Extent::Intrinsics => vec![site::release_path(llvm)],
        Extent::Whole => vec![site::release_path(llvm), site::deferred_path(llvm)],
    };
    let (what, mut text) = (format!("LLVM {llvm}"), Vec::new());
    for path in &paths {
        text.extend(fetch_bytes(path).await.map_err(|cause| failure(&what, path, cause))?);
    }
    let open = if is_plain {
        Release::open_intrinsics
    } else {
        whole_reader().await.map_err(|_| NOT_LOADED)?
    };
    open(keep_lines(text)).map_err(|cause| failure(&what, &paths[0], cause))
}

async fn read_imported(imports: Imports, llvm: ReleaseId) -> Result<Release, String> {
    let release = Release::parse_without_upgrades(&imports.text(llvm).await?);
    release.and_then(Release::into_own).map_err(|error| error.to_string())
}

// Only those who have an LLVM of their own, or a link with one, need these.
on_demand!(views: fn imported() -> fn(Imports, ReleaseId) -> Pending<Result<Release, String>> = |imports, llvm| {
    Box::pin(read_imported(imports, llvm))
});
on_demand!(views: fn indexer() -> fn(Library) -> Pending<Result<Names, String>> = |library| {
    Box::pin(async move { library.ask(IndexNames {}).await.map_err(|failure| failure.to_string()) })
});
on_demand!(views: fn adopter() -> fn(Library, Adopt) -> Pending<Result<(), String>> = |library, asked| {
    Box::pin(library.adopt_records(asked))
});

impl Library {
    pub async fn fetch(owner: &Owner) -> Result<Self, String> {
        let served: Vec<Listed> = fetch_json("the releases", site::RELEASES_PATH).await?;
        if served.is_empty() {
            return Err(format!("{} lists no release.", site::RELEASES_PATH));
        }
        Ok(owner.with(|| Self {
            served: served.leak(),
            imports: Imports::restore(),
            worker: Worker::default(),
            simulator: Worker::default(),
            names: RwSignal::new(Fetched::NotYet),
            unadopted: StoredValue::default(),
            loaded: StoredValue::default(),
        }))
    }

    /// Oldest first. A registry in this browser takes the place of the host's of that name.
    pub fn listed(self) -> Vec<Listed> {
        let mut all: Vec<_> =
            self.served.iter().filter(|one| !self.imports.has(one.llvm)).cloned().collect();
        for imported in self.imports.listed.get() {
            all.insert(all.partition_point(|one| one.order() < imported.order()), imported);
        }
        all
    }

    pub fn listing(self, llvm: ReleaseId) -> Option<Listed> {
        self.listed().into_iter().find(|one| one.llvm == llvm)
    }

    /// That release if it is here, or else the shipped one that is nearest, or else the newest.
    pub fn nearest(self, llvm: Option<ReleaseId>) -> ReleaseId {
        let here = llvm.filter(|&llvm| untrack(|| self.listing(llvm)).is_some());
        let major = llvm.map(|llvm| version_numbers(llvm.as_str())[0]).filter(|&major| major > 0);
        let shipped = self.served.iter().rev().filter_map(|one| one.llvm.shipped());
        let nearest = shipped.min_by_key(|shipped| shipped.abs_diff(major.unwrap_or(u32::MAX)));
        here.or(nearest.map(ReleaseId::from)).unwrap_or(self.served[0].llvm)
    }

    fn keep(self, release: Release, extent: Extent) -> &'static Loaded {
        let loaded = Loaded { release, extent, catalog: OnceLock::new(), index: OnceLock::new() };
        let loaded = &*Box::leak(Box::new(loaded));
        if !matches!(extent, Extent::Slice(_)) {
            self.loaded.write_value().insert(0, loaded);
        }
        loaded
    }

    /// Only enough to show `name`.
    pub async fn load_first(
        self,
        llvm: ReleaseId,
        name: Option<&str>,
    ) -> Result<&'static Loaded, String> {
        if self.imports.has(llvm) {
            return self.load(llvm, name).await;
        }
        let extent = Extent::Slice(Slice::with(name));
        Ok(self.keep(fetch_release(llvm, extent, !name.is_some_and(is_construct)).await?, extent))
    }

    /// Every intrinsic, and what else showing `name` takes.
    pub async fn load(
        self,
        llvm: ReleaseId,
        name: Option<&str>,
    ) -> Result<&'static Loaded, String> {
        let is_wanted = |loaded: &&Loaded| loaded.release.id == llvm && loaded.has(name);
        if let Some(loaded) = self.loaded.get_value().into_iter().find(is_wanted) {
            return Ok(loaded);
        }
        if self.imports.has(llvm) {
            let read = imported().await.map_err(|_| NOT_LOADED)?;
            return Ok(self.keep(read(self.imports, llvm).await?, Extent::Whole));
        }
        let extent =
            if name.is_some_and(is_construct) { Extent::Whole } else { Extent::Intrinsics };
        Ok(self.keep(fetch_release(llvm, extent, false).await?, extent))
    }

    /// Asks the worker that holds every release.
    pub async fn ask<Q: Question>(self, question: Q) -> Result<Q::Answer, Failure> {
        read_reply::<Q>(&self.exchange(self.worker, question.into()).await?)
    }

    pub async fn ask_simulator<Q: Question>(self, question: Q) -> Result<Q::Answer, Failure> {
        read_reply::<Q>(&self.exchange(self.simulator, question.into()).await?)
    }

    /// Gives the text of the reply.
    async fn exchange(self, worker: Worker, request: WorkerRequest) -> Result<String, Failure> {
        let (needs, purpose) = (request.needs(), request.purpose());
        let mut envelope = Envelope { releases: Vec::new(), imported: Vec::new(), request };
        loop {
            envelope.releases = untrack(|| self.listed()).into_iter().map(|one| one.llvm).collect();
            envelope.releases.retain(|&one| match needs {
                Needs::Nothing => false,
                Needs::Release(llvm) => Some(one) == llvm || one == self.nearest(None),
                Needs::EveryRelease => true,
            });
            let connection = worker.connection().ok_or(Failure::Lost)?;
            let is_unsent = |llvm: &ReleaseId| {
                self.imports.has(*llvm) && !connection.imported.borrow().contains(llvm)
            };
            let unsent: Vec<_> = envelope.releases.iter().copied().filter(is_unsent).collect();
            envelope.imported.clear();
            for &llvm in &unsent {
                envelope.imported.push(self.imports.text(llvm).await.map_err(Failure::Said)?);
            }
            connection.imported.borrow_mut().extend(unsent);
            let message = serde_json::to_string(&envelope).unwrap_or_default();
            if let Some(text) = connection.exchange(message, purpose).await {
                return text;
            }
        }
    }

    /// The host's index knows nothing of the registries in this browser.
    pub fn fetch_names(self) {
        self.names.set(Fetched::NotYet);
        spawn_local(async move {
            let names = match self.imports.listed.get_untracked().is_empty() {
                true => fetch_json("the names in other releases", site::NAMES_PATH).await,
                false => match indexer().await {
                    Ok(index) => index(self).await,
                    Err(_) => Err(NOT_LOADED.into()),
                },
            };
            self.names.set(names.map_or_else(Fetched::Failed, Fetched::Ready));
        });
    }

    fn drop_answers(self, llvm: ReleaseId) {
        self.loaded.write_value().retain(|loaded| loaded.release.id != llvm);
        self.worker.restart();
        self.simulator.restart();
        self.fetch_names();
    }

    /// Also gives a sentence on where it now is.
    pub async fn import(self, file: &web_sys::File) -> Result<(ReleaseId, String), String> {
        let (release, is_kept) = self.imports.add(file).await?;
        let llvm = release.id;
        self.drop_answers(llvm);
        self.keep(release, Extent::Whole);
        let span = if is_kept {
            "in this browser"
        } else {
            "for this visit only: the browser would not store it"
        };
        Ok((llvm, format!("The registry of LLVM {llvm} is kept {span}.")))
    }

    /// Takes in the records of someone's own LLVM that a link carries.
    pub async fn adopt(self, fragment: &str) {
        self.unadopted.set_value(None);
        for (field, value) in Link::parse(fragment).0.fields.iter() {
            let Field::Own(name) = field else { continue };
            let Ok(llvm) = name.parse::<ReleaseId>() else { continue };
            let adopted = match adopter().await {
                Ok(adopt) => adopt(self, Adopt { llvm, records: value.into() }).await,
                Err(_) => Err(NOT_LOADED.into()),
            };
            if let Err(cause) = adopted {
                let cause = cause.trim_end_matches('.');
                self.unadopted.set_value(Some(format!(
                    "This link's records of LLVM {llvm} cannot be read: {cause}."
                )));
            }
        }
    }

    async fn adopt_records(self, asked: Adopt) -> Result<(), String> {
        let llvm = asked.llvm;
        if let Some(Adopted { registry, version, base }) =
            self.ask(asked).await.map_err(|failure| failure.to_string())?
        {
            self.imports.hold(Listed { llvm, version }, &registry.into(), Some(base));
            self.drop_answers(llvm);
        }
        Ok(())
    }

    pub fn forget(self, llvm: ReleaseId) {
        self.imports.remove(llvm);
        self.drop_answers(llvm);
    }
}
