//! What one release was measured to make of a module's attributes and types, on one target.

use llvm_ir_parser::{
    Layout,
    tree::{Function, Module},
};
use ptx_explorer_catalog::{answer::Question, target::Target};
use ptx_explorer_measured::{FeatureName, Release};

#[derive(Clone, Copy)]
pub struct Backend<'r> {
    pub release: &'r Release,
    pub target: Target,
}

/// What becomes of a kernel's property in one spelling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Heeded,
    Ignored,
    /// By LLVM or by ptxas.
    Refused,
}

impl Backend<'_> {
    /// Whether a feature's word changes the PTX. `None` where that was not measured.
    pub fn heeds(&self, feature: FeatureName<'_>) -> Option<bool> {
        self.release.feature(feature).filter(|it| !it.unread).map(|it| !it.ignored)
    }

    /// Whether the function's instructions flush subnormal floats.
    pub fn flushes<'a>(&self, module: &Module<'a>, function: &Function<'a>) -> bool {
        let measured =
            ptx_explorer_check::flush_probe(module, function).and_then(|it| self.heeds(it));
        measured.unwrap_or_else(|| ptx_explorer_check::asks_to_flush(module, function))
    }

    pub fn layout<'m, 'a>(&self, module: &'m Module<'a>) -> Layout<'m, 'a> {
        let mut widest = 16u64;
        while self.heeds(FeatureName::AlignedAbove(&(8 * widest).to_string())) == Some(true) {
            widest *= 2;
        }
        let layout = Layout::of(module).with_widest_alignment(widest);
        // From 21 on the back end has 32-bit pointers into tensor memory, whatever the module says.
        if self.release.major() >= 21 { layout.with_short_pointers(6) } else { layout }
    }

    /// One that was not measured is taken at its word.
    pub(super) fn effect_of(&self, property: &str, spelling: &str) -> Effect {
        let question =
            Question::of_property(self.release, self.target, property, [spelling, "text"]);
        match question.zip(self.target.cell()) {
            Some((question, cell)) if !question.works_on(cell) => Effect::Refused,
            Some((question, _)) if question.is_ignored() => Effect::Ignored,
            _ => Effect::Heeded,
        }
    }
}
