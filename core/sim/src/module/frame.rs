//! Where a function's parameters, results and variables are: in registers, or on the stack.

use super::{
    calls::{self, Declared},
    contents::{Variable, variables},
    link::{Linked, is_static},
    parameters::{self, word_count},
    values::Values,
};
use crate::{
    address::{Space, offset_of},
    code::CodeBuilder,
    limits::{LOCAL_BYTES, PASSED_BYTES},
    program::{Action, Reg},
    ptx::{Assembler, Binding, Shape, Symbol},
    stop::{Result, Stop},
};
use ptx_explorer_ptx::{Declaration, Function, Instruction, StateSpace, Statement};
use std::collections::{HashMap, HashSet};

pub struct Frame<'b, 'a> {
    linked: &'b Linked<'b, 'a>,
    /// See [`parameters::addressed`].
    addressed: HashSet<&'a str>,
    /// The register with the address of each variable on the stack, by its place and its name.
    stack: HashMap<(usize, String), Reg>,
    /// The bytes of each of a kernel's arguments, by the register with its address.
    arguments: HashMap<Reg, &'b [u8]>,
    /// One of its own parameters or results is in local memory.
    has_local_parameter: bool,
    results: Vec<Binding>,
    pub declared: Declared<'a>,
}

fn variable_at(code: &mut CodeBuilder, Symbol { address, space, stride }: Symbol) -> Binding {
    Binding::Variable { address: code.address(address, space), space, stride }
}

impl<'b, 'a> Frame<'b, 'a> {
    pub fn new(linked: &'b Linked<'b, 'a>, function: &Function<'a>) -> Self {
        Self {
            linked,
            addressed: parameters::addressed(function),
            stack: HashMap::new(),
            arguments: HashMap::new(),
            has_local_parameter: false,
            results: Vec::new(),
            declared: Declared::default(),
        }
    }

    fn is_on_stack(&self, variable: &Variable<'_>) -> bool {
        variable.space == StateSpace::Local
            || variable.space.is_param() && self.addressed.contains(variable.name.as_str())
    }

    fn key(&self, variable: &Variable<'_>) -> (usize, String) {
        (self.linked.source.offset(variable.storage.name), variable.name.clone())
    }

    /// The stack grows once, at the start, however often a thread passes the declaration.
    fn reserve(&mut self, code: &mut CodeBuilder, declaration: &Declaration<'_>) -> Result {
        if declaration.space != StateSpace::Local && !declaration.space.is_param() {
            return Ok(());
        }
        for variable in variables(declaration)? {
            let Some(bytes) = variable.storage.bytes.filter(|_| self.is_on_stack(&variable)) else {
                continue;
            };
            let size = code.constant(bytes);
            let address = code.allocate(size, variable.storage.alignment.min(LOCAL_BYTES));
            self.stack.insert(self.key(&variable), address);
            self.declared.sizes.extend(variable.space.is_param().then_some((address, bytes)));
        }
        Ok(())
    }

    fn binding(&mut self, code: &mut CodeBuilder, variable: &Variable<'_>) -> Result<Binding> {
        let (name, stride) = (&variable.name, Some(variable.storage.stride));
        if let Some(symbol) = self.linked.variable(variable).filter(|_| is_static(variable.space)) {
            return Ok(variable_at(code, symbol));
        }
        match variable.storage.bytes.filter(|_| variable.space.is_param()) {
            Some(bytes) if bytes > PASSED_BYTES => {
                Err(Stop::limit(format!("`{name}` is too large for a parameter")))
            }
            Some(bytes) if !self.is_on_stack(variable) => {
                let words = code.registers(word_count(bytes));
                Ok(Binding::Parameter { words, bytes })
            }
            _ => match self.stack.get(&self.key(variable)) {
                Some(&address) => Ok(Binding::Variable { address, space: Space::Local, stride }),
                None => {
                    Err(Stop::malformed(format!("`{name}` cannot be declared so in a function")))
                }
            },
        }
    }

