//! What a user should know of a call besides its verdicts.

use super::Question;
use llvm_ir_parser::Type;
use ptx_explorer_measured::{Intrinsic, Release, Slot};

/// From LLVM 20 on, the pass that resolves texture and surface handles knows no constant.
pub fn crashes_on_constant_handle(release: &Release, intrinsic: &Intrinsic) -> bool {
    let stem = intrinsic.name().split('.').next().unwrap_or_default();
    ["tex", "tld4", "txq", "suld", "sust", "suq"].contains(&stem) && release.major() >= 20
}

impl Question<'_> {
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> =
            self.target.written.and(self.target.caveat(self.release)).into_iter().collect();
        if let Some(form) = self.form_on(self.target.cell()) {
            let result = form
                .result_is
                .as_ref()
                .map(|is| Slot::parse(is).map_or(is.clone(), |slot| self.slot_text(slot)));
            match result {
                Some(result) => {
                    notes.push(format!("No instruction computes the result: it is {result}."))
                }
                None if form.ptx.0.is_empty() => {
                    notes.push("The call becomes no instruction.".into())
                }
                None => {}
            }
        }
        if !self.is_exact() {
            notes.push(
                "The PTX and the verdicts are for operands in registers. LLVM may print a constant \
                 in place, move it to a register first, or make other code."
                    .into(),
            );
        }
        notes.extend(self.construct_notes());
        notes.extend(self.default_notes());
        notes.extend(self.constant_only_notes());
        notes.extend(self.sampler_note());
        notes.extend(self.constant_handle_warning());
        notes
    }

    fn constant_handle_warning(&self) -> Option<String> {
        let is_handle = |&at: &usize| self.call().operands[at].0 == Type::Int(64) && at < 2;
        let position = self.constant_operands().find(is_handle)?;
        crashes_on_constant_handle(self.release, self.intrinsic).then(|| {
            let name = &self.selection.docs[position].name;
            format!(
                "LLVM {} can crash on a constant handle: pass `{name}` in a register.",
                self.target.llvm
            )
        })
    }

    fn default_notes(&self) -> impl Iterator<Item = String> {
        self.intrinsic.signature.immediates.iter().filter_map(|(&position, immediate)| {
            let (name, value) = (&self.selection.docs[position].name, immediate.default?);
            Some(format!("IR text may leave `{name}` out: auto-upgrade then makes it {value}."))
        })
    }

    fn constant_only_notes(&self) -> impl Iterator<Item = String> {
        let declared = &self.intrinsic.signature.immediates;
        let docs = self.selection.docs.iter().enumerate();
        let undeclared =
            docs.filter(|(at, _)| self.intrinsic.is_immediate(*at) && !declared.contains_key(at));
        undeclared.map(|(_, doc)| {
            format!(
                "`{}` is not `immarg`, but LLVM lowers this call only when it is a constant.",
                doc.name
            )
        })
    }

    /// Explains what would otherwise look like dozens of faults of ptxas.
    fn sampler_note(&self) -> Option<String> {
        let takes_sampler =
            self.selection.docs.len() > 1 && self.selection.docs[1].name == "sampler";
        takes_sampler.then(|| {
            "A separate sampler needs `texmode_independent`, which LLVM writes only for the triple \
             `nvptx64-nvidia-nvcl`. Without it ptxas expects no sampler, and rejects, crashes on or \
             misreads this instruction. For CUDA, use the `unified` intrinsics."
                .into()
        })
    }
}
