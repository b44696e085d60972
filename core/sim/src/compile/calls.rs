//! Calls: of the module's own functions, and of the few that the driver supplies.

use super::body::{Body, Current};
use crate::{
    bits::mask,
    program::{Action, Library},
    stop::{Result, Stop},
};
use llvm_ir_parser::tree::Term;
use ptx_explorer_measured::{FeatureName, PREFIX};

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
        self.code.act(Action::Call, &[vec![target], arguments].concat(), current.to);
        Ok(())
    }

    /// What `__nvvm_reflect` answers: the sm, and the module's flags that the release heeds.
    fn reflected(&self) -> Vec<(String, u64)> {
        let mut answers = vec![("__CUDA_ARCH".into(), 10 * u64::from(self.job.target.sm.number))];
        for (name, value) in self.module.flags() {
            let Some(value) = value.integer() else { continue };
            let Some(topic) = name.strip_prefix("nvvm-reflect-") else { continue };
            let key = format!("__CUDA_{}", topic.replace('-', "_").to_uppercase());
            if self.job.backend().heeds(FeatureName::Reflect(&key, &name)) == Some(true) {
                answers.insert(0, (key, value as u64 & mask(32)));
            }
        }
        answers
    }

    pub fn external(&mut self, current: &Current<'_, 'a>, name: &str) -> Result {
        let (function, inputs) = match (name, &current.it.operands[..], current.to) {
            ("vprintf", [format, arguments], [_]) => {
                (Library::Print, vec![self.generic(format)?, self.generic(arguments)?])
            }
            ("__assertfail", [message, ..], _) => {
                (Library::FailAssertion, vec![self.generic(message)?])
            }
            ("malloc", [size], [_]) => (Library::Allocate, vec![self.one(size)?]),
            ("free", [pointer], []) => (Library::Free, vec![self.generic(pointer)?]),
            ("__nvvm_reflect" | "__nvvm_reflect_ocl", [key], [_]) => {
                (Library::Reflect(self.reflected()), vec![self.generic(key)?])
            }
            _ => {
                let stop =
                    Stop::unsupported(format!("`{name}`, which this module does not define"));
                return Err(
                    stop.help("link the module with the library that has it, such as libdevice")
                );
            }
        };
        self.code.act(Action::Library(function), &inputs, current.to);
        Ok(())
    }
}
