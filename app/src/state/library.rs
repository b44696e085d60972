//! Fetches the data files beside the page, each when it is first needed.

use gloo::net::http::Request;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_core::{
    browse::{Catalog, nearest_release},
    search::Index,
    site::{self, Names, Shipped},
};
use ptx_explorer_registry::Release;
use std::sync::OnceLock;

/// A release's data. It stays until the page closes, so it is leaked, and answers can borrow it.
pub struct Loaded {
    pub release: Release,
    catalog: OnceLock<Catalog>,
    index: OnceLock<Index>,
}

impl Loaded {
    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| Catalog::new(&self.release))
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.release))
    }
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        self.release.version == other.release.version
    }
}

pub enum Fetched<T> {
    NotYet,
    Failed(String),
    Ready(T),
}

#[derive(Clone, Copy)]
pub struct Library {
    /// Oldest first, and never empty.
    pub shipped: &'static [Shipped],
    pub names: RwSignal<Fetched<Names>>,
    loaded: StoredValue<Vec<&'static Loaded>>,
}

async fn fetch_text(path: &str) -> Result<String, String> {
    let no_answer = |_| "the network gave no answer".to_owned();
    let response = Request::get(path).send().await.map_err(no_answer)?;
    if !response.ok() {
        return Err(format!("the host answered with status {}", response.status()));
    }
    response.text().await.map_err(no_answer)
}

async fn fetch<T, E: ToString>(
    what: &str,
    path: &str,
    parse: fn(&str) -> Result<T, E>,
) -> Result<T, String> {
    let text = fetch_text(path).await;
    text.and_then(|text| parse(&text).map_err(|error| error.to_string()))
        .map_err(|cause| format!("Could not load {what} from {path}: {cause}."))
}

impl Library {
    pub async fn fetch(owner: &Owner) -> Result<Self, String> {
        let shipped: Vec<Shipped> =
            fetch("the releases", site::RELEASES_PATH, |text| serde_json::from_str(text)).await?;
        if shipped.is_empty() {
            return Err(format!("{} lists no release.", site::RELEASES_PATH));
        }
        Ok(owner.with(|| Self {
            shipped: shipped.leak(),
            names: RwSignal::new(Fetched::NotYet),
            loaded: StoredValue::default(),
        }))
    }

    /// The shipped release that is nearest to `llvm`, or else the newest.
    pub fn nearest(self, llvm: Option<u32>) -> u32 {
        let shipped: Vec<_> = self.shipped.iter().map(|shipped| shipped.llvm).collect();
        nearest_release(&shipped, llvm.unwrap_or(u32::MAX)).unwrap_or_default()
    }

    pub async fn load(self, llvm: u32) -> Result<&'static Loaded, String> {
        let is_wanted = |loaded: &&Loaded| loaded.release.major() == llvm;
        if let Some(loaded) = self.loaded.get_value().into_iter().find(is_wanted) {
            return Ok(loaded);
        }
        let (what, path) = (format!("LLVM {llvm}"), site::release_path(llvm));
        let release = fetch(&what, &path, Release::parse).await?;
        let loaded = Loaded { release, catalog: OnceLock::new(), index: OnceLock::new() };
        let loaded = &*Box::leak(Box::new(loaded));
        self.loaded.write_value().push(loaded);
        Ok(loaded)
    }

    pub fn fetch_names(self) {
        self.names.set(Fetched::NotYet);
        spawn_local(async move {
            let what = "the names in other releases";
            let names = fetch(what, site::NAMES_PATH, |text| serde_json::from_str(text)).await;
            self.names.set(names.map_or_else(Fetched::Failed, Fetched::Ready));
        });
    }
}
