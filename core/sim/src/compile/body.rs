//! Compiles one function: gives its values registers, and hands each instruction on.

use super::{
    constants::Constants,
    float_mode::FloatMode,
    flow,
    link::Symbols,
    values::{self, Scalar},
};
use crate::{
    Job,
    address::RANK_SHIFT,
    code::{CodeBuilder, Label},
    limits::FRAME_REGISTERS,
    program::{Facts, Named, Reg, Routine, Shown},
    stop::{Result, Stop},
};
use llvm_ir_parser::{
    Layout, Opcode, Type,
    tree::{Definition, Function, Instruction, Module, Operand, Scope},
};
use ptx_explorer_launch::{Element, Kernel};
use ptx_explorer_source::Lines;
use std::collections::HashMap;

pub struct Body<'b, 'a> {
    pub job: &'b Job<'b>,
    pub module: &'b Module<'a>,
    pub layout: Layout<'b, 'a>,
    pub symbols: &'b Symbols<'b, 'b>,
    pub function: &'b Function<'a>,
    pub code: &'b mut CodeBuilder,
    pub scope: Scope<'a>,
    pub values: HashMap<Definition, Result<Vec<Reg>>>,
    pub labels: Vec<Label>,
    /// The block that is being compiled.
    pub block: usize,
    /// How many times each value is used.
    pub uses: HashMap<Definition, usize>,
    /// See [`flow::runs`].
    pub runs: Vec<usize>,
    pub float_mode: FloatMode,
    /// It is what LLVM makes of an old call.
    pub is_upgrade: bool,
}

/// The instruction that is being compiled, with the registers and the type of its result.
#[derive(Clone, Copy)]
pub struct Current<'w, 'a> {
    pub it: &'w Instruction<'a>,
    pub to: &'w [Reg],
    pub ty: &'w Type,
}

impl Current<'_, '_> {
    pub fn unknown(&self) -> Stop {
        match self.it.called().filter(|_| self.it.op == Opcode::Call) {
            Some(name) => Stop::unsupported(format!("`{}`", name.key())),
            None => Stop::unsupported(format!(
                "`{}`",
                self.it.core.chars().take(100).collect::<String>()
            )),
        }
    }
}

fn shown(ty: &Type) -> Option<Shown> {
    Some(Shown::Number(match ty.scalar() {
        Type::Ptr(_) => return values::space(ty).ok().map(Shown::Pointer),
        Type::Struct(fields) if fields.iter().all(|field| *field == fields[0]) => {
            return shown(fields.first()?);
        }
        Type::Int(8) => Element::I8,
        Type::Int(16) => Element::I16,
        Type::Int(32) => Element::I32,
        Type::Half => Element::F16,
        Type::BFloat => Element::Bf16,
        Type::Float => Element::F32,
        Type::Double => Element::F64,
        _ => Element::I64,
    }))
}

impl<'b, 'a> Body<'b, 'a> {
    pub fn new(
        job: &'b Job<'b>,
        module: &'b Module<'a>,
        symbols: &'b Symbols<'b, 'b>,
        function: &'b Function<'a>,
        code: &'b mut CodeBuilder,
    ) -> Self {
        let scope = function.scope(module);
        let mut body = Self {
            job,
            module,
            layout: job.backend().layout(module),
            symbols,
            function,
            labels: function.blocks.iter().map(|_| code.label()).collect(),
            code,
            block: 0,
            uses: flow::uses(function, &scope),
            runs: flow::runs(function, &scope),
            scope,
            values: HashMap::new(),
            float_mode: FloatMode::of(job, module, function),
            is_upgrade: false,
        };
        let parameters = function.parameters.iter().enumerate();
        let parameters =
            parameters.map(|(at, it)| (Definition::Parameter(at), Some(it.ty.ty.clone())));
        let results = function.definitions().map(|(one, it)| (one, module.result_type(it)));
        for (definition, ty) in parameters.chain(results) {
            let scalars = match body.code.frame.len() > FRAME_REGISTERS {
                true => Err(Stop::limit("a function has too many values")),
                false => body.scalars(&ty.unwrap_or(Type::Void)),
            };
            body.values.insert(definition, scalars.map(|all| body.code.registers(all.len())));
        }
        body
    }

    pub fn scalars(&self, ty: &Type) -> Result<Vec<Scalar>> {
        values::scalars(self.module, &self.layout, ty)
    }

    pub fn width(&self, ty: &Type) -> Result<u32> {
        values::width(&self.layout, ty)
    }

