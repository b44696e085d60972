//! Names a function's registers for the debugger, and tells from their uses how to show each.

use crate::{
    address::Space,
    program::{Named, Reg, Shown},
    ptx::{Assembler, Binding, named_address},
};
use ptx_explorer_launch::Element as Number;
use ptx_explorer_ptx::{
    Element, Instruction, InstructionName, Opcode, Role, ScalarType, StateSpace, TypeKind,
};
use std::collections::HashMap;

/// By the first word of each register.
#[derive(Default)]
pub struct Values {
    written: HashMap<Reg, Named>,
    /// For those that are floats or pointers, whatever their declarations say.
    uses: HashMap<Reg, Shown>,
}

fn float(ty: ScalarType) -> Option<Number> {
    match (ty.element, ty.lanes) {
        (Element::F16, 1) => Some(Number::F16),
        (Element::Bf16, 1) => Some(Number::Bf16),
        (Element::F32 | Element::Tf32, 1) => Some(Number::F32),
        (Element::F64, 1) => Some(Number::F64),
        _ => None,
    }
}

fn number(ty: ScalarType) -> Number {
    let is_signed = matches!(ty.kind(), TypeKind::Signed | TypeKind::Bits);
    float(ty).unwrap_or(match (ty.bits(), is_signed) {
        (..=8, true) => Number::I8,
        (..=8, false) => Number::U8,
        (16, true) => Number::I16,
        (16, false) => Number::U16,
        (32, true) => Number::I32,
        (32, false) => Number::U32,
        (_, true) => Number::I64,
        (_, false) => Number::U64,
    })
}

/// `None` where it is not clear which space an address of the instruction is in.
fn space(name: InstructionName<'_>) -> Option<Space> {
    match name.spaces().collect::<Vec<_>>()[..] {
        [] | [StateSpace::Global] => Some(Space::Generic),
        [StateSpace::Shared | StateSpace::ClusterShared] => Some(Space::Cluster),
        [StateSpace::Const] => Some(Space::Constant),
        [StateSpace::Local] => Some(Space::Local),
        _ => None,
    }
}

impl Values {
    /// Line 0 is for a parameter, which has its value from the start.
    pub fn define(&mut self, name: &str, binding: &Binding, line: u32) {
        let (registers, shown) = match binding {
            Binding::Register { words, ty } => (words, number(*ty)),
            Binding::Parameter { words, bytes: ..=4 } => (words, Number::I32),
            Binding::Parameter { words, .. } => (words, Number::I64),
            Binding::Variable { .. } => return,
        };
        let Some(&first) = registers.first() else { return };
        let shown = Shown::Number(shown);
        let named = || Named { name: name.into(), line, shown, registers: registers.clone() };
        self.written.entry(first).or_insert_with(named);
    }

    pub fn observe(&mut self, assembler: &mut Assembler<'_>, instruction: &Instruction<'_>) {
        let (name, line) = (instruction.name, assembler.code.site.line);
        for (at, operand) in instruction.operands.iter().enumerate() {
            let role = instruction.role(at);
            let is_written = matches!(role, Role::Written | Role::Updated);
            let is_result =
                is_written || matches!(name.opcode, Opcode::Mma | Opcode::Wgmma | Opcode::Wmma);
            let ty = if is_result { name.types().next() } else { name.types().last() };
            let ty = ty.filter(|_| is_written || !is_result);
            let base = named_address(operand).map(|(base, _)| base);
            for word in operand.words() {
                let whole = word.split('.').next().unwrap_or(word);
                let Some(binding) = assembler.scopes.find(assembler.code, whole) else { continue };
                let Binding::Register { words, ty: declared } = &binding else { continue };
                let used = match role {
                    Role::Address => space(name).filter(|_| base == Some(word)).map(Shown::Pointer),
                    _ => ty
                        .filter(|ty| ty.bits() == declared.bits())
                        .and_then(float)
                        .map(Shown::Number),
                };
                if let Some(used) = used {
                    self.uses.entry(words[0]).or_insert(used);
                }
                if is_written {
                    self.define(whole, &binding, line);
                }
            }
        }
    }

    /// In the order of their definitions.
    pub fn finish(self) -> Vec<Named> {
        let shown = |(first, named): (Reg, Named)| Named {
            shown: self.uses.get(&first).copied().unwrap_or(named.shown),
            ..named
        };
        let mut all: Vec<_> = self.written.into_iter().map(shown).collect();
        all.sort_by_key(|named| (named.line, named.registers[0]));
        all
    }
}
