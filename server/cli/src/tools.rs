//! The real tools as a command uses them: each is installed when it is first needed.

use crate::{
    args::{Global, Reading},
    input::{self, OddBytes},
    limits::IR_FILE_BYTES,
    module::Module,
};
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_check::is_bitcode;
use ptx_explorer_install::{Store, Tool, install_with_bar};
use ptx_explorer_jobs::{
    Lowerer,
    compile::{CudaCompiler, Reach, Source},
    failure::Result,
    limits::COMMAND_TIME,
    releases,
};
use ptx_explorer_lowering::{LibdeviceRequest, LowerRequest, Unlinked};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::{
    compile::{CompileRequest, CompileResponse, reads_as_cuda},
    text::{NotText, decode},
};
use ptx_explorer_ptx::{reads_as_ptx, retargeted};
use ptx_explorer_source::BYTE_ORDER_MARK;
use std::path::Path;

/// What CUDA C++ on standard input is called.
const STANDARD_INPUT: &str = "<stdin>";

/// The text to compile, if the file is CUDA C++ by its name or by its content.
fn as_cuda(path: &Path, bytes: &[u8]) -> Option<Vec<u8>> {
    let text = match decode(bytes) {
        Ok(text) => text.into_owned().into_bytes(),
        // A compiler reads past a comment in another encoding.
        Err(NotText::Utf8(_, bytes)) => bytes.to_vec(),
        Err(NotText::Utf16) => return None,
    };
    let is_named_so = path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("cu") || end.eq_ignore_ascii_case("cuh"));
    (is_named_so || reads_as_cuda(&String::from_utf8_lossy(&text))).then_some(text)
}

pub fn is_cuda(path: &Path, bytes: &[u8]) -> bool {
    as_cuda(path, bytes).is_some()
}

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

    /// A module for a run. One that cannot be linked still runs, as far as its first such call.
    pub fn with_libdevice(&self, ir: String, llvm: Option<ReleaseId>) -> String {
        if Unlinked::new(&ir).is_none() {
            return ir;
        }
        let request = LibdeviceRequest { ir, llvm };
        let link = || -> Result<_> {
            self.install_llvm(llvm)?;
            install_with_bar(&self.store, Tool::Ptxas)?;
            self.lowerer.link_libdevice(&request)
        };
        link().map(|linked| linked.ir).unwrap_or_else(|failure| {
            eprintln!("warning: libdevice is not linked: {}", failure.message);
            request.ir
        })
    }

    /// Reads IR, bitcode or PTX, or compiles CUDA C++, whose errors fail the command.
    pub fn module(&self, path: &Path, reading: &Reading) -> Result<Module> {
        self.open(path, reading, OddBytes::Escape)?.compiled(path)
    }

    /// As [`Self::module`], for a command that reports the compiler's diagnostics itself. IR and
    /// PTX keep their byte-order mark, so that a fix leaves it.
    pub fn open(&self, path: &Path, reading: &Reading, odd: OddBytes) -> Result<Module> {
        self.module_of(path, input::read_bytes(path, IR_FILE_BYTES)?, reading, odd)
    }

    /// As [`Self::open`], for a file that has been read.
    pub fn module_of(
        &self,
        path: &Path,
        bytes: Vec<u8>,
        reading: &Reading,
        odd: OddBytes,
    ) -> Result<Module> {
        if is_bitcode(&bytes) {
            self.install_llvm(reading.llvm)?;
            let text = self.lowerer.disassemble(reading.llvm, bytes);
            return Ok(Module { text: text.map_err(|failure| failure.in_file(path))?, cuda: None });
        }
        if let Some(text) = as_cuda(path, &bytes) {
            return self.compile(path, &text, reading);
        }
        let mark = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        Ok(Module { text: format!("{mark}{}", input::text(path, &bytes, odd)?), cuda: None })
    }

    /// As a server does: with no file but the compiler's own headers.
    pub fn compile_alone(&self, request: &CompileRequest) -> Result<CompileResponse> {
        self.compiler_for(&Source::of_request(request))?.answer(request)
    }

    /// Nothing is downloaded for a source that would be refused.
    fn compiler_for(&self, source: &Source<'_>) -> Result<CudaCompiler> {
        source.checked_sm()?;
        install_with_bar(&self.store, Tool::Cuda)?;
        Ok(CudaCompiler::new(self.store.clone(), COMMAND_TIME))
    }

    fn compile(&self, path: &Path, text: &[u8], reading: &Reading) -> Result<Module> {
        let file = Some(path).filter(|&path| path != Path::new("-"));
        let source = Source {
            name: &file.map_or(STANDARD_INPUT.into(), Path::to_string_lossy),
            text,
            sm: reading.sm,
            defines: &reading.cuda.defines,
            floats: reading.floats,
            reach: Reach::Folders {
                own: file.and_then(Path::parent),
                includes: &reading.cuda.includes,
            },
        };
        let mut compiled = self.compiler_for(&source)?.compile(&source)?;
        let version = reading.ptx.and_then(PtxChoice::version);
        compiled.ptx = compiled.ptx.map(|ptx| retargeted(&ptx, None, version));
        Ok(Module { text: compiled.ptx.clone().unwrap_or_default(), cuda: Some(compiled) })
    }
}
