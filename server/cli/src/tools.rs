//! The real tools as a command uses them: each is installed when it is first needed.

use crate::{
    args::Global,
    input::{self, OddBytes},
    limits::IR_FILE_BYTES,
};
use ptx_explorer_check::is_bitcode;
use ptx_explorer_install::{Store, Tool, install_with_bar};
use ptx_explorer_jobs::{Lowerer, failure::Result, limits::COMMAND_TIME, releases};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::reads_as_ptx;
use ptx_explorer_source::BYTE_ORDER_MARK;
use std::path::Path;

pub struct Tools {
    store: Store,
    pub lowerer: Lowerer,
}

impl Tools {
    pub fn new(global: Global) -> Result<Self> {
        let store = global.store()?;
        Ok(Self { lowerer: Lowerer::new(store.clone(), COMMAND_TIME), store })
    }

    pub fn install_llvm(&self, llvm: Option<ReleaseId>) -> Result<()> {
        let entry = releases::entry(llvm)?;
        if let Some(llvm) = entry.id.shipped().filter(|_| entry.lowering(&self.store).is_none()) {
            install_with_bar(&self.store, Tool::Llvm(llvm))?;
        }
        Ok(())
    }

    pub fn install(&self, request: &LowerRequest, needs_ptxas: bool) -> Result<()> {
        if !reads_as_ptx(&request.ir) {
            releases::entry(request.llvm)?.lowering_target(request.sm, request.ptx)?;
            self.install_llvm(request.llvm)?;
        }
        if needs_ptxas || request.options.libdevice {
            install_with_bar(&self.store, Tool::Ptxas)?;
        }
        Ok(())
    }

    /// Reads a module. Bitcode is read by LLVM `llvm`.
    pub fn read(&self, path: &Path, llvm: Option<ReleaseId>) -> Result<String> {
        self.read_with(path, llvm, OddBytes::Escape)
    }

    /// Text keeps its byte-order mark, so that a fix leaves it.
    pub fn read_with(&self, path: &Path, llvm: Option<ReleaseId>, odd: OddBytes) -> Result<String> {
        let bytes = input::read_bytes(path, IR_FILE_BYTES)?;
        if is_bitcode(&bytes) {
            self.install_llvm(llvm)?;
            return self.lowerer.disassemble(llvm, bytes).map_err(|failure| failure.in_file(path));
        }
        let mark = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        Ok(format!("{mark}{}", input::text(path, &bytes, odd)?))
    }
}
