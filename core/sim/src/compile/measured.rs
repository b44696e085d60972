//! Finds the PTX that the chosen LLVM was measured to make of something, and emits it.

use super::body::Body;
use crate::{
    program::Reg,
    ptx,
    stop::{Result, Stop},
};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::target::Target;
use ptx_explorer_measured::{Form, Intrinsic, Slot};
use std::collections::HashMap;

fn target_name(target: Target) -> String {
    let version = target.written.map_or("this PTX version".into(), |it| format!("PTX {it}"));
    format!("{} with {version}", target.sm)
}

pub fn not_lowered(target: Target, what: &str) -> Stop {
    let (llvm, target) = (target.llvm, target_name(target));
    Stop::not_lowered(format!("LLVM {llvm} does not lower {what} for {target}"))
        .help("choose a release and a target that have it")
}

pub fn not_assembled(target: Target, what: &str) -> Stop {
    Stop::not_lowered(format!("ptxas does not take {what} for {}", target_name(target)))
        .help("choose a target that has it: `check` names the nearest")
}

/// `None` for a variant that was not surveyed. `what` names it in a refusal.
pub fn form<'i>(
    target: Target,
    Intrinsic { lowering, assembly, .. }: &'i Intrinsic,
    (values, types): (&[i64], &[Type]),
    what: impl Fn() -> String,
) -> Option<Result<&'i Form>> {
    let types: Vec<_> = types.iter().map(Type::mangled).collect();
    let (index, variant) = lowering.variants.iter().enumerate().find(|(_, variant)| {
        !variant.key.short && variant.key.values == values && variant.key.types == types
    })?;
    let Some((cell, form)) =
        target.cell().and_then(|cell| Some((cell, lowering.form(variant, cell)?)))
    else {
        return Some(Err(not_lowered(target, &what())));
    };
    let mut rejections = assembly.of_variant(index).into_iter().flat_map(|it| &it.rejects);
    Some(match rejections.any(|rejection| rejection.on.contains(cell)) {
        true => {
            Err(not_assembled(target, &format!("what LLVM {} makes of {}", target.llvm, what())))
        }
        false => Ok(form),
    })
}

impl<'b> Body<'b, '_> {
    /// The same for a construct, with the name of a value for each of its choices. Names past its
    /// last choice are left out.
    pub fn construct(
        &self,
        name: &str,
        types: &[Type],
        choices: &[&str],
    ) -> Option<Result<&'b Form>> {
        let construct = self.job.release.intrinsic(name)?;
        let immediates = construct.signature.immediates.values();
        let values = immediates.zip(choices).map(|(immediate, chosen)| {
            Some(immediate.value_names.iter().find(|(_, name)| name == chosen)?.0)
        });
        let what = || {
            let on = types.first().map(|ty| format!(" on `{ty}`")).unwrap_or_default();
            format!("this `{}`{on}", name.trim_start_matches("ir."))
        };
        form(self.job.target, construct, (&values.collect::<Option<Vec<_>>>()?, types), what)
    }

    /// `operands` and `results` are the form's PTX registers.
    pub fn emit(&mut self, form: &Form, operands: &[Vec<Reg>], results: &[Reg]) -> Option<()> {
        let mut bound = HashMap::new();
        for (position, words) in operands.iter().enumerate() {
            for (part, &word) in words.iter().enumerate() {
                bound.insert(Slot::Operand { position, part: Some(part) }.to_string(), word);
                for whole in [Slot::Operand { position, part: None }, Slot::Hole { position }] {
                    bound.entry(whole.to_string()).or_insert(word);
                }
            }
        }
        for (part, &word) in results.iter().enumerate() {
            bound.insert(Slot::Result { part: Some(part) }.to_string(), word);
            bound.entry(Slot::Result { part: None }.to_string()).or_insert(word);
        }
        for slot in form.ptx.slots().filter(|slot| matches!(slot, Slot::Temporary(_))) {
            bound.entry(slot.to_string()).or_insert_with(|| self.code.register());
        }
        match &form.result_is {
            Some(operand) => self.code.copy(results, &[*bound.get(operand)?]),
            None if form.ptx.0.is_empty() && !results.is_empty() => return None,
            None => {}
        }
        let statements: Vec<_> = form.ptx.0.iter().map(|line| line.parse()).collect();
        let bound = bound.into_iter().map(|(name, word)| (name, vec![word])).collect();
        ptx::assemble(self.code, &statements, bound, &self.symbols.addresses);
        Some(())
    }
}
