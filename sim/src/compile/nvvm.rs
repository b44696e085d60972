//! An NVVM intrinsic is run as the PTX that the chosen LLVM was measured to make of it, and an old
//! name as the IR that this LLVM upgrades it to.

use super::{
    body::{Body, Work},
    values,
};
use crate::{
    program::{Reg, Space},
    ptx,
    stop::{Result, Stop},
};
use llvm_ir_parser::{Type, tree::Definition};
use ptx_explorer_core::call::Call;
use ptx_explorer_registry::{Form, Intrinsic, PREFIX, Reading, Signature, Slot, Snippet};
use std::collections::HashMap;

/// The name, and then the name without each of what may be overload suffixes.
fn stems(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| {
        let (stem, suffix) = name.rsplit_once('.')?;
        (suffix.starts_with('p') || Type::from_mangled(suffix).is_some()).then_some(stem)
    })
}

/// A call's overloads, if its types are the intrinsic's.
fn overloads(signature: &Signature, operands: &[Type], result: &Type) -> Option<Vec<Type>> {
    let results = match result {
        Type::Struct(fields) => &fields[..],
        one => std::slice::from_ref(one),
    };
    let given =
        || signature.operands.iter().zip(operands).chain(signature.results.iter().zip(results));
    let of_slot = |slot| Some(given().find(|(ty, _)| Signature::slot(ty) == Some(slot))?.1.clone());
    let call =
        Call::new(signature, (0..signature.overloads.len()).map(of_slot).collect::<Option<_>>()?)
            .ok()?;
    (call.result == *result && call.operands.iter().map(|(ty, _)| ty).eq(operands))
        .then_some(call.overloads)
}

