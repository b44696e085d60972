//! Installs LLVM releases and the compiler in the background, and tells how far each has got.

use crate::releases::Entry;
use ptx_explorer_install::{Progress, Store, Tool};
use ptx_explorer_protocol::api::{Compiler, Toolchain, ToolchainState};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

#[derive(Clone)]
pub struct Installs {
    store: Store,
    /// The toolchains that are being installed, or whose installation failed.
    states: Arc<Mutex<HashMap<Tool, ToolchainState>>>,
}

impl Installs {
    pub fn new(store: Store) -> Self {
        Self { store, states: Arc::default() }
    }

    fn states(&self) -> MutexGuard<'_, HashMap<Tool, ToolchainState>> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn toolchain(&self, entry: &Entry) -> Toolchain {
        let tool = entry.id.shipped().map(Tool::Llvm);
        // Read first: an installation that ends between the two looks must not show as missing.
        let under_way = tool.and_then(|tool| self.states().get(&tool).cloned());
        let lowering = entry.lowering(&self.store);
        Toolchain {
            llvm: entry.id,
            download_bytes: tool.map_or(0, Tool::download_bytes),
            source: tool.map_or("this machine", Tool::source).into(),
            state: match lowering {
                Some(_) => ToolchainState::Installed,
                None => under_way.unwrap_or(ToolchainState::Missing),
            },
            version: lowering.map_or(entry.version().into(), |lowering| lowering.version),
        }
    }

    pub fn compiler(&self) -> Compiler {
        let tool = Tool::Cuda;
        let under_way = self.states().get(&tool).cloned();
        Compiler {
            name: tool.title(),
            download_bytes: tool.download_bytes(),
            source: tool.source().into(),
            state: match self.store.is_installed(tool) {
                true => ToolchainState::Installed,
                false => under_way.unwrap_or(ToolchainState::Missing),
            },
        }
    }

    /// Does nothing if `tool` is being installed already.
    pub fn start(&self, tool: Tool) {
        let mut states = self.states();
        if matches!(states.get(&tool), Some(ToolchainState::Installing { .. })) {
            return;
        }
        states.insert(
            tool,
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
                    .insert(tool, ToolchainState::Installing { step, done_bytes, total_bytes });
            };
            match installs.store.install(tool, &report) {
                Ok(_) => installs.states().remove(&tool),
                Err(error) => installs
                    .states()
                    .insert(tool, ToolchainState::Failed { message: error.to_string() }),
            };
        });
    }
}
