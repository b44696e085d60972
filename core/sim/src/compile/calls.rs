//! Calls: of the module's own functions, and of the few that the driver supplies.

use super::body::{Body, Current};
use crate::{
    address::{UNDEFINED_FUNCTION, window},
    bits::mask,
    stop::{Result, Stop},
};
use llvm_ir_parser::tree::Term;
use ptx_explorer_measured::{FeatureName, PREFIX};
use ptx_explorer_source::Code;
use std::collections::HashMap;

impl<'a> Body<'_, 'a> {
    pub fn call(&mut self, current: &Current<'_, 'a>) -> Result {
        let callee = current.it.callee.as_deref().ok_or_else(|| current.unknown())?;
        if let Term::Asm(asm) = &callee.value {
            return self.asm(current, asm);
        }
        if let Some(name) = current
            .it
            .called()
            .map(|name| name.key())
            .filter(|name| !self.symbols.addresses.contains_key(&**name))
        {
            return match (name.strip_prefix(PREFIX), name.strip_prefix("llvm.")) {
                (Some(name), _) => self.nvvm(current, name),
                (_, Some(name)) => self.generic_intrinsic(current, name),
                _ => self.external(current, &name),
            };
        }
        let target = self.one(callee)?;
        // What `...` takes is read with `llvm.va_start`, which is not known.
        let callee = current.it.called().and_then(|name| self.module.function(&name.key()));
        let fixed = match (callee, current.it.ty.as_ref().map(|spelt| spelt.text)) {
            (Some(callee), _) if callee.variadic => callee.parameters.len(),
            (None, Some(ty)) if ty.contains("...") => {
                return Err(Stop::unsupported("an indirect call of a function with `...`"));
            }
            _ => usize::MAX,
        };
        let arguments = current
            .it
            .operands
            .iter()
            .take(fixed)
            .map(|one| self.value(one))
            .collect::<Result<Vec<_>>>()?
            .concat();
        let results = (current.to.first().copied().unwrap_or(0), current.to.len());
        self.code.effect(move |machine, thread| {
            let address = machine.get(thread, target);
            if address == UNDEFINED_FUNCTION {
                return Err(Stop::unsupported(
                    "the function that this points to, which the module only declares",
                ));
            }
            let routine = (address & mask(32)) as usize;
            if address >> 32 != window::CODE
                || !(1..machine.program.routines.len()).contains(&routine)
            {
                let message = format!("{address:#x} is not the address of a device function");
                return Err(Stop::fault(Code::BadCall, message));
            }
            machine.call(thread, routine, &arguments, results)
        });
        Ok(())
    }

    /// What `__nvvm_reflect` answers: the sm, and the module's flags that the release heeds.
    fn reflected(&self) -> HashMap<String, u64> {
        let mut answers =
            HashMap::from([("__CUDA_ARCH".into(), 10 * u64::from(self.job.target.sm.number))]);
        for (name, value) in self.module.flags() {
            let Some(value) = value.integer() else { continue };
            let Some(topic) = name.strip_prefix("nvvm-reflect-") else { continue };
            let key = format!("__CUDA_{}", topic.replace('-', "_").to_uppercase());
            if self.job.backend().heeds(FeatureName::Reflect(&key, &name)) == Some(true) {
                answers.insert(key, value as u64 & mask(32));
            }
        }
        answers
    }

    pub fn external(&mut self, current: &Current<'_, 'a>, name: &str) -> Result {
        match (name, &current.it.operands[..], current.to) {
            ("vprintf", [format, arguments], &[to]) => {
                let (format, arguments) = (self.generic(format)?, self.generic(arguments)?);
                self.code
                    .produce(to, move |m, t| m.printf(t, m.get(t, format), m.get(t, arguments)));
            }
            ("__assertfail", [message, ..], _) => {
                let message = self.generic(message)?;
                self.code.effect(move |m, t| {
                    let text = m.read_string(t, m.get(t, message))?;
                    Err(Stop::fault(Code::Assertion, format!("an assertion fails: {text}")))
                });
            }
            ("__nvvm_reflect" | "__nvvm_reflect_ocl", [key], &[to]) => {
                let (key, answers) = (self.generic(key)?, self.reflected());
                self.code.produce(to, move |m, t| {
                    Ok(answers.get(&m.read_string(t, m.get(t, key))?).copied().unwrap_or(0))
                });
            }
            _ => {
                let stop =
                    Stop::unsupported(format!("`{name}`, which this module does not define"));
                return Err(
                    stop.help("link the module with the library that has it, such as libdevice")
                );
            }
        }
        Ok(())
    }
}
