//! The call that is probed, with the PTX that it becomes.

use super::lowered::Lowered;
use llvm_ir_parser::{Type, Typed, Value};
use ptx_explorer_catalog::call::{Argument, Call};
use ptx_explorer_ptx::Sm;

pub struct Subject<'a> {
    pub call: &'a Call<'a>,
    /// Of its operands.
    pub names: Vec<&'a str>,
    pub ptx: Lowered<'a>,
    pub sm: Sm,
}

/// An operand that the kernel has to compute.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub position: usize,
    pub name: &'a str,
    pub ty: &'a Type,
}

impl<'a> Subject<'a> {
    pub fn operands(&self) -> impl Iterator<Item = Operand<'a>> {
        let all = self.call.operands.iter().zip(&self.names).enumerate();
        all.filter(|(_, ((_, argument), _))| *argument == Argument::Register)
            .map(|(position, ((ty, _), name))| Operand { position, name, ty })
    }

    /// What the call is given at this position.
    pub fn value(&self, position: usize) -> Typed {
        match &self.call.operands[position] {
            (ty, Argument::Constant(value)) => Typed::new(ty, value.clone()),
            (ty, _) => Typed::new(ty, Value::Local(self.names[position].into())),
        }
    }
}
