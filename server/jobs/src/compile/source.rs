//! What the compiler is asked.

use crate::{
    failure::{Failure, Kind, Result},
    limits::{CUDA_SOURCE_BYTES, DEFINITION_BYTES},
};
use ptx_explorer_catalog::target::DEFAULT_SM;
use ptx_explorer_install::Tool;
use ptx_explorer_protocol::compile::{CompileRequest, SOURCE_NAME};
use ptx_explorer_ptx::Sm;
use ptx_explorer_source::without_mark;
use ptx_explorer_toolchain::nvcc::{self, Floats};
use std::path::{Path, PathBuf};

pub struct Source<'a> {
    /// What the PTX and the diagnostics call it.
    pub name: &'a str,
    /// With no byte-order mark. A comment or a string need not be UTF-8.
    pub text: &'a [u8],
    pub sm: Option<Sm>,
    /// Each as after `-D`.
    pub defines: &'a [String],
    pub floats: Floats,
    pub reach: Reach<'a>,
}

/// What an `#include` can read, beside the compiler's own headers.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// The text came through a route.
    Nothing,
    /// What is under these, which are as the user wrote them.
    Folders { own: Option<&'a Path>, includes: &'a [PathBuf] },
}

fn is_definition(text: &str) -> bool {
    let name = text.split(['=', '(']).next().unwrap_or_default();
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !text.contains(['\0', '\n', '\r'])
}

impl<'a> Source<'a> {
    pub fn of_request(request: &'a CompileRequest) -> Self {
        Self {
            name: SOURCE_NAME,
            text: without_mark(&request.source).as_bytes(),
            sm: request.sm,
            defines: &request.defines,
            floats: Floats::default(),
            reach: Reach::Nothing,
        }
    }

    /// The sm to compile for. It refuses all that can be refused without the compiler.
    pub fn checked_sm(&self) -> Result<Sm> {
        let too_large = |message| Err(Failure::new(Kind::TooLarge, message));
        if self.text.len() > CUDA_SOURCE_BYTES {
            return too_large(format!("CUDA C++ is at most {} MiB", CUDA_SOURCE_BYTES >> 20));
        }
        if self.defines.iter().map(String::len).sum::<usize>() > DEFINITION_BYTES {
            return too_large(format!(
                "the definitions are at most {} KiB",
                DEFINITION_BYTES >> 10
            ));
        }
        if let Some(wrong) = self.defines.iter().find(|text| !is_definition(text)) {
            let message =
                format!("{wrong:?} defines no macro: write NAME or NAME=VALUE, on one line");
            return Err(Failure::usage(message));
        }
        let sm = self.sm.unwrap_or(DEFAULT_SM).renamed();
        if nvcc::targets().any(|known| known == sm) {
            return Ok(sm);
        }
        let known: Vec<_> = nvcc::targets().map(|known| known.to_string()).collect();
        let (title, known) = (Tool::Cuda.title(), known.join(", "));
        Err(Failure::usage(format!("{title} does not compile for {sm}; it has {known}")))
    }

    pub(super) fn flags(&self) -> String {
        let Floats { fast_math, ftz, fma } = self.floats;
        let floats =
            [(fast_math, " --fast-math"), (ftz, " --ftz"), (fma == Some(false), " --fma off")];
        let floats =
            floats.into_iter().filter(|&(is_on, _)| is_on).map(|(_, flag)| flag.to_owned());
        self.defines.iter().map(|text| format!(" -D {text}")).chain(floats).collect()
    }

    /// Without its folder, as `__FILE__` gives it.
    pub(super) fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or(self.name)
    }

    /// Fit to be part of a symbol.
    pub(super) fn plain_name(&self) -> String {
        self.file_name().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    }

    /// The text, behind a line that names it.
    pub(super) fn with_name(&self) -> Vec<u8> {
        let name = self.file_name().replace('\\', "\\\\").replace('"', "\\\"");
        let name = name.replace('\n', "\\n").replace('\r', "\\r");
        [format!("#line 1 \"{name}\"\n").as_bytes(), self.text].concat()
    }
}
