//! An NVVM intrinsic is run as the PTX that the chosen LLVM was measured to make of it, and an old
//! name as the IR that this LLVM upgrades it to.

use super::{
    body::{Body, Current},
    measured, values,
};
use crate::{
    address::Space,
    program::{Reg, Semantics},
    stop::{Result, Stop},
};
use llvm_ir_parser::{Function, Type, tree::Definition};
use ptx_explorer_catalog::call::Call;
use ptx_explorer_measured::{Form, Intrinsic, PREFIX, Reading, Signature, Snippet};

/// The name, and then the name without each of what may be overload suffixes.
pub fn stems(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| {
        let (stem, suffix) = name.rsplit_once('.')?;
        // A typed pointer's suffix goes on after its address space.
        let is_pointer =
            suffix.strip_prefix('p').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        (is_pointer || Type::from_mangled(suffix).is_some()).then_some(stem)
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
    pub fn nvvm(&mut self, current: &Current<'_, 'a>, name: &str) -> Result {
        let (release, result) = (self.job.release, self.module.resolve(current.ty));
        if stems(name).any(|stem| stem == "reflect") {
            return self.external(current, "__nvvm_reflect");
        }
        // Of NVVM's intrinsics, this one alone follows its function's attributes, as LLVM's own does.
        if name == "sqrt.f"
            && let Some(done) = self.as_construct(current, "ir.llvm.sqrt")
        {
            return done;
        }
        // These take any type, and the survey has tried only some.
        if let (true, [pointer, alignment]) = (
            name.starts_with("ldg.global.") || name.starts_with("ldu.global."),
            &current.it.operands[..],
        ) {
            let claimed =
                alignment.integer().map_or(1, |bytes| 1 << (bytes as u32 | 16).trailing_zeros());
            let pointer = self.one(pointer)?;
            return self.transfer(
                true,
                (pointer, Space::Global),
                (current.to, current.ty),
                claimed,
                Semantics::ReadOnly,
            );
        }
        let types: Vec<_> =
            current.it.operands.iter().map(|operand| operand.ty.ty.clone()).collect();
        for stem in stems(name) {
            if let Some(intrinsic) = release.intrinsic(stem)
                && let Some(overloads) = overloads(&intrinsic.signature, &types, result)
            {
                let form = self.form(current, intrinsic, &overloads)?;
                return self.template(current, form);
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
                    (Reading::Becomes(snippet), _) => return self.upgraded(current, snippet),
                    (Reading::Kept, Some(ptx)) if upgrade.call.constants.is_empty() => {
                        return self.template(
                            current,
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
        current: &Current<'_, 'a>,
        intrinsic: &'i Intrinsic,
        overloads: &[Type],
    ) -> Result<&'i Form> {
        let choices = intrinsic.lowering.choices.iter();
        let chosen =
            choices.map(|choice| Some(current.it.operands.get(choice.operand)?.integer()? as i64));
        let what = || format!("`{PREFIX}{}`", intrinsic.name());
        let values: Option<Vec<_>> = chosen.collect();
        values
            .and_then(|values| {
                measured::form(self.job.target, intrinsic, (&values, overloads), what)
            })
            .unwrap_or_else(|| Err(Stop::unsupported(what() + " with these immediates and types")))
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

    fn template(&mut self, current: &Current<'_, 'a>, form: &Form) -> Result {
        let mut operands = Vec::new();
        for operand in &current.it.operands {
            let registers = self.value(operand)?;
            let words = self.words(&registers, &operand.ty.ty)?;
            operands.push(words.iter().map(|scalars| self.packed(scalars)).collect());
        }
        let results = self.words(current.to, current.ty)?;
        let words = self.code.registers(results.len());
        self.emit(form, &operands, &words).ok_or_else(|| current.unknown())?;
        results
            .iter()
            .zip(words)
            .for_each(|(scalars, word)| self.code.repack(scalars, &[(word, 64)]));
        Ok(())
    }

    fn upgraded(&mut self, current: &Current<'_, 'a>, snippet: &Snippet) -> Result {
        let operands = &current.it.operands;
        let mut upgraded = Function::new("upgraded", Type::spelt(&snippet.result));
        for (at, operand) in operands.iter().enumerate() {
            upgraded.add_parameter(operand.ty.ty.clone(), format!("op{at}"));
        }
        let spell = |at: usize| {
            operands
                .get(at)
                .filter(|one| one.integer().is_some())
                .map_or(format!("%op{at}"), |one| one.text.into())
        };
        upgraded.extend(snippet.body_with(spell));
        let text = upgraded.to_string();
        let (module, errors) = llvm_ir_parser::parse(&text);
        let function = module
            .functions
            .first()
            .filter(|it| errors.is_empty() && it.blocks.len() == 1)
            .ok_or_else(|| current.unknown())?;
        let arguments =
            operands.iter().map(|operand| self.value(operand)).collect::<Result<Vec<_>>>()?;
        let mut inner = Body::new(self.job, &module, self.symbols, function, self.code);
        (inner.is_upgrade, inner.float_mode) = (true, self.float_mode);
        inner.values.extend(
            arguments
                .into_iter()
                .enumerate()
                .map(|(at, value)| (Definition::Parameter(at), Ok(value))),
        );
        let (last, rest) =
            function.blocks[0].instructions.split_last().ok_or_else(|| current.unknown())?;
        (0..rest.len()).try_for_each(|at| inner.instruction(0, at))?;
        let returned = last.operands.first().map_or(Ok(Vec::new()), |value| inner.value(value))?;
        self.code.copy(current.to, &returned);
        Ok(())
    }
}