    /// Registers with the widths of a type's scalars.
    pub fn sized(&self, registers: &[Reg], ty: &Type) -> Result<Vec<(Reg, u32)>> {
        Ok(registers
            .iter()
            .copied()
            .zip(self.scalars(ty)?.into_iter().map(|one| one.bits))
            .collect())
    }

    pub fn value(&mut self, operand: &Operand<'a>) -> Result<Vec<Reg>> {
        if let Some(value) = self.scope.definition(operand).and_then(|one| self.values.get(&one)) {
            return value.clone();
        }
        let scalars = |addresses| {
            Constants { module: self.module, layout: &self.layout, addresses }.scalars(operand)
        };
        let first = scalars(&self.symbols.addresses)?;
        let second = self.symbols.addresses_in_rank_1.as_ref().map(scalars).transpose()?;
        let register = |(at, &value): (usize, &u64)| match &second {
            Some(second) if second[at].wrapping_sub(value) == 1 << RANK_SHIFT => {
                self.code.shared_address(value)
            }
            _ => self.code.constant(value),
        };
        Ok(first.iter().enumerate().map(register).collect())
    }

    /// The one register of a scalar, or the low half of a wide integer.
    pub fn one(&mut self, operand: &Operand<'a>) -> Result<Reg> {
        self.value(operand)?.first().copied().ok_or_else(|| values::unknown_type(&operand.ty.ty))
    }

    /// `arguments` are the kernel's, by their addresses.
    pub fn routine(
        mut self,
        lines: &Lines<'_>,
        arguments: Option<(&Kernel<'_, '_>, &[u64])>,
    ) -> Routine {
        let (entry, function) = (self.code.here(), self.function);
        self.code.site = lines.position_of(function.head).into();
        let registers = |body: &Self, one| body.values[&one].clone().unwrap_or_default();
        if let Err(stop) = self.receive(arguments) {
            self.code.refuse(entry, stop);
        }
        let mut named = Vec::new();
        let parameters = function
            .parameters
            .iter()
            .enumerate()
            .map(|(at, it)| (Definition::Parameter(at), it.name, 0));
        let results =
            function.definitions().map(|(one, it)| (one, it.result, lines.position_of(it.text).0));
        for (one, name, line) in parameters.chain(results) {
            let shown = name.and_then(|name| {
                Some((name.0.to_owned(), shown(self.scope.get(name)?.ty.as_ref()?)?))
            });
            named.extend(shown.map(|(name, shown)| Named {
                name,
                line,
                shown,
                registers: registers(&self, one),
            }));
        }
        for (number, block) in function.blocks.iter().enumerate() {
            self.code.place(self.labels[number]);
            for (at, instruction) in block.instructions.iter().enumerate() {
                self.code.site = lines.position_of(instruction.text).into();
                let start = self.code.here();
                if let Err(stop) = self.instruction(number, at) {
                    self.code.refuse(start, stop);
                }
            }
        }
        let parameters = (0..function.parameters.len())
            .flat_map(|at| registers(&self, Definition::Parameter(at)))
            .collect();
        let (name, (frame, shared_addresses)) = (function.name.0.into(), self.code.end_routine());
        let facts = Facts::default();
        Routine { name, entry, frame, shared_addresses, parameters, values: named, facts }
    }

    pub fn instruction(&mut self, block: usize, at: usize) -> Result {
        let (it, definition) =
            (&self.function.blocks[block].instructions[at], Definition::Instruction(block, at));
        let (to, ty) =
            (self.values[&definition].clone()?, self.module.result_type(it).unwrap_or(Type::Void));
        let current = Current { it, to: &to, ty: &ty };
        self.block = block;
        use Opcode::*;
        match it.op {
            Phi => Ok(()),
            op if op.is_debug_record() => Ok(()),
            Br | Switch | Ret | Unreachable => self.terminator(block, &current),
            Call => self.call(&current),
            Alloca | Load | Store | GetElementPtr => self.memory(&current),
            AtomicRmw | CmpXchg | Fence => self.atomic(&current),
            FAdd | FSub | FMul | FDiv | FRem | FNeg | FCmp | FpExt | FpTrunc | SiToFp | UiToFp => {
                self.float_instruction(&current)
            }
            Freeze | BitCast | Select | ExtractValue | InsertValue | ExtractElement
            | InsertElement | ShuffleVector => self.rearrange(&current),
            _ => self.arithmetic(&current),
        }
    }
}
