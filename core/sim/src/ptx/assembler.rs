//! Gives PTX's names their registers and labels, scope by scope, and emits each statement.

use super::{
    decoder::{Argument, Decoder},
    dispatch::decode,
    special, video,
};
use crate::{
    code::{CodeBuilder, Label},
    program::{Binary, Op, Reg},
    stop::Stop,
};
use ptx_explorer_ptx::{
    Declaration, Element, Guard, Instruction, Opcode, Operand, StateSpace, Statement,
    StatementKind, asm::as_written, literal,
};
use std::collections::HashMap;

/// How many registers one `.reg name<N>` may declare.
const MAX_DECLARED: u64 = 4096;

/// What a pair of braces declares.
#[derive(Default)]
struct Scope {
    registers: HashMap<String, Reg>,
    labels: HashMap<String, Label>,
}

struct Assembler<'c> {
    code: &'c mut CodeBuilder,
    symbols: &'c HashMap<String, u64>,
    /// The open ones, outermost first.
    scopes: Vec<Scope>,
}

impl Assembler<'_> {
    /// A label may be used before it is defined, so a scope's are found when it opens.
    fn open(&mut self, registers: HashMap<String, Reg>, rest: &[Statement<'_>]) {
        let (mut labels, mut depth) = (HashMap::new(), 0);
        for statement in rest {
            match statement.kind {
                StatementKind::Close if depth == 0 => break,
                StatementKind::Close => depth -= 1,
                StatementKind::Open => depth += 1,
                StatementKind::Label(name) if depth == 0 => {
                    labels.insert(name.to_owned(), self.code.label());
                }
                _ => {}
            }
        }
        self.scopes.push(Scope { registers, labels });
    }

    fn declare(&mut self, declaration: &Declaration<'_>) -> Option<()> {
        if declaration.space != StateSpace::Reg || declaration.vector_length.is_some() {
            return None;
        }
        let is_predicate = declaration.ty.is_some_and(|ty| ty.element == Element::Pred);
        for variable in &declaration.variables {
            let names = match variable.count {
                Some(count) if count > MAX_DECLARED => return None,
                Some(count) => (0..count).map(|at| format!("{}{at}", variable.name)).collect(),
                None => vec![variable.name.to_owned()],
            };
            for name in names {
                let register = self.code.register();
                self.code.predicates.extend(is_predicate.then_some(register));
                self.scopes.last_mut()?.registers.insert(name, register);
            }
        }
        Some(())
    }

    /// `is_double` is for a decimal fraction, whose type is its instruction's.
    fn named(&mut self, name: &str, is_double: bool) -> Option<Reg> {
        if let Some(&register) =
            self.scopes.iter().rev().find_map(|scope| scope.registers.get(name))
        {
            return Some(register);
        }
        let value = match name {
            "_" => return Some(self.code.register()),
            "WARP_SZ" => 32,
            _ if name.starts_with('%') => return special::read(self.code, name),
            _ => literal::integer(name)
                .or_else(|| literal::float_bits(name, is_double))
                .or_else(|| self.symbols.get(name).copied())?,
        };
        Some(self.code.constant(value))
    }

    fn register(&mut self, operand: &Operand<'_>, is_double: bool) -> Option<Reg> {
        let (a, b, make): (_, _, fn(Binary) -> Op) = match *operand {
            Operand::Not(predicate) => (predicate, "1", Op::Xor),
            Operand::Sum(a, b) => (a, b, Op::Add),
            Operand::Difference(a, b) => (a, b, Op::Sub),
            _ => return self.named(operand.word()?, is_double),
        };
        let (a, b) = (self.named(a, is_double)?, self.named(b, is_double)?);
        let to = self.code.register();
        self.code.push(make(Binary { to, a, b, mask: u64::MAX }));
        Some(to)
    }

    fn argument(&mut self, operand: &Operand<'_>, is_double: bool) -> Option<Argument> {
        let mut register = |operand| self.register(operand, is_double);
        Some(match operand {
            Operand::Pair(pair) => Argument::Pair(register(&pair[0])?, register(&pair[1])?),
            Operand::Vector(items) => {
                Argument::Vector(items.iter().map(register).collect::<Option<_>>()?)
            }
            Operand::Address(items) => match &items[..] {
                [base] => Argument::Address(register(base)?, Vec::new()),
                [map, coordinates] => Argument::Address(
                    register(map)?,
                    coordinates.elements().iter().map(register).collect::<Option<_>>()?,
                ),
                _ => return None,
            },
            _ => Argument::Register(register(operand)?),
        })
    }

    fn label(&self, name: &str) -> Option<Label> {
        self.scopes.iter().rev().find_map(|scope| scope.labels.get(name).copied())
    }

    fn instruction(&mut self, instruction: &Instruction<'_>) -> Option<()> {
        let (instruction, selectors) = video::split_selectors(instruction);
        let name = instruction.name;
        if let (Opcode::Bra, [target]) = (name.opcode, &instruction.operands[..])
            && name.modifiers().all(|modifier| modifier == "uni")
        {
            self.code.push(Op::Jump(self.label(target.word()?)?));
            return Some(());
        }
        let is_double = name.types().last().is_some_and(|ty| ty.element == Element::F64);
        let arguments =
            instruction.operands.iter().map(|operand| self.argument(operand, is_double));
        let mut decoder = Decoder::new(name, arguments.collect::<Option<_>>()?);
        decoder.selectors = selectors;
        decode(self.code, &mut decoder).filter(|()| decoder.is_understood())
    }

    fn guarded(&mut self, instruction: &Instruction<'_>) -> Option<()> {
        let (taken, skipped) = (self.code.label(), self.code.label());
        if let Some(Guard { predicate, is_negated }) = instruction.guard {
            let condition = self.named(predicate, false)?;
            let (yes, no) = if is_negated { (skipped, taken) } else { (taken, skipped) };
            self.code.push(Op::Branch { condition, yes, no });
        }
        self.code.place(taken);
        let start = self.code.here();
        if self.instruction(instruction).is_none() {
            let what = self.describe(instruction);
            self.code.refuse(start, Stop::unsupported(what));
        }
        self.code.place(skipped);
        Some(())
    }

    /// Names an instruction that cannot be run. For a `mov`, the cause may be its special register.
    fn describe(&mut self, Instruction { name, operands, .. }: &Instruction<'_>) -> String {
        for operand in operands {
            if let (Opcode::Mov, Operand::Register(register)) = (name.opcode, operand)
                && self.named(register, false).is_none()
            {
                return format!("`{name}` of `{register}`");
            }
        }
        format!("`{name}`")
    }

    fn statement(&mut self, statement: &Statement<'_>, rest: &[Statement<'_>]) -> Option<()> {
        match &statement.kind {
            StatementKind::Open => self.open(HashMap::new(), rest),
            StatementKind::Close if self.scopes.len() > 1 => drop(self.scopes.pop()),
            StatementKind::Label(name) => self.code.place(self.label(name)?),
            StatementKind::Declaration(declaration) => self.declare(declaration)?,
            StatementKind::Instruction(instruction) => self.guarded(instruction)?,
            StatementKind::Directive(one) if matches!(one.name, ".pragma" | ".loc") => {}
            StatementKind::Unknown if statement.text == ";" => {}
            _ => return None,
        }
        Some(())
    }
}

/// Emits statements whose outer registers are `bound`. `symbols` has the module's variables.
pub fn assemble(
    code: &mut CodeBuilder,
    statements: &[Statement<'_>],
    bound: HashMap<String, Reg>,
    symbols: &HashMap<String, u64>,
) {
    let mut assembler = Assembler { code, symbols, scopes: Vec::new() };
    assembler.open(bound, statements);
    for (at, statement) in statements.iter().enumerate() {
        let start = assembler.code.here();
        if assembler.statement(statement, &statements[at + 1..]).is_none() {
            let text = as_written(&statement.to_string());
            assembler.code.refuse(start, Stop::unsupported(format!("`{text}`")));
        }
    }
}
