//! Answers that were given before, as the JSON that was sent.

use crate::{limits::CACHE_BYTES, releases};
use axum::body::Bytes;
use ptx_explorer_install::Store;
use quick_cache::Weighter;
use ring::digest::{Context, SHA256};
use std::path::PathBuf;

/// What an entry costs beside its bytes.
const ENTRY_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u8; 32]);

#[derive(Clone)]
struct BySize;

impl Weighter<Key, Bytes> for BySize {
    fn weight(&self, _: &Key, answer: &Bytes) -> u64 {
        (answer.len() + ENTRY_BYTES) as u64
    }
}

pub struct Cache {
    answers: quick_cache::sync::Cache<Key, Bytes, BySize>,
    /// These change when a toolchain is installed or an own LLVM is built again.
    tools: Vec<PathBuf>,
}

impl Cache {
    pub fn new(store: &Store) -> Self {
        let own =
            releases::all().iter().filter_map(|entry| entry.own()?.installation.engine.as_ref());
        let own = own.map(|engine| engine.path().to_owned());
        Self {
            answers: quick_cache::sync::Cache::with_weighter(
                CACHE_BYTES / 4096,
                CACHE_BYTES as u64,
                BySize,
            ),
            tools: own.chain([store.toolchains()]).collect(),
        }
    }

    pub fn key(&self, route: &str, request: &[u8]) -> Key {
        let changed = |path: &PathBuf| path.metadata().and_then(|file| file.modified()).ok();
        let tools: Vec<_> = self.tools.iter().map(changed).collect();
        let (mut hash, mut key) = (Context::new(&SHA256), [0; 32]);
        hash.update(format!("{route} {tools:?}\n").as_bytes());
        hash.update(request);
        key.copy_from_slice(hash.finish().as_ref());
        Key(key)
    }

    pub fn get(&self, key: Key) -> Option<Bytes> {
        self.answers.get(&key)
    }

    pub fn keep(&self, key: Key, answer: Bytes) {
        self.answers.insert(key, answer);
    }

    pub fn bytes(&self) -> u64 {
        self.answers.weight()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_its_size() {
        let cache = Cache::new(&Store::at("nowhere"));
        let answer = Bytes::from(vec![0; CACHE_BYTES / 1000]);
        for request in 0..5000u32 {
            cache.keep(cache.key("route", &request.to_le_bytes()), answer.clone());
        }
        assert!((CACHE_BYTES / 2..=CACHE_BYTES).contains(&(cache.bytes() as usize)));
    }

    #[test]
    fn a_new_toolchain_or_another_route_is_another_question() {
        let home = tempfile::tempdir().unwrap();
        let store = Store::at(home.path());
        let cache = Cache::new(&store);
        let before = cache.key("one", b"{}");
        assert!(before == cache.key("one", b"{}") && before != cache.key("two", b"{}"));
        std::fs::create_dir(store.toolchains()).unwrap();
        assert!(before != cache.key("one", b"{}"));
    }
}
