//! The local names of a function, with the numbers that unnamed values and blocks take.

use super::{Function, Instruction, Module, Name, Operand, Term};
use crate::{ErrorKind, ParseError, Type, limits::MAX_DERIVATION};
use std::{borrow::Cow, collections::HashMap};

/// Where a local name is defined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Definition {
    /// By its position.
    Parameter(usize),
    /// By its position.
    Block(usize),
    /// The block's position, and the instruction's in it.
    Instruction(usize, usize),
}

/// A parameter, a block or a result.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Local {
    /// Where it is defined.
    pub definition: Definition,
    /// `None` where its instruction is malformed.
    pub ty: Option<Type>,
    /// For one with no name: how many such come before it.
    pub rank: Option<u32>,
}

/// See [`Function::scope`].
#[derive(Debug, Clone, Default)]
pub struct Scope<'a> {
    locals: HashMap<Cow<'a, str>, Local>,
    next_number: u32,
    numbered: u32,
    pub(crate) errors: Vec<ParseError>,
}

impl<'a> Scope<'a> {
    /// What a name or a label stands for.
    pub fn get(&self, name: Name<'a>) -> Option<&Local> {
        self.locals.get(&name.key())
    }

    /// Where an operand is defined, if it is a local name.
    pub fn definition(&self, operand: &Operand<'a>) -> Option<Definition> {
        let Term::Local(name) = operand.value else { return None };
        Some(self.get(name)?.definition)
    }

    fn define(
        &mut self,
        module: &Module<'a>,
        name: Option<Name<'a>>,
        definition: Definition,
        ty: Option<Type>,
    ) {
        let mut refuse = |name: Name<'_>, message| {
            self.errors.push(ParseError::new(ErrorKind::Redefined, module.span(name.0), message));
        };
        let number = name.map_or(Some(self.next_number), Name::number);
        let key = name.map_or_else(|| self.next_number.to_string().into(), Name::key);
        match name {
            Some(name) if number.is_some_and(|number| number < self.next_number) => {
                let next = self.next_number;
                refuse(name, format!("`%{key}` is out of order: the next free number is {next}"));
            }
            Some(name) if self.locals.contains_key(&key) => {
                refuse(name, format!("`%{key}` is defined twice in this function"));
            }
            _ => {}
        }
        let rank = number.map(|_| self.numbered);
        if let Some(number) = number {
            self.next_number = self.next_number.max(number.saturating_add(1));
            self.numbered += 1;
        }
        self.locals.entry(key).or_insert(Local { definition, ty, rank });
    }
}

impl<'a> Function<'a> {
    /// Every instruction, with its place.
    pub fn definitions(&self) -> impl Iterator<Item = (Definition, &Instruction<'a>)> {
        self.blocks.iter().enumerate().flat_map(|(number, block)| {
            let all = block.instructions.iter().enumerate();
            all.map(move |(at, it)| (Definition::Instruction(number, at), it))
        })
    }

    /// The instruction whose result an operand is.
    pub fn source(&self, scope: &Scope<'a>, operand: &Operand<'a>) -> Option<&Instruction<'a>> {
        let Definition::Instruction(block, at) = scope.definition(operand)? else { return None };
        self.blocks.get(block)?.instructions.get(at)
    }

    /// The way back from a pointer to its base: each instruction or constant expression that
    /// [derives](crate::Opcode::derives_pointer) it, with the pointer that this starts from.
    /// It is cut off after 32 steps, since unreachable code may go round in a circle.
    pub fn derivation<'t>(
        &'t self,
        scope: &Scope<'a>,
        mut pointer: &'t Operand<'a>,
    ) -> impl Iterator<Item = (&'t Instruction<'a>, &'t Operand<'a>)> {
        let back = move || {
            let step = match &pointer.value {
                Term::Expression(expression) => expression,
                _ => self.source(scope, pointer)?,
            };
            pointer = step.operands.first().filter(|_| step.op.derives_pointer())?;
            Some((step, pointer))
        };
        std::iter::from_fn(back).take(MAX_DERIVATION)
    }

    /// Its parameters, blocks and results by name.
    pub fn scope(&self, module: &Module<'a>) -> Scope<'a> {
        let mut scope = Scope::default();
        scope.locals.reserve(self.blocks.iter().map(|block| block.instructions.len()).sum());
        for (at, parameter) in self.parameters.iter().enumerate() {
            let ty = Some(parameter.ty.ty.clone());
            scope.define(module, parameter.name, Definition::Parameter(at), ty);
        }
        for (block_at, block) in self.blocks.iter().enumerate() {
            scope.define(module, block.label, Definition::Block(block_at), Some(Type::Label));
            for (at, instruction) in block.instructions.iter().enumerate() {
                let ty = module.result_type(instruction);
                if instruction.result.is_some() || ty.as_ref().is_some_and(|ty| *ty != Type::Void) {
                    let definition = Definition::Instruction(block_at, at);
                    scope.define(module, instruction.result, definition, ty);
                }
            }
        }
        scope
    }
}
