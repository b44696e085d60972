//! Compiles one function: its parameters, its variables, and the instructions that leave a block.

use super::{
    calls::{self, Declared},
    contents::{Variable, variables},
    link::{Linked, is_static},
    parameters::{self, word_count},
    runtime,
    validity::Rules,
    values::Values,
};
use crate::{
    address::{Space, offset_of},
    bits::mask,
    code::{CodeBuilder, Label},
    limits::{FRAME_REGISTERS, LOCAL_BYTES, PASSED_BYTES},
    program::{Binary, Op, Reg, Routine},
    ptx::{Assembler, Binding, Shape, Symbol, constant},
    stop::{Result, Stop},
};
use ptx_explorer_ptx::{
    Declaration, Directive, Element, Function, Instruction, Opcode, Operand, ScalarType, Signature,
    StateSpace, Statement, StatementKind,
};
use ptx_explorer_source::Code;
use std::collections::{HashMap, HashSet};

/// What `alloca` gives at least.
const STACK_ALIGNMENT: u64 = 8;

struct Body<'b, 'j, 'a> {
    linked: &'b Linked<'b, 'a>,
    rules: &'b mut Rules<'j>,
    /// See [`parameters::addressed`].
    addressed: HashSet<&'a str>,
    /// The register with the address of each variable on the stack, by its place and its name.
    stack: HashMap<(usize, String), Reg>,
    /// The bytes of each of a kernel's arguments, by the register with its address.
    arguments: HashMap<Reg, &'b [u8]>,
    /// One of its own parameters or results is in local memory.
    has_local_parameter: bool,
    results: Vec<Binding>,
    declared: Declared<'a>,
    /// By the label of each `.branchtargets`.
    branch_targets: HashMap<&'a str, Vec<Label>>,
    /// The labels that have been placed.
    placed: HashSet<Label>,
    values: Values,
}

fn variable_at(code: &mut CodeBuilder, Symbol { address, space, stride }: Symbol) -> Binding {
    Binding::Variable { address: code.constant(address), space, stride }
}

impl<'a> Body<'_, '_, 'a> {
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
            let (address, size) = (code.register(), code.constant(bytes));
            runtime::alloca(code, address, size, variable.storage.alignment.min(LOCAL_BYTES));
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
                code.steering.extend(&words);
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

