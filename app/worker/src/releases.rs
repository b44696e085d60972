//! The releases that the worker holds. Each is fetched once, and stays for the worker's life.

use futures::future::try_join_all;
use gloo::net::http::Request;
use ptx_explorer_catalog::versions::Timeline;
use ptx_explorer_measured::{Release, ReleaseId, keep_lines};
use ptx_explorer_protocol::site::{deferred_path, release_path};

pub struct Library {
    held: Vec<&'static Release>,
    /// Those of the last request that named any.
    timeline: Timeline<'static>,
}

async fn fetch(path: String) -> Result<Vec<u8>, String> {
    let failure = |cause: &str| format!("Could not load {path}: {cause}.");
    let no_answer = |_| failure("the network gave no answer");
    let response = Request::get(&path).send().await.map_err(no_answer)?;
    if !response.ok() {
        return Err(failure(&format!("the host answered with status {}", response.status())));
    }
    response.binary().await.map_err(no_answer)
}

async fn fetch_release(llvm: ReleaseId) -> Result<Release, String> {
    let parts = try_join_all([release_path(llvm), deferred_path(llvm)].map(fetch)).await?;
    Release::open(keep_lines(parts.concat())).map_err(|error| format!("LLVM {llvm}: {error}"))
}

impl Library {
    pub fn new() -> Self {
        Self { held: Vec::new(), timeline: Timeline::new(Vec::new()) }
    }

    fn keep(&mut self, release: Release) {
        self.held.push(Box::leak(Box::new(release)));
    }

    fn get(&self, llvm: ReleaseId) -> Option<&'static Release> {
        self.held.iter().copied().find(|release| release.id == llvm)
    }

    pub async fn open(
        &mut self,
        wanted: &[ReleaseId],
        imported: &[String],
    ) -> Result<&Timeline<'static>, String> {
        for text in imported {
            self.keep(
                Release::parse(text)
                    .and_then(Release::into_own)
                    .map_err(|error| error.to_string())?,
            );
        }
        let missing = wanted.iter().copied().filter(|&llvm| self.get(llvm).is_none());
        for release in try_join_all(missing.map(fetch_release)).await? {
            self.keep(release);
        }
        let is_open = self.timeline.releases().iter().map(|release| &release.id).eq(wanted);
        if !is_open && !wanted.is_empty() {
            self.timeline =
                Timeline::new(wanted.iter().filter_map(|&llvm| self.get(llvm)).collect());
        }
        Ok(&self.timeline)
    }
}
