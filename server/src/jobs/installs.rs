//! Installs LLVM releases in the background, and tells how far each has got.

use crate::embedded::EmbeddedRelease;
use ptx_explorer_core::api::{Toolchain, ToolchainState};
use ptx_explorer_install::{Progress, Store, Tool};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

#[derive(Clone)]
pub struct Installs {
    store: Store,
    /// The releases that are being installed, or whose installation failed.
    states: Arc<Mutex<HashMap<u32, ToolchainState>>>,
}

impl Installs {
    pub fn new(store: Store) -> Self {
        Self { store, states: Arc::default() }
    }

    fn states(&self) -> MutexGuard<'_, HashMap<u32, ToolchainState>> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn toolchain(&self, release: &EmbeddedRelease) -> Toolchain {
        let tool = Tool::Llvm(release.llvm);
        // Read first: an installation that ends between the two looks must not show as missing.
        let under_way = self.states().get(&release.llvm).cloned();
        Toolchain {
            llvm: release.llvm,
            version: tool.version().into(),
            download_bytes: tool.download_bytes(),
            source: tool.source().into(),
            state: match under_way {
                _ if self.store.is_installed(tool) => ToolchainState::Installed,
                state => state.unwrap_or(ToolchainState::Missing),
            },
        }
    }

    /// Does nothing if that release is being installed already.
    pub fn start(&self, llvm: u32) {
        let tool = Tool::Llvm(llvm);
        let mut states = self.states();
        if matches!(states.get(&llvm), Some(ToolchainState::Installing { .. })) {
            return;
        }
        states.insert(
            llvm,
            ToolchainState::Installing {
                step: "Starting".into(),
                done_bytes: 0,
                total_bytes: tool.download_bytes(),
            },
        );
        let installs = self.clone();
        thread::spawn(move || {
            let report = |Progress { step, done_bytes, total_bytes }| {
                installs
                    .states()
                    .insert(llvm, ToolchainState::Installing { step, done_bytes, total_bytes });
            };
            match installs.store.install(tool, &report) {
                Ok(_) => installs.states().remove(&llvm),
                Err(error) => installs
                    .states()
                    .insert(llvm, ToolchainState::Failed { message: error.to_string() }),
            };
        });
    }
}