    /// Declares a parameter or a result of a `.func`. Gives the words in which a parameter arrives.
    fn formal(
        &mut self,
        assembler: &mut Assembler<'_>,
        formal: &Declaration<'_>,
        is_result: bool,
    ) -> Result<Vec<Reg>> {
        let size = calls::size(formal)?;
        let variable = variables(formal)?.remove(0);
        let words =
            assembler.code.registers(if is_result { 0 } else { size.map_or(1, word_count) });
        assembler.code.steering.extend(&words);
        self.reserve(assembler.code, formal)?;
        let binding = match (formal.space, size) {
            (StateSpace::Reg, _) => Shape::of(formal)?.allocate(assembler.code),
            (_, None) if !is_result => {
                let stride = Some(variable.storage.stride);
                Binding::Variable { address: words[0], space: Space::Local, stride }
            }
            (_, Some(bytes)) if !is_result && !self.is_on_stack(&variable) => {
                Binding::Parameter { words: words.clone(), bytes }
            }
            _ => self.binding(assembler.code, &variable)?,
        };
        self.has_local_parameter |= matches!(binding, Binding::Variable { .. });
        if is_result {
            self.results.push(binding.clone());
        } else {
            if size.is_some() && !matches!(binding, Binding::Parameter { .. }) {
                self.declared.write(assembler, &binding, &words);
            }
            self.values.define(&variable.name, &binding, 0);
        }
        assembler.scopes.supply(variable.name, binding);
        Ok(words)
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
    fn receive(
        &mut self,
        assembler: &mut Assembler<'_>,
        function: &Function<'a>,
    ) -> Result<Vec<Reg>> {
        let (linked, mut words) = (self.linked, Vec::new());
        for (name, value) in &linked.environment {
            let (words, ty) = (
                vec![assembler.code.constant(*value)],
                ScalarType { element: Element::B32, lanes: 1 },
            );
            assembler.scopes.supply(name.clone(), Binding::Register { words, ty });
        }
        for (at, formal) in function.parameters.iter().enumerate() {
            let received = match function.is_kernel {
                true => self.kernel_parameter(assembler, formal, linked.arguments[at]),
                false => self.formal(assembler, formal, false).map(|own| words.extend(own)),
            };
            received.map_err(|stop| linked.source.at(formal.text, stop))?;
        }
        for formal in linked.function(function.name).iter().flat_map(|(it, _)| &it.results) {
            self.formal(assembler, formal, true)
                .map_err(|stop| linked.source.at(formal.text, stop))?;
        }
        for declaration in function.body.iter().filter_map(Statement::declaration) {
            self.reserve(assembler.code, declaration)
                .map_err(|stop| linked.source.at(declaration.text, stop))?;
        }
        Ok(words)
    }

    fn leave(&mut self, assembler: &mut Assembler<'_>) {
        let results =
            self.results.iter().filter_map(|it| self.declared.read(assembler, it.clone()));
        let words = results.flat_map(|(words, _)| words).collect();
        runtime::leave(assembler.code, words);
    }

    /// `brx.idx`, as a search among its targets.
    fn indexed_branch(
        &mut self,
        assembler: &mut Assembler<'_>,
        index: &Operand<'_>,
        list: &Operand<'_>,
    ) -> Result {
        let missing = || Stop::malformed("`brx.idx` ends with the label of a `.branchtargets`");
        let targets =
            list.word().and_then(|list| self.branch_targets.get(list)).ok_or_else(missing)?;
        let index = narrowed(assembler, index, 32)?;
        let code = &mut *assembler.code;
        let (condition, outside) = (code.register(), code.label());
        let all: Vec<_> = targets.iter().copied().chain([outside]).collect();
        let mut pending = vec![(code.label(), 0..all.len())];
        while let Some((label, range)) = pending.pop() {
            code.place(label);
            if range.len() == 1 {
                code.push(Op::Jump(all[range.start]));
                continue;
            }
            let (middle, yes, no) = (range.start.midpoint(range.end), code.label(), code.label());
            let b = code.constant(middle as u64);
            code.push(Op::Less(Binary { to: condition, a: index, b, mask: 0 }));
            code.push(Op::Branch { condition, yes, no });
            pending.extend([(no, middle..range.end), (yes, range.start..middle)]);
        }
        code.place(outside);
        let message = format!(
            "the index of this branch is not below {}, the number of its targets",
            targets.len()
        );
        code.push(Op::Stop(Stop::fault(Code::OutOfBounds, message)));
        Ok(())
    }

    fn instruction(&mut self, assembler: &mut Assembler<'_>, it: &Instruction<'_>) -> Result {
        self.rules.check(assembler, it)?;
        self.values.observe(assembler, it);
        let bits = it.name.types().next().map_or(64, ScalarType::bits);
        match (it.name.opcode, &it.operands[..]) {
            (Opcode::Call, _) => self.declared.call(assembler, self.linked, it)?,
            (Opcode::Ret, _) => self.leave(assembler),
            (Opcode::Brx, [index, list]) => self.indexed_branch(assembler, index, list)?,
            (Opcode::Alloca, [to, bytes, alignment @ ..]) => {
                let stated = alignment.first().map_or(Some(1), |it| constant(it)?.integer());
                let stated = stated.filter(|it| it.is_power_of_two() || *it == 0);
                let stated =
                    stated.ok_or_else(|| Stop::malformed("an alignment must be a power of two"))?;
                let (to, bytes) = (destination(assembler, to)?, narrowed(assembler, bytes, bits)?);
                runtime::alloca(
                    assembler.code,
                    to,
                    bytes,
                    stated.clamp(STACK_ALIGNMENT, LOCAL_BYTES),
                );
            }
            (Opcode::Stacksave, [to]) => {
                let to = destination(assembler, to)?;
                runtime::save_stack(assembler.code, to);
            }
            (Opcode::Stackrestore, [top]) => {
                let top = narrowed(assembler, top, bits)?;
                runtime::restore_stack(assembler.code, top);
            }
            _ if it.name.spaces().any(StateSpace::is_param) => {
                let argument = |address| self.arguments.get(&address).copied();
                parameters::instruction(assembler, it, argument, self.has_local_parameter)?;
            }
            _ => assembler.instruction(it)?,
        }
        Ok(())
    }

    /// One that a label names: a prototype, or a list of targets.
    fn list(
        &mut self,
        assembler: &Assembler<'_>,
        label: &'a str,
        directive: &Directive<'a>,
    ) -> Result {
        if directive.name == ".branchtargets" {
            let mut targets = Vec::new();
            let mut words = directive.arguments.iter().peekable();
            while let Some(name) = words.next() {
                // `L<3>` stands for `L0, L1, L2`.
                match words
                    .next_if(|count| count.parse::<u32>().is_ok())
                    .and_then(|it| it.parse::<u32>().ok())
                {
                    Some(count) => {
                        for number in 0..count {
                            targets.push(assembler.scopes.label(&format!("{name}{number}"))?);
                        }
                    }
                    None => targets.push(assembler.scopes.label(name)?),
                }
            }
            self.branch_targets.insert(label, targets);
            return Ok(());
        }
        let signature = match (directive.name, directive.arguments.first()) {
            (".calltargets", Some(first)) => self.linked.function(first).map(|(it, _)| it.clone()),
            _ => Signature::parse(directive.text),
        };
        let unread = || Stop::malformed(format!("this `{}` gives no signature", directive.name));
        self.declared.signatures.insert(label, signature.ok_or_else(unread)?);
        Ok(())
    }

    fn statement(
        &mut self,
        assembler: &mut Assembler<'_>,
        statement: &Statement<'a>,
        previous: Option<&Statement<'a>>,
    ) -> Result {
        match (&statement.kind, previous.map(|it| &it.kind)) {
            (StatementKind::Declaration(declaration), _)
                if declaration.space != StateSpace::Reg =>
            {
                for variable in variables(declaration)? {
                    let binding = self.binding(assembler.code, &variable)?;
                    assembler.scopes.bind(&variable.name, binding)?;
                }
                Ok(())
            }
            (StatementKind::Directive(directive), Some(StatementKind::Label(label)))
                if matches!(
                    directive.name,
                    ".callprototype" | ".calltargets" | ".branchtargets"
                ) =>
            {
                self.list(assembler, label, directive)
            }
            (StatementKind::Label(name), _)
                if !self.placed.insert(assembler.scopes.label(name)?) =>
            {
                Err(Stop::malformed(format!("the label `{name}` is defined twice in one scope")))
            }
            _ if statement.is_unfinished() => Err(Stop::malformed("this instruction has no `;`")),
            _ => assembler.statement(statement, |assembler, it| self.instruction(assembler, it)),
        }
    }
}

/// The low bits of an operand, in a new register.
fn narrowed(assembler: &mut Assembler<'_>, operand: &Operand<'_>, bits: u32) -> Result<Reg> {
    let (value, kept) = (assembler.value(operand, None)?.0, assembler.code.constant(mask(bits)));
    Ok(assembler.binary(Op::And, value, kept))
}

fn destination(assembler: &mut Assembler<'_>, operand: &Operand<'_>) -> Result<Reg> {
    let to = assembler.value(operand, None)?.0;
    assembler.require_writable(&[to]).map(|()| to)
}

pub fn routine<'a>(
    code: &mut CodeBuilder,
    linked: &Linked<'_, 'a>,
    rules: &mut Rules<'_>,
    function: &Function<'a>,
) -> Result<Routine> {
    let mut body = Body {
        linked,
        rules,
        addressed: parameters::addressed(function),
        stack: HashMap::new(),
        arguments: HashMap::new(),
        has_local_parameter: false,
        results: Vec::new(),
        declared: Declared::default(),
        branch_targets: HashMap::new(),
        placed: HashSet::new(),
        values: Values::default(),
    };
    let (source, entry, symbols) = (linked.source, code.here(), |name: &str| linked.symbol(name));
    code.site = source.site(function.text);
    let mut assembler = Assembler::new(code, &function.body, &symbols);
    let parameters = body.receive(&mut assembler, function)?;
    let mut previous = None;
    for statement in &function.body {
        assembler.code.site = source.site(statement.text);
        body.statement(&mut assembler, statement, previous.replace(statement))
            .map_err(|stop| source.at(statement.text, stop))?;
        if assembler.code.frame.len() > FRAME_REGISTERS {
            return Err(Stop::limit(format!("`{}` has too many registers", function.name)));
        }
    }
    // The closing brace returns too.
    assembler.code.site = source.site(&function.text[function.text.len() - 1..]);
    body.leave(&mut assembler);
    let (frame, steering) = code.end_routine();
    let (name, values) = (function.name.into(), body.values.finish());
    Ok(Routine { name, entry, frame, parameters, steering, idle: Vec::new(), values })
}
