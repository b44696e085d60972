//! The registry files that were dropped onto the page. Their list is in local storage, and their
//! texts, which are too large for that, are in the browser's cache storage.

use crate::{dom::storage, files};
use js_sys::{Map, Promise};
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_protocol::{limits::REGISTRY_BYTES, site::Listed};
use ptx_explorer_source::{utf8, without_mark};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Cache, File, Response};

/// Names both the list and the cache. It ends with the version of their format.
const STORE: &str = "ptx-explorer-registries-1";

async fn outcome<T: JsCast>(promise: Promise) -> Option<T> {
    JsFuture::from(promise).await.ok()?.dyn_into().ok()
}

/// A page that came over plain HTTP from another machine has none.
async fn cache() -> Option<Cache> {
    outcome(window().is_secure_context().then(|| window().caches().ok())??.open(STORE)).await
}

/// The same for every page of this origin, as the list is.
fn key(llvm: ReleaseId) -> String {
    format!("/{STORE}/{llvm}")
}

async fn stored(llvm: ReleaseId) -> Option<JsValue> {
    let response: Response = outcome(cache().await?.match_with_str(&key(llvm))).await?;
    outcome(response.text().ok()?).await
}

async fn store(llvm: ReleaseId, file: &File) -> Option<JsValue> {
    outcome(cache().await?.put_with_str(&key(llvm), &Response::new_with_opt_blob(Some(file)).ok()?))
        .await
}

fn stored_list() -> Vec<Listed> {
    let read = || serde_json::from_str(&storage()?.get_item(STORE).ok()??).ok();
    read().unwrap_or_default()
}

/// Starts from what is stored, which another tab may have added to.
fn edit_stored_list(llvm: ReleaseId, new: Option<Listed>) -> Option<()> {
    let mut list = stored_list();
    list.retain(|one| one.llvm != llvm);
    list.extend(new);
    storage()?.set_item(STORE, &serde_json::to_string(&list).ok()?).ok()
}

#[derive(Clone, Copy)]
pub struct Imports {
    pub listed: RwSignal<Vec<Listed>>,
    /// Those that came with a link, for this visit, each with the shipped release that fills it up.
    pub lent: RwSignal<Vec<(ReleaseId, ReleaseId)>>,
    /// The texts of those that were dropped in this visit, by name.
    texts: StoredValue<Map, LocalStorage>,
}

impl Imports {
    pub fn restore() -> Self {
        Self {
            listed: RwSignal::new(stored_list()),
            lent: RwSignal::default(),
            texts: StoredValue::new_local(Map::new()),
        }
    }

    pub fn has(self, llvm: ReleaseId) -> bool {
        self.listed.read_untracked().iter().any(|one| one.llvm == llvm)
    }

    pub async fn text(self, llvm: ReleaseId) -> Result<String, String> {
        let lost = || {
            format!(
                "The browser no longer holds the registry of LLVM {llvm}. Drop its file again, or \
                 remove it in Versions."
            )
        };
        let fresh = self.texts.read_value().get(&llvm.as_str().into());
        let text = if fresh.is_string() { Some(fresh) } else { stored(llvm).await };
        text.and_then(|text| text.as_string()).ok_or_else(lost)
    }

    /// Also says whether it will outlast this visit.
    pub async fn add(self, file: &File) -> Result<(Release, bool), String> {
        let bytes = files::bytes(file, REGISTRY_BYTES).await?;
        let text = utf8::read(&bytes).map_err(|fault| fault.to_string())?;
        let text = without_mark(text);
        let release = Release::parse_without_upgrades(text)
            .and_then(Release::into_own)
            .map_err(|error| error.to_string())?;
        let new = Listed { llvm: release.id, version: release.version.clone() };
        let is_kept =
            store(new.llvm, file).await.and_then(|_| edit_stored_list(new.llvm, Some(new.clone())));
        self.hold(new, &text.into(), None);
        Ok((release, is_kept.is_some()))
    }

    /// For this visit. One that has a `base` came with a link.
    pub fn hold(self, new: Listed, text: &JsValue, base: Option<ReleaseId>) {
        self.texts.read_value().set(&new.llvm.as_str().into(), text);
        self.lent.update(|lent| {
            lent.retain(|(llvm, _)| *llvm != new.llvm);
            lent.extend(base.map(|base| (new.llvm, base)));
        });
        self.listed.update(|list| {
            list.retain(|one| one.llvm != new.llvm);
            list.push(new);
        });
    }

    pub fn remove(self, llvm: ReleaseId) {
        self.listed.write().retain(|one| one.llvm != llvm);
        // The browser may have stored another of the same name, which is the user's own.
        if self.lent.write().extract_if(.., |(one, _)| *one == llvm).count() > 0 {
            return;
        }
        edit_stored_list(llvm, None);
        spawn_local(
            async move { _ = cache().await.map(|cache| cache.delete_with_str(&key(llvm))) },
        );
    }
}
