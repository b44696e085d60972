//! Compiles CUDA C++ to PTX, and says what is wrong with it at its author's lines.

mod asm_lines;
mod columns;
mod compiled;
mod files;
mod folders;
mod messages;
mod ptx;
mod source;
#[cfg(test)]
mod tests;

pub use compiled::Compiled;
pub use ptx_explorer_toolchain::nvcc::Floats;
pub use source::{Reach, Source};

use crate::{
    failure::{Failure, Kind, Result},
    limits::PREPROCESSED_BYTES,
};
use files::Files;
use folders::Folders;
use messages::Message;
use ptx_explorer_install::{Store, Tool};
use ptx_explorer_protocol::compile::{CompileRequest, CompileResponse, TOOLCHAIN_PREFIX};
use ptx_explorer_ptx::{Header, Sm};
use ptx_explorer_source::{Code, Severity};
use ptx_explorer_toolchain::{
    confines_files,
    nvcc::{Ending, Nvcc, Step, Unit},
};
use std::time::Duration;

pub struct CudaCompiler {
    store: Store,
    /// Of the processor, for each of its two steps.
    time: Duration,
}

impl CudaCompiler {
    pub fn new(store: Store, time: Duration) -> Self {
        Self { store, time }
    }

    fn nvcc(&self, reach: Reach<'_>) -> Result<Nvcc> {
        let missing = || {
            let title = Tool::Cuda.title();
            let way = "`ptx-explorer toolchain install cuda` gets it";
            Failure::new(Kind::NotInstalled, format!("{title} is not installed; {way}"))
        };
        let prefix = self.store.prefix(Tool::Cuda).ok_or_else(missing)?;
        let nvcc = Nvcc::new(&prefix, Tool::Cuda.version(), self.time)?;
        Ok(nvcc.hiding_machine(matches!(reach, Reach::Nothing)))
    }

    /// For a text from anyone.
    pub fn answer(&self, request: &CompileRequest) -> Result<CompileResponse> {
        if !confines_files() {
            let message = "this machine compiles no CUDA C++ for others: its kernel lacks Landlock, \
                           so an `#include` could read its files";
            return Err(Failure::new(Kind::Forbidden, message));
        }
        let Compiled { ptx, diagnostics, sm, .. } = self.compile(&Source::of_request(request))?;
        Ok(CompileResponse {
            ptx_version: ptx.as_deref().and_then(|ptx| Header::parse(ptx).version),
            ptx,
            diagnostics: diagnostics
                .into_iter()
                .map(|one| one.with_detail(Default::default()))
                .collect(),
            compiler: Tool::Cuda.title(),
            sm,
        })
    }

    /// A source that the compiler refuses is no failure: it has diagnostics, and no PTX.
    pub fn compile(&self, source: &Source<'_>) -> Result<Compiled> {
        let (sm, nvcc) = (source.checked_sm()?, self.nvcc(source.reach)?);
        let folders = Folders::new(source, nvcc.prefix(), &nvcc.header_folders())?;
        let mut step = nvcc.preprocess(&Unit {
            text: &source.with_name(),
            sm,
            defines: source.defines,
            folder: folders.own.as_deref(),
            includes: &folders.includes(),
            toolchain_name: TOOLCHAIN_PREFIX,
        })?;
        if step.output.len() > PREPROCESSED_BYTES {
            (step.output, step.ending) = (Vec::new(), Ending::TooMuchOutput);
        }
        let (files, text) = Files::read(source, &folders, &step.output);
        // Landlock has seen to this where there is any.
        if let Some(at) = files.stray.filter(|_| !confines_files()) {
            let refusal = Message { frames: vec![at], ..messages::out_of_reach("this header") };
            return Ok(Compiled::new(None, vec![refusal], (source, sm), files));
        }
        let mut said = messages::of_preprocessor(&step.log, &files, &folders);
        let ptx = match self.verdict(&step, &mut said) {
            true => self.ptx(&nvcc, source, sm, (&files, &text), &mut said)?,
            false => None,
        };
        let mut compiled = Compiled::new(ptx, said, (source, sm), files);
        let missing = ptx::calls_for_newer_targets(compiled.ptx.as_deref().unwrap_or_default(), sm);
        if !missing.is_empty() {
            compiled.diagnostics.extend(compiled.at_source(missing));
            compiled.ptx = None;
        }
        Ok(compiled)
    }

    fn ptx(
        &self,
        nvcc: &Nvcc,
        source: &Source<'_>,
        sm: Sm,
        (files, text): (&Files, &[u8]),
        said: &mut Vec<Message>,
    ) -> Result<Option<String>> {
        let step = nvcc.compile(text, &source.plain_name(), sm, source.floats)?;
        said.extend(messages::of_compiler(&step.log, files));
        if !self.verdict(&step, said) {
            return Ok(None);
        }
        let ptx = ptx::for_author(&String::from_utf8_lossy(&step.output), files);
        if !ptx::has_kernel(&ptx) {
            said.push(messages::no_kernel());
        }
        Ok(Some(ptx))
    }

    /// Whether the step did its work. If not, `said` has an error afterwards.
    fn verdict(&self, step: &Step, said: &mut Vec<Message>) -> bool {
        let has_error = said.iter().any(|one| one.severity == Severity::Error);
        let error = |text: String| Message::new(Severity::Error, text);
        said.push(match step.ending {
            Ending::Done => return !has_error,
            Ending::Refused if has_error => return false,
            Ending::Refused => error("the compiler fails, and gives no reason".into()),
            Ending::Crashed => error("the compiler crashes, or has run out of memory".into()),
            Ending::OutOfTime => {
                let text = format!("the compiler was stopped after {} s", self.time.as_secs());
                Message { code: Code::TimeOut, ..error(text) }
            }
            Ending::TooMuchOutput => {
                let text =
                    format!("the source grows to more than {} MiB", PREPROCESSED_BYTES >> 20);
                Message { code: Code::Limit, ..error(text) }
            }
        });
        false
    }
}
