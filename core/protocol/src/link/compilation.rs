//! What the compiler made of a source, and how a link carries that to a reader with no compiler.

use super::{Link, key::Field};
use crate::compile::CompileResponse;
use crc::{CRC_32_ISO_HDLC, Crc};
use ptx_explorer_ptx::Sm;
use ptx_explorer_source::{Diagnostic, without_mark};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Compilation {
    /// CUDA C++.
    pub source: String,
    /// As it was asked for.
    pub sm: Sm,
    /// With line information. `None` where the compiler refused the source.
    pub ptx: Option<String>,
    /// On the source's lines.
    pub diagnostics: Vec<Diagnostic>,
    /// Its name and exact version.
    pub compiler: String,
    pub origin: Origin,
}

/// Whose word it is that the PTX comes from the source.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Server,
    /// Anyone can write a link.
    Link,
    /// It was compiled ahead of time, and came with the page.
    Lesson,
}

/// The result in `rec.compile`. It names its source, so it can outlast an edit of the launch, and
/// go from one view to another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompilationRecord {
    source_sum: String,
    pub sm: Sm,
    pub ptx: Option<String>,
    diagnostics: Vec<Diagnostic>,
    pub compiler: String,
}

/// Of the text as an editor holds it.
fn source_sum(source: &str) -> String {
    static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let text = without_mark(source).replace("\r\n", "\n").replace('\r', "\n");
    format!("{:08x}", CRC.checksum(text.as_bytes()))
}

/// The name of the first kernel in CUDA C++, for a title. It goes by the look of the text.
pub fn cuda_kernel(source: &str) -> Option<&str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let code = source.lines().map(|line| line.split("//").next().unwrap_or_default());
    let mut heads = code.skip_while(|line| !line.contains("__global__")).flat_map(|line| {
        line.match_indices('(')
            .filter_map(move |(at, _)| line[..at].trim_end().rsplit(|c| !is_in_name(c)).next())
    });
    heads.find(|name| !name.is_empty() && !name.starts_with("__"))
}

impl Compilation {
    /// The answer of `/api/compile` for this source and sm.
    pub fn of_answer(source: String, sm: Sm, answer: CompileResponse) -> Self {
        let CompileResponse { ptx, diagnostics, compiler, .. } = answer;
        Self { source, sm, ptx, diagnostics, compiler, origin: Origin::Server }
    }
}

impl CompilationRecord {
    pub fn is_of_source(&self, source: &str) -> bool {
        self.source_sum == source_sum(source)
    }

    /// `None` for any other source or sm than it was compiled from.
    pub fn of(&self, source: &str, sm: Sm) -> Option<Compilation> {
        (self.sm == sm && self.is_of_source(source)).then(|| {
            let Self { ptx, diagnostics, compiler, .. } = self.clone();
            let (source, origin) = (source.into(), Origin::Link);
            Compilation { source, sm, ptx, diagnostics, compiler, origin }
        })
    }
}

impl Link {
    pub fn record_compilation(&mut self, compilation: &Compilation) {
        let Compilation { source, sm, ptx, diagnostics, compiler, .. } = compilation.clone();
        let source_sum = source_sum(&source);
        let record = CompilationRecord { source_sum, sm, ptx, diagnostics, compiler };
        self.record(Field::RecordedCompilation, record);
    }

    /// What it has recorded for this source, on its own sm.
    pub fn compilation(&self, source: &str) -> Option<Compilation> {
        self.recorded::<CompilationRecord>(Field::RecordedCompilation)?.result.of(source, self.sm?)
    }
}
