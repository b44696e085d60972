//! What reports call variables and places in shared memory.

use crate::{
    program::{Program, Variable},
    words::grouped,
};
use ptx_explorer_catalog::names::demangled;

/// What Triton, CUTLASS's DSL, Mojo and Numba call the one allocation that holds all their buffers.
const MADE_UP: [&str; 4] = ["global_smem", "__dynamic_shmem", "extern_ptr_syml", "_cudapy_smem"];

/// A variable of C++ or Rust goes by the name in its source. `None` if the symbol is not mangled.
pub fn source_name(symbol: &str) -> Option<String> {
    // nvcc numbers the pieces into which it splits a variable.
    let whole = symbol.split("_$_").next()?;
    let name = Some(demangled(whole)).filter(|name| name != whole)?;
    name.rsplit("::").next().map(String::from)
}

impl Variable {
    /// Its name would tell the author nothing.
    fn is_nameless(&self) -> bool {
        let name = self.name.trim_start_matches('@');
        self.is_dynamic && MADE_UP.iter().any(|start| name.starts_with(start))
    }

    /// With its backticks.
    pub fn title(&self) -> String {
        if self.is_nameless() { "dynamic shared memory".into() } else { format!("`{}`", self.name) }
    }

    /// The element at a byte of it, if it is an array of words.
    fn index(&self, at: usize) -> Option<usize> {
        (self.of_words && self.size >= 16 && at.is_multiple_of(8)).then_some(at / 8)
    }
}

impl Program {
    /// For a table: `@tile`, `@tile+64` or `@full[1]`.
    pub fn shared_name(&self, offset: usize) -> String {
        let Some(variable) = self.variable_before(offset) else {
            return format!("shared address {offset}");
        };
        let name = if variable.is_nameless() { "shared" } else { &variable.name };
        match (variable.index(offset - variable.start), offset - variable.start) {
            (Some(index), _) => format!("{name}[{index}]"),
            (None, 0) if !variable.is_nameless() => name.into(),
            (None, at) => format!("{name}+{at}"),
        }
    }

    /// Such as "byte 64 of `tile`", where [`Self::shared_name`] would not do: to a reader of C++,
    /// `tile+64` counts elements.
    pub fn shared_byte(&self, offset: usize) -> Option<String> {
        let variable = self.variable_before(offset)?;
        let at = offset - variable.start;
        let would_mislead = !self.source.is_empty() && at > 0 && variable.index(at).is_none();
        (variable.is_nameless() || would_mislead)
            .then(|| format!("byte {} of {}", grouped(at as u64), variable.title()))
    }

    /// For a sentence, with its backticks.
    pub fn shared_title(&self, offset: usize) -> String {
        self.shared_byte(offset).unwrap_or_else(|| format!("`{}`", self.shared_name(offset)))
    }
}
