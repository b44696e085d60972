//! What a user should know of a construct: that it becomes a loop, or that a part of it is ignored.

use super::{Pick, Question, operand_docs};
use crate::target::Target;
use ptx_explorer_measured::{Intrinsic, Release, Template};
use ptx_explorer_ptx::Opcode;

/// The value of a choice that leaves a kernel property out.
pub const ABSENT: &str = "absent";

/// The position of its choice of whether subnormals are flushed. They are not by default.
pub fn denormals_operand(construct: &Intrinsic) -> Option<usize> {
    operand_docs(&construct.signature).iter().position(|doc| doc.name == "denormals")
}

pub fn is_compare_and_swap_loop(ptx: &Template) -> bool {
    ptx.instruction_names().any(|name| name.opcode == Opcode::Bra)
        && ptx.instruction_names().any(|name| name.has("cas"))
}

impl<'r> Question<'r> {
    /// Of a kernel's property, with its spelling and how the module is built.
    pub fn of_property(
        release: &'r Release,
        target: Target,
        property: &str,
        choices: [&str; 2],
    ) -> Option<Self> {
        let construct = release.intrinsic(&format!("kernel.{property}"))?;
        let args = construct.lowering.choices.iter().zip(choices);
        let pick = Pick {
            args: args.map(|(one, value)| (one.operand.to_string(), value.into())).collect(),
            ..Pick::default()
        };
        Self::new(release, construct, target, &pick).ok()
    }

    /// The PTX on this target with another value for the choice at `index`.
    fn ptx_with(&self, index: usize, value: i64) -> Option<&Template> {
        Some(&self.form_here(self.with_value(index, value)?)?.ptx)
    }

    /// Where a choice, such as an ordering, makes no difference from its first value.
    fn idle_choice(&self, index: usize) -> Option<String> {
        let operand = self.intrinsic.lowering.choices[index].operand;
        let (doc, chosen) = (&self.selection.docs[operand], self.selection.immediate(operand));
        let name = |value: i64| Some(&doc.choices.get(usize::try_from(value).ok()?)?.1);
        let (choice, plain) = (format!("{}={}", doc.name, name(chosen)?), name(0)?);
        (chosen != 0 && self.ptx_with(index, 0)? == self.ptx_with(index, chosen)?).then(|| {
            format!("`{choice}` changes nothing here: the PTX is the same as with `{plain}`.")
        })
    }

    pub fn is_idle(&self, choice: usize) -> bool {
        choice < self.intrinsic.lowering.choices.len() && self.idle_choice(choice).is_some()
    }

    /// Where a kernel property, whose first choice is its spelling, leaves no trace in the PTX.
    fn ignored_spelling(&self) -> Option<String> {
        let operand = self.intrinsic.lowering.choices.first()?.operand;
        let (spellings, chosen) =
            (&self.selection.docs[operand].choices, self.selection.immediate(operand));
        let &(absent, _) = spellings.iter().find(|(_, name)| name == ABSENT)?;
        let without = self.ptx_with(0, absent)?;
        (chosen != absent && self.ptx_with(0, chosen)? == without).then_some(())?;
        let has_effect = |value| self.ptx_with(0, value).is_some_and(|ptx| ptx != without);
        let way = match spellings.iter().find(|&&(value, _)| has_effect(value)) {
            Some((_, name)) => format!("Write it as `{name}`."),
            None => "No spelling works here.".into(),
        };
        let llvm = self.target.llvm;
        Some(format!("LLVM {llvm} ignores this in silence: the PTX is the same without it. {way}"))
    }

    pub fn is_ignored(&self) -> bool {
        self.call().is_kernel_property() && self.ignored_spelling().is_some()
    }

    pub(super) fn construct_notes(&self) -> Vec<String> {
        if self.call().is_kernel_property() {
            return self.ignored_spelling().into_iter().collect();
        }
        let form = self.form_on(self.target.cell()).filter(|_| self.intrinsic.is_construct());
        let Some(form) = form else { return Vec::new() };
        let looped = is_compare_and_swap_loop(&form.ptx)
            .then(|| "It becomes a compare-and-swap loop, not one instruction.".to_owned());
        let choices = 0..self.intrinsic.lowering.choices.len();
        looped.into_iter().chain(choices.filter_map(|index| self.idle_choice(index))).collect()
    }

    /// The lines of IR that a user writes: the call, or the heart of a construct's module.
    pub fn essence(&self) -> Vec<String> {
        let (call, name_of) = (self.call(), |at: usize| self.selection.docs[at].name.clone());
        if !self.intrinsic.is_construct() {
            return vec![call.instruction(name_of).to_string()];
        }
        let module = call.module(name_of);
        let is_essential = |line: &&str| match call.is_kernel_property() {
            true => line.starts_with(['d', '!']),
            false if line.starts_with("define") => {
                line.contains('"') || line.contains("denormal_fpenv")
            }
            false => line.starts_with("  ") && !line.starts_with("  ret"),
        };
        let lines = module.lines().filter(is_essential);
        lines
            .map(|line| line.trim().trim_start_matches("%result = ").trim_end_matches(" {").into())
            .collect()
    }
}