impl<'a> Body<'_, 'a> {
    /// `name` is without `llvm.nvvm.`.
    pub fn nvvm(&mut self, work: &Work<'_, 'a>, name: &str) -> Result {
        let (release, result) = (self.job.release, self.module.resolve(work.ty));
        if name == "reflect" || name.starts_with("reflect.p") {
            return self.external(work, "__nvvm_reflect");
        }
        // These take any type, and the survey has tried only some.
        if let (true, [pointer, alignment]) = (
            name.starts_with("ldg.global.") || name.starts_with("ldu.global."),
            &work.it.operands[..],
        ) {
            let claimed =
                alignment.integer().map_or(1, |bytes| 1 << (bytes as u32 | 16).trailing_zeros());
            let pointer = self.one(pointer)?;
            return self.transfer(
                true,
                (pointer, Space::Global),
                (work.to, work.ty),
                claimed,
                None,
            );
        }
        let types: Vec<_> = work.it.operands.iter().map(|operand| operand.ty.ty.clone()).collect();
        for stem in stems(name) {
            if let Some(intrinsic) = release.intrinsic(stem)
                && let Some(overloads) = overloads(&intrinsic.signature, &types, result)
            {
                let form = self.form(work, intrinsic, &overloads)?;
                return self.template(work, form);
            }
            let is = |text: &String, ty: &Type| text.parse().as_ref() == Ok(ty);
            let mut upgrades = release.upgrades.iter().filter(|upgrade| {
                let Snippet { operands, result: returned, .. } = &upgrade.call;
                upgrade.name == stem
                    && operands.len() == types.len()
                    && is(returned, result)
                    && operands.iter().zip(&types).all(|(text, ty)| is(text, ty))
            });
            if let Some(upgrade) = upgrades.next().filter(|_| !self.is_upgrade) {
                match (&upgrade.reading, upgrade.read.ptx()) {
                    (Reading::Becomes(snippet), _) => return self.upgraded(work, snippet),
                    (Reading::Kept, Some(ptx)) if upgrade.call.constants.is_empty() => {
                        return self.template(
                            work,
                            &Form { on: 0, regs: 0, ptx: ptx.clone(), result_is: None },
                        );
                    }
                    _ => {}
                }
            }
        }
        let llvm = self.job.target.llvm;
        let lack = match stems(name).any(|stem| release.intrinsic(stem).is_some()) {
            true => format!("has other types in LLVM {llvm}"),
            false => format!("does not exist in LLVM {llvm}"),
        };
        Err(Stop::not_lowered(format!("`{PREFIX}{name}` {lack}"))
            .help("choose the release that the module was written for"))
    }

    fn form<'i>(
        &self,
        work: &Work<'_, 'a>,
        intrinsic: &'i Intrinsic,
        overloads: &[Type],
    ) -> Result<&'i Form> {
        let (lowering, target) = (&intrinsic.lowering, self.job.target);
        let chosen = lowering
            .choices
            .iter()
            .map(|choice| Some(work.it.operands.get(choice.operand)?.integer()? as i64));
        let (values, types): (Option<Vec<_>>, Vec<_>) =
            (chosen.collect(), overloads.iter().map(Type::mangled).collect());
        let mut variants = lowering.variants.iter().filter(|variant| !variant.key.short);
        let name = intrinsic.name();
        let variant = variants.find(|variant| {
            Some(&variant.key.values) == values.as_ref() && variant.key.types == types
        });
        let variant = variant.ok_or_else(|| {
            Stop::unsupported(format!("`{PREFIX}{name}` with these immediates and types"))
        })?;
        target.cell().and_then(|cell| lowering.form(variant, cell)).ok_or_else(|| {
            let version = target
                .written
                .map_or("this PTX version".into(), |version| format!("PTX {version}"));
            Stop::not_lowered(format!(
                "LLVM {} does not lower `{PREFIX}{name}` for {} with {version}",
                target.llvm, target.sm
            ))
            .help("choose a target that has it")
        })
    }

    /// The PTX registers of a value: narrow lanes of a vector share words. Each comes with the
    /// scalars that it holds.
    pub fn words(&self, registers: &[Reg], ty: &Type) -> Result<Vec<Vec<(Reg, u32)>>> {
        if let Type::Struct(fields) = self.module.resolve(ty) {
            let (mut rest, mut words) = (registers, Vec::new());
            for field in fields {
                let own = rest
                    .split_off(..self.scalars(field)?.len())
                    .ok_or_else(|| values::unknown_type(ty))?;
                words.extend(self.words(own, field)?);
            }
            return Ok(words);
        }
        let sized = self.sized(registers, ty)?;
        let per_word = sized.first().map_or(1, |(_, bits)| (32 / bits).max(1)) as usize;
        Ok(sized.chunks(per_word).map(<[_]>::to_vec).collect())
    }

    pub fn packed(&mut self, scalars: &[(Reg, u32)]) -> Reg {
        if let [(register, _)] = scalars {
            return *register;
        }
        let word = self.code.register();
        self.code.repack(&[(word, 64)], scalars);
        word
    }

    fn template(&mut self, work: &Work<'_, 'a>, form: &Form) -> Result {
        let mut bound = HashMap::new();
        for (position, operand) in work.it.operands.iter().enumerate() {
            let registers = self.value(operand)?;
            for (part, scalars) in self.words(&registers, &operand.ty.ty)?.iter().enumerate() {
                let word = self.packed(scalars);
                bound.insert(Slot::Operand { position, part: Some(part) }.to_string(), word);
                for whole in [Slot::Operand { position, part: None }, Slot::Hole { position }] {
                    bound.entry(whole.to_string()).or_insert(word);
                }
            }
        }
        let results = self.words(work.to, work.ty)?;
        let words = self.code.registers(results.len());
        for (part, &word) in words.iter().enumerate() {
            bound.insert(Slot::Result { part: Some(part) }.to_string(), word);
            bound.entry(Slot::Result { part: None }.to_string()).or_insert(word);
        }
        for slot in form.ptx.slots().filter(|slot| matches!(slot, Slot::Temporary(_))) {
            bound.entry(slot.to_string()).or_insert_with(|| self.code.register());
        }
        match &form.result_is {
            Some(operand) => {
                self.code.copy(&words, &[*bound.get(operand).ok_or_else(|| work.unknown())?])
            }
            None if form.ptx.0.is_empty() && !words.is_empty() => return Err(work.unknown()),
            None => {}
        }
        ptx::assemble(self.code, &form.ptx.0, bound, &self.symbols.addresses);
        results
            .iter()
            .zip(words)
            .for_each(|(scalars, word)| self.code.repack(scalars, &[(word, 64)]));
        Ok(())
    }

    fn upgraded(&mut self, work: &Work<'_, 'a>, snippet: &Snippet) -> Result {
        let operands = &work.it.operands;
        let parameters: Vec<_> =
            operands.iter().enumerate().map(|(at, one)| format!("{} %op{at}", one.ty.ty)).collect();
        let spell = |at: usize| {
            operands
                .get(at)
                .filter(|one| one.integer().is_some())
                .map_or(format!("%op{at}"), |one| one.text.into())
        };
        let text = format!(
            "define {} @upgraded({}) {{\n{}\n}}",
            snippet.result,
            parameters.join(", "),
            snippet.body_with(spell).join("\n")
        );
        let (module, errors) = llvm_ir_parser::parse(&text);
        let function = module
            .functions
            .first()
            .filter(|it| errors.is_empty() && it.blocks.len() == 1)
            .ok_or_else(|| work.unknown())?;
        let arguments =
            operands.iter().map(|operand| self.value(operand)).collect::<Result<Vec<_>>>()?;
        let mut inner = Body::new(self.job, &module, self.symbols, function, self.code);
        inner.is_upgrade = true;
        inner.values.extend(
            arguments
                .into_iter()
                .enumerate()
                .map(|(at, value)| (Definition::Parameter(at), Ok(value))),
        );
        let (last, rest) =
            function.blocks[0].instructions.split_last().ok_or_else(|| work.unknown())?;
        (0..rest.len()).try_for_each(|at| inner.instruction(0, at))?;
        let returned = last.operands.first().map_or(Ok(Vec::new()), |value| inner.value(value))?;
        self.code.copy(work.to, &returned);
        Ok(())
    }
}
