//! What the panes and the list of problems show of CUDA C++.

use crate::compiler::Compiler;
use leptos::prelude::*;
use ptx_explorer_kit::state::Page;
use ptx_explorer_lowering::Inspection;
use ptx_explorer_present::workbench::cuda::{Inlining, inspection};
use ptx_explorer_protocol::link::Compilation;
use std::sync::Arc;

/// A source with all that became of it.
#[derive(PartialEq)]
pub struct Built {
    pub compilation: Arc<Compilation>,
    /// What ptxas made of its PTX, on the lines of that.
    pub assembled: Option<Inspection>,
    /// Both as one, on the lines of the source.
    pub shown: Inspection,
    pub inlining: Inlining,
}

/// It stays as it was while `is_waiting`, so that the panes change together and do not jump.
pub fn built(
    page: Page,
    compiler: Compiler,
    is_waiting: impl Fn() -> bool + Send + Sync + 'static,
    assembled: impl Fn(&Compilation) -> Option<Inspection> + Send + Sync + 'static,
) -> Memo<Option<Arc<Built>>> {
    Memo::new(move |old: Option<&Option<Arc<Built>>>| {
        let (current, is_waiting) = (compiler.current.get(), is_waiting());
        let has_panes = |old: &Arc<Built>| old.shown.ptx.is_some() || current.is_none();
        old.cloned().flatten().filter(|old| is_waiting && has_panes(old)).or_else(|| {
            let compilation = current?;
            let assembled = assembled(&compilation);
            let shown =
                inspection(&compilation, assembled.as_ref(), page.target.get_untracked().llvm);
            let inlining = Inlining::new(&compilation);
            Some(Arc::new(Built { compilation, assembled, shown, inlining }))
        })
    })
}