    /// Declares a parameter of a `.func`, and gives the words in which it arrives.
    fn parameter(
        &mut self,
        assembler: &mut Assembler<'_>,
        formal: &Declaration<'_>,
        values: &mut Values,
    ) -> Result<Vec<Reg>> {
        let (size, variable) = (calls::size(formal)?, variables(formal)?.remove(0));
        let words = assembler.code.registers(size.map_or(1, word_count));
        let binding = match size {
            // Variable arguments stay on the caller's stack.
            None => {
                let stride = Some(variable.storage.stride);
                self.has_local_parameter = true;
                Binding::Variable { address: words[0], space: Space::Local, stride }
            }
            Some(bytes) if formal.space.is_param() && !self.is_on_stack(&variable) => {
                Binding::Parameter { words: words.clone(), bytes }
            }
            Some(_) => {
                let binding = self.formal(assembler.code, formal, &variable)?;
                self.declared.write(assembler, &binding, &words);
                binding
            }
        };
        values.define(&variable.name, &binding, 0);
        assembler.scopes.supply(variable.name, binding);
        Ok(words)
    }

    fn result(&mut self, assembler: &mut Assembler<'_>, formal: &Declaration<'_>) -> Result {
        for variable in variables(formal)? {
            let binding = self.formal(assembler.code, formal, &variable)?;
            self.results.push(binding.clone());
            assembler.scopes.supply(variable.name, binding);
        }
        Ok(())
    }

    /// A new place for a parameter or a result.
    fn formal(
        &mut self,
        code: &mut CodeBuilder,
        formal: &Declaration<'_>,
        variable: &Variable<'_>,
    ) -> Result<Binding> {
        if formal.space == StateSpace::Reg {
            return Ok(Shape::of(formal)?.allocate(code));
        }
        self.has_local_parameter |= self.is_on_stack(variable);
        self.reserve(code, formal)?;
        self.binding(code, variable)
    }

    fn kernel_parameter(
        &mut self,
        assembler: &mut Assembler<'_>,
        formal: &Declaration<'_>,
        generic: u64,
    ) -> Result {
        for Variable { name, storage, .. } in variables(formal)? {
            let (space, start) = (Space::Parameter, offset_of(generic));
            let address = assembler.code.constant(space.narrow(generic));
            let bytes = self.linked.parameters[start..].get(..storage.bytes.unwrap_or(0) as usize);
            self.arguments.extend(bytes.map(|bytes| (address, bytes)));
            assembler
                .scopes
                .supply(name, Binding::Variable { address, space, stride: Some(storage.stride) });
        }
        Ok(())
    }

    /// Gives the registers in which the parameters arrive.
    pub fn receive(
        &mut self,
        assembler: &mut Assembler<'_>,
        function: &Function<'a>,
        values: &mut Values,
    ) -> Result<Vec<Reg>> {
        let (linked, mut words) = (self.linked, Vec::new());
        for (at, formal) in function.parameters.iter().enumerate() {
            let received = match function.is_kernel {
                true => self.kernel_parameter(assembler, formal, linked.arguments[at]),
                false => self.parameter(assembler, formal, values).map(|own| words.extend(own)),
            };
            received.map_err(|stop| linked.source.at(formal.text, stop))?;
        }
        for formal in linked.function(function.name).iter().flat_map(|(it, _)| &it.results) {
            self.result(assembler, formal).map_err(|stop| linked.source.at(formal.text, stop))?;
        }
        for declaration in function.body.iter().filter_map(Statement::declaration) {
            self.reserve(assembler.code, declaration)
                .map_err(|stop| linked.source.at(declaration.text, stop))?;
        }
        Ok(words)
    }

    /// Returns, with the results.
    pub fn leave(&self, assembler: &mut Assembler<'_>) {
        let results =
            self.results.iter().filter_map(|it| self.declared.read(assembler, it.clone()));
        let words: Vec<_> = results.flat_map(|(words, _)| words).collect();
        assembler.code.act(Action::Return, &words, &[]);
    }

    /// Brings the variables of a declaration in the body into scope.
    pub fn declare(
        &mut self,
        assembler: &mut Assembler<'_>,
        declaration: &Declaration<'_>,
    ) -> Result {
        for variable in variables(declaration)? {
            let binding = self.binding(assembler.code, &variable)?;
            assembler.scopes.bind(&variable.name, binding)?;
        }
        Ok(())
    }

    /// Emits an instruction that names the `.param` space.
    pub fn use_parameter(&self, assembler: &mut Assembler<'_>, it: &Instruction<'_>) -> Result {
        let argument = |address| self.arguments.get(&address).copied();
        parameters::instruction(assembler, it, argument, self.has_local_parameter)
    }
}
