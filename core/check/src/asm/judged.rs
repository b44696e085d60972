//! What the calls of inline asm in one module share.

use super::{exposure::Exposure, names::Shared};
use llvm_ir_parser::tree::Module;
use ptx_explorer_measured::Cells;
use std::{cell::OnceCell, collections::HashSet};

#[derive(Default)]
pub struct Judged {
    /// The sets of targets that the module is already known to need.
    pub(super) required: HashSet<&'static Cells>,
    /// How many instructions ptxas refuses.
    pub(super) faults: usize,
    /// Whether any asm in the module declares a register, which another may then use.
    pub(super) declares_registers: OnceCell<bool>,
    /// The labels and registers that asm has defined in the present function, outside any braces.
    pub(super) defined: HashSet<String>,
    /// Whether some asm of the present function leaves a brace open.
    pub(super) opens_braces: Option<bool>,
    /// That of the present function.
    pub(super) exposure: OnceCell<Exposure>,
    shared: OnceCell<Shared>,
}

impl Judged {
    pub fn enter_function(&mut self) {
        self.defined.clear();
        self.opens_braces = None;
        self.exposure.take();
    }

    pub(super) fn shared(&self, module: &Module<'_>) -> &Shared {
        self.shared.get_or_init(|| Shared::of(module))
    }
}
