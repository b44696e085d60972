//! Emits PTX statements: those of inline asm, of an intrinsic's lowering, or of a function's body.

use super::{
    decoder::{Argument, Decoder},
    dispatch::decode,
    operands::{Assembler, Symbol},
    scopes::{Binding, Scopes},
    video,
};
use crate::{
    address::Space,
    code::{CodeBuilder, Label},
    program::{Op, Reg},
    stop::{Result, Stop},
};
use ptx_explorer_ptx::{
    Element, Guard, Instruction, Opcode, Role, ScalarType, StateSpace, Statement, StatementKind,
    asm::as_written, statements,
};
use std::collections::HashMap;

impl<'c> Assembler<'c> {
    pub fn new(
        code: &'c mut CodeBuilder,
        statements: &[Statement<'_>],
        symbols: &'c dyn Fn(&str) -> Option<Symbol>,
    ) -> Self {
        Self { scopes: Scopes::new(code, statements), code, symbols }
    }

    /// A constant's register is shared by all that use it, and so must never be written.
    pub fn require_writable(&self, registers: &[Reg]) -> Result {
        match registers.iter().any(|&register| self.code.is_constant(register)) {
            true => Err(Stop::malformed("the destination is not a register")),
            false => Ok(()),
        }
    }

    /// Emits an instruction without its guard.
    pub fn instruction(&mut self, instruction: &Instruction<'_>) -> Result {
        let (instruction, selectors) = video::split_selectors(instruction);
        let name = instruction.name;
        let unknown = || Stop::unsupported(format!("`{name}`"));
        if let (Opcode::Bra, [target]) = (name.opcode, &instruction.operands[..])
            && name.modifiers().all(|modifier| modifier == "uni")
        {
            self.code.push(Op::Jump(self.scopes.label(target.word().ok_or_else(unknown)?)?));
            return Ok(());
        }
        let arguments = (0..instruction.operands.len()).map(|at| self.argument(&instruction, at));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        if matches!(instruction.role(0), Role::Written | Role::Updated) {
            self.require_writable(
                &arguments.first().and_then(Argument::registers).unwrap_or_default(),
            )?;
        }
        let mut decoder = Decoder::new(name, arguments);
        decoder.selectors = selectors;
        decode(self.code, &mut decoder).filter(|()| decoder.is_understood()).ok_or_else(unknown)
    }

    /// Starts what runs under a guard. Gives the label to place after it.
    fn guard(&mut self, guard: Guard<'_>) -> Result<Label> {
        let (condition, taken, skipped) =
            (self.register(guard.predicate)?, self.code.label(), self.code.label());
        let (yes, no) = if guard.is_negated { (skipped, taken) } else { (taken, skipped) };
        self.code.push(Op::Branch { condition, yes, no });
        self.code.place(taken);
        Ok(skipped)
    }

    /// Emits a statement that means the same in a function and in inline asm. An instruction that
    /// the simulator does not know ends a run only when a thread executes it.
    pub fn statement(
        &mut self,
        statement: &Statement<'_>,
        emit: impl FnOnce(&mut Self, &Instruction<'_>) -> Result,
    ) -> Result {
        match &statement.kind {
            StatementKind::Open => self.scopes.open()?,
            StatementKind::Close => self.scopes.close()?,
            StatementKind::Label(name) => self.code.place(self.scopes.label(name)?),
            StatementKind::Declaration(declaration) if declaration.space == StateSpace::Reg => {
                self.scopes.declare_registers(self.code, declaration)?;
            }
            StatementKind::Instruction(instruction) => {
                let joined = statement.joined();
                let again = statements(joined.as_deref().unwrap_or_default());
                let instruction =
                    again.first().and_then(Statement::instruction).unwrap_or(instruction);
                let skipped = instruction.guard.map(|guard| self.guard(guard)).transpose()?;
                let start = self.code.here();
                match emit(self, instruction) {
                    Err(stop) if stop.is_unsupported() => self.code.refuse(start, stop),
                    emitted => emitted?,
                }
                skipped.into_iter().for_each(|label| self.code.place(label));
            }
            StatementKind::Directive(one) if matches!(one.name, ".pragma" | ".loc" | ".file") => {}
            StatementKind::Unknown if statement.text == ";" => {}
            _ => {
                let shown: String = statement.to_string().chars().take(60).collect();
                return Err(Stop::malformed(format!("`{shown}` is no statement of a function")));
            }
        }
        Ok(())
    }
}

/// Emits statements whose outer registers are `bound`. `symbols` has the module's variables.
///
/// A name that they lack may be declared by other asm, so nothing here is a fault.
pub fn assemble(
    code: &mut CodeBuilder,
    statements: &[Statement<'_>],
    bound: HashMap<String, Vec<Reg>>,
    symbols: &HashMap<String, u64>,
) {
    let symbol = |name: &str| {
        Some(Symbol { address: *symbols.get(name)?, space: Space::Generic, stride: None })
    };
    let mut assembler = Assembler::new(code, statements, &symbol);
    for (name, words) in bound {
        let element = if words.len() == 2 { Element::B128 } else { Element::B64 };
        let ty = ScalarType { element, lanes: 1 };
        assembler.scopes.supply(name, Binding::Register { words, ty });
    }
    for statement in statements {
        let unknown = || Stop::unsupported(format!("`{}`", as_written(&statement.to_string())));
        let emit = |assembler: &mut Assembler<'_>, instruction: &Instruction<'_>| {
            let emitted = assembler.instruction(instruction);
            emitted.map_err(|stop| if stop.is_unsupported() { stop } else { unknown() })
        };
        let start = assembler.code.here();
        if assembler.statement(statement, emit).is_err() {
            assembler.code.refuse(start, unknown());
        }
    }
}
