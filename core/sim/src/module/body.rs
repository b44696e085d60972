//! Compiles one function, and hands each of its statements on.

use super::{control, frame::Frame, link::Linked, validity, values::Values};
use crate::{
    code::{CodeBuilder, Label},
    limits::FRAME_REGISTERS,
    program::Routine,
    ptx::Assembler,
    stop::{Result, Stop},
};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::{
    Directive, Function, Instruction, Opcode, Signature, StateSpace, Statement, StatementKind,
};
use std::collections::{HashMap, HashSet};

struct Body<'b, 'a> {
    linked: &'b Linked<'b, 'a>,
    /// The module's target.
    cell: Option<Cell>,
    frame: Frame<'b, 'a>,
    /// By the label of each `.branchtargets`.
    branch_targets: HashMap<&'a str, Vec<Label>>,
    /// The labels that have been placed.
    placed: HashSet<Label>,
    values: Values,
}

impl<'a> Body<'_, 'a> {
    fn instruction(&mut self, assembler: &mut Assembler<'_>, it: &Instruction<'_>) -> Result {
        self.values.observe(assembler, it);
        match it.name.opcode {
            Opcode::Call => self.frame.declared.call(assembler, self.linked, it),
            Opcode::Ret => {
                self.frame.leave(assembler);
                Ok(())
            }
            Opcode::Brx => control::indexed_branch(assembler, it, &self.branch_targets),
            Opcode::Alloca | Opcode::Stacksave | Opcode::Stackrestore => {
                control::stack(assembler, it)
            }
            _ if it.name.spaces().any(StateSpace::is_param) => {
                self.frame.use_parameter(assembler, it)
            }
            _ => assembler.instruction(it),
        }
    }

    /// One that a label names: a prototype, or a list of targets.
    fn list(
        &mut self,
        assembler: &Assembler<'_>,
        label: &'a str,
        directive: &Directive<'a>,
    ) -> Result {
        if directive.name == ".branchtargets" {
            self.branch_targets.insert(label, control::targets(assembler, directive)?);
            return Ok(());
        }
        let signature = match (directive.name, directive.arguments.first()) {
            (".calltargets", Some(first)) => self.linked.function(first).map(|(it, _)| it.clone()),
            _ => Signature::parse(directive.text),
        };
        let unread = || Stop::malformed(format!("this `{}` gives no signature", directive.name));
        self.frame.declared.signatures.insert(label, signature.ok_or_else(unread)?);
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
                self.frame.declare(assembler, declaration)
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
            _ => assembler.statement(statement, |assembler, it| {
                validity::check(assembler, statement, it, self.cell)?;
                self.instruction(assembler, it)
            }),
        }
    }
}

pub fn routine<'a>(
    code: &mut CodeBuilder,
    linked: &Linked<'_, 'a>,
    cell: Option<Cell>,
    function: &Function<'a>,
) -> Result<Routine> {
    let mut body = Body {
        linked,
        cell,
        frame: Frame::new(linked, function),
        branch_targets: HashMap::new(),
        placed: HashSet::new(),
        values: Values::default(),
    };
    let (source, entry, symbols) = (linked.source, code.here(), |name: &str| linked.symbol(name));
    code.site = source.site(function.text);
    let mut assembler = Assembler::new(code, &function.body, &symbols);
    let parameters = body.frame.receive(&mut assembler, function, &mut body.values)?;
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
    body.frame.leave(&mut assembler);
    let (frame, shared_addresses) = code.end_routine();
    let (name, values) = (function.name.into(), body.values.finish());
    Ok(Routine {
        name,
        entry,
        frame,
        shared_addresses,
        parameters,
        values,
        facts: Default::default(),
    })
}
