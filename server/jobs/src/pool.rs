//! Warm workers that wait for a job. Each holds an LLVM, so only so many are kept.

use crate::limits::IDLE_WORKERS;
use ptx_explorer_toolchain::Worker;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The one that was used last is at the end.
pub struct Pool<Key>(Mutex<Vec<(Key, Worker)>>);

impl<Key> Default for Pool<Key> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: PartialEq> Pool<Key> {
    fn idle(&self) -> MutexGuard<'_, Vec<(Key, Worker)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self, key: &Key) -> Option<Worker> {
        let mut idle = self.idle();
        let at = idle.iter().rposition(|(known, _)| known == key)?;
        Some(idle.remove(at).1)
    }

    /// In a full pool, a worker that has a twin goes before one that is the last of its kind.
    pub fn put(&self, key: Key, worker: Worker) {
        let mut idle = self.idle();
        idle.push((key, worker));
        let has_twin = |at: usize| idle[at + 1..].iter().any(|(key, _)| *key == idle[at].0);
        let spare = (0..idle.len()).find(|&at| has_twin(at)).unwrap_or(0);
        let ended = (idle.len() > IDLE_WORKERS).then(|| idle.remove(spare));
        // Ending a worker waits for its process.
        drop(idle);
        drop(ended);
    }
}
