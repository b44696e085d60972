//! What the optimizer may do to a call, in words, and where that is more than the hardware allows.

use super::Question;
use crate::{
    asm::{InlineAsm, Style},
    call::Argument,
    overlays::overlays,
};
use ptx_explorer_measured::{Freedom, Slot};
use ptx_explorer_written::{self as written, Lack};
use serde::Serialize;

const ACTIONS: [(Freedom, &str); 8] = [
    (Freedom::Delete, "delete it when its result is unused"),
    (Freedom::Merge, "merge two equal calls"),
    (Freedom::Hoist, "hoist it out of a loop"),
    (Freedom::Load, "move loads of other memory across it"),
    (Freedom::Store, "move stores to other memory across it"),
    (Freedom::Duplicate, "duplicate it into branches"),
    (Freedom::Sink, "move it into the branch that uses its result"),
    (Freedom::Join, "join calls in two branches into one"),
];

/// Measured with `opt -O2`, on one intrinsic for all that have the same attributes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Contract {
    pub measured_on: String,
    pub terms: Vec<Term>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Term {
    pub freedom: Freedom,
    /// For a term on the memory of one operand.
    pub operand: Option<String>,
    /// To follow "LLVM may".
    pub action: String,
    /// For a bare call.
    pub may: bool,
    /// The attributes on the generated call take the freedom away.
    pub guarded: bool,
}

impl Term {
    /// Each goes between "LLVM" and an action.
    pub const VERDICTS: [&str; 3] =
        ["may", "may, but for the generated call's attributes,", "does not"];

    pub fn verdict(&self) -> &'static str {
        Self::VERDICTS[if self.may { usize::from(self.guarded) } else { 2 }]
    }
}

/// Written, not measured.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Overlay {
    pub lacks: Lack,
    pub reason: &'static str,
    pub remedy: &'static str,
    pub inline_asm: Option<String>,
}

impl Question<'_> {
    pub fn contract(&self) -> Option<Contract> {
        let signature = &self.intrinsic.signature;
        let measured = self.release.contract(signature)?;
        let guarded = measured.guarded.as_ref().filter(|_| !self.call().attributes.is_empty());
        let terms = ACTIONS.into_iter().map(|(freedom, action)| {
            let may = measured.may.contains(&freedom);
            let guarded = may && guarded.is_some_and(|left| !left.contains(&freedom));
            Term { freedom, operand: None, action: action.into(), may, guarded }
        });
        let mut terms: Vec<Term> = terms.collect();
        for (position, free) in signature.pointers().zip(&measured.pointers) {
            let name = &self.selection.docs[position].name;
            for (freedom, accesses) in
                [(Freedom::Load, "loads from"), (Freedom::Store, "stores to")]
            {
                let action = format!("move {accesses} `{name}` across it");
                let may = free.contains(&freedom);
                terms.push(Term {
                    freedom,
                    operand: Some(name.clone()),
                    action,
                    may,
                    guarded: false,
                });
            }
        }
        Some(Contract { measured_on: measured.example.clone(), terms })
    }

    /// The call as inline asm, with `value` for the IR of each operand. Where it does not lower on
    /// this target, that is the PTX of another.
    pub fn inline_asm(&self, style: &Style, value: impl Fn(usize) -> String) -> Option<InlineAsm> {
        let form = self.any_form(self.variant()?)?;
        let is_usable = |cell| {
            self.form_on(Some(cell)) == Some(form) && self.ptxas_on(cell).0 == super::Ptxas::Accepts
        };
        (self.release.assembler.is_none() || self.release.targets.cells().any(is_usable))
            .then_some(())?;
        let template =
            form.ptx.filled(|slot| matches!(slot, Slot::Hole { .. }).then(|| self.slot_text(slot)));
        let width = |position| self.intrinsic.lowering.register(form, position);
        InlineAsm::for_call(self.release, self.call(), &template, width, value, style)
    }

    /// With the operands as they were picked, for the question's own release.
    pub fn as_inline_asm(&self) -> Option<InlineAsm> {
        self.as_inline_asm_in(&Style::new(self.release.major()))
    }

    pub fn as_inline_asm_in(&self, style: &Style) -> Option<InlineAsm> {
        self.inline_asm(style, |at| match &self.call().operands[at].1 {
            Argument::Constant(value) => value.to_string(),
            _ => format!("%{}", self.selection.docs[at].name),
        })
    }

    pub fn overlays(&self) -> Vec<Overlay> {
        let overlay = |written::Overlay { lacks, reason, .. }: &'static written::Overlay| {
            let (remedy, inline_asm) = match lacks {
                Lack::Convergent => (
                    "The generated call carries `convergent nomerge`. Mark the functions that lead \
                     to it `convergent` too.",
                    None,
                ),
                Lack::Memory => (
                    "No attribute on a call can widen its memory effects. Inline asm with a memory \
                     clobber does.",
                    self.as_inline_asm().map(|asm| asm.lines().join("\n")),
                ),
            };
            Overlay { lacks: *lacks, reason, remedy, inline_asm }
        };
        overlays(self.release, &self.intrinsic.signature).map(overlay).collect()
    }
}
