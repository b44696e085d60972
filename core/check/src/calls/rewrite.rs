//! IR that takes the place of one instruction, and the trial that it must pass first.

use super::CallShape;
use crate::{
    SafeFix,
    callees::has_only_type_suffixes,
    context::Context,
    finding::Repair,
    flow::Origin,
    setup::{Examination, Setup},
};
use indexmap::IndexSet;
use llvm_ir_parser::{
    Function, IntPredicate, Opcode, Span, Statement, TokenKind, Type, Typed, Value, tokens,
    tree::Instruction,
};
use ptx_explorer_source::{Edit, apply_edits, line_break};

pub const RESULT: &str = "%result";

/// Its lines use `%op0`, `%op1`… and define [`RESULT`]. Any other local name is a temporary.
#[derive(Debug, Clone, Default)]
pub struct Rewrite {
    pub title: String,
    /// `None` for a guess.
    pub kind: Option<SafeFix>,
    pub lines: Vec<String>,
    pub declarations: Vec<String>,
    /// All that changes is the name that is called.
    pub callee: Option<String>,
}

/// The line with each local name as `rename` gives it.
pub fn with_locals(line: &str, mut rename: impl FnMut(&str) -> String) -> String {
    let locals = tokens(line).filter(|token| token.kind == TokenKind::Local);
    let edits: Vec<_> =
        locals.map(|token| Edit::replace(Span::of(line, token.text), rename(token.text))).collect();
    apply_edits(line, &edits)
}

pub fn operand_position(local: &str) -> Option<usize> {
    local.strip_prefix("%op")?.parse().ok()
}

impl Rewrite {
    pub fn new(kind: impl Into<Option<SafeFix>>, title: impl Into<String>) -> Self {
        Self { title: title.into(), kind: kind.into(), ..Self::default() }
    }

    pub fn guess(self) -> Self {
        Self { kind: None, ..self }
    }

    /// Adds an instruction whose result, if it has one, is the local `result`.
    pub fn push(&mut self, statement: Statement, result: &str) {
        self.lines.push(statement.defining(Value::Spelt(result.into())).to_string());
    }

    pub fn call(&mut self, callee: &CallShape, arguments: &[String], result: &str) {
        let declaration = callee.declaration();
        self.push(declaration.call(arguments.iter().cloned().map(Value::Spelt)), result);
        self.declarations.push(declaration.to_string());
    }

    pub fn renaming(
        kind: impl Into<Option<SafeFix>>,
        shape: &CallShape,
        name: &str,
        title: String,
    ) -> Self {
        let mut rewrite = Self { callee: Some(name.into()), ..Self::new(kind, title) };
        let arguments: Vec<_> = shape.operand_names().collect();
        rewrite.call(&shape.named(name), &arguments, RESULT);
        rewrite
    }

    /// Calls `right`, which is `stem` with the suffixes of the call's types.
    pub fn resuffixing(shape: &CallShape, stem: &str, right: &str) -> Self {
        let kind = SafeFix::Suffix.only_if(has_only_type_suffixes(&shape.name, stem));
        Self::renaming(kind, shape, right, format!("Call `{right}`"))
    }

    /// Converts a value without changing what it stands for, into `name` or a new temporary.
    pub fn convert(
        &mut self,
        value: &str,
        from: &Type,
        to: &Type,
        name: Option<&str>,
    ) -> Option<String> {
        let op = match (from, to) {
            _ if from == to => return Some(value.to_owned()),
            // An address in a block's shared memory is one in its cluster's too.
            (Type::Ptr(3), Type::Ptr(7)) | (Type::Ptr(7), Type::Ptr(3)) => {
                let number = self.convert(value, from, &Type::Int(64), None)?;
                return self.convert(&number, &Type::Int(64), to, name);
            }
            (Type::Ptr(_), Type::Ptr(_)) => Opcode::AddrSpaceCast,
            (Type::Ptr(_), Type::Int(_)) => Opcode::PtrToInt,
            (Type::Int(_), Type::Ptr(_)) => Opcode::IntToPtr,
            _ if from.bits().is_some() && from.bits() == to.bits() => Opcode::BitCast,
            (Type::Int(_), Type::Int(1)) => Opcode::ICmp,
            (Type::Int(narrow), Type::Int(wide)) if narrow < wide => Opcode::ZExt,
            (Type::Int(_), Type::Int(_)) => Opcode::Trunc,
            _ => return None,
        };
        let name = name.map_or_else(|| format!("%t{}", self.lines.len()), str::to_owned);
        let value = Typed::spelt(from, value);
        let statement = match op {
            Opcode::ICmp => Statement::compare(IntPredicate::Ne, &value, &Value::Int(0)),
            cast => Statement::cast(cast, &value, to),
        };
        self.push(statement, &name);
        Some(name)
    }

    /// What the checker makes of it, as IR that no reader has upgraded.
    pub fn trial(&self, setup: &Setup<'_, '_>, shape: &CallShape) -> Examination {
        let mut function = Function::new("trial", shape.result.clone());
        for (at, (ty, origin)) in shape.operands.iter().enumerate() {
            if !matches!(origin, Origin::Integer(_)) {
                function.add_parameter(ty.clone(), format!("op{at}"));
            }
        }
        let value =
            |local: &str| match operand_position(local).and_then(|at| shape.operands.get(at)) {
                Some((_, Origin::Integer(value))) => value.to_string(),
                Some(_) => local.to_owned(),
                None if local == RESULT => local.to_owned(),
                None => format!("%t.{}", &local[1..]),
            };
        function.extend(self.lines.iter().map(|line| with_locals(line, value)));
        function.ret(Some(Value::Spelt(RESULT.into())));
        let module = format!("{}\n{function}", self.declarations.join("\n"));
        let setup = Setup { in_memory: true, is_fragment: false, is_trial: true, ..*setup };
        (setup.examine)(&module, &setup)
    }

    pub fn passes(&self, setup: &Setup<'_, '_>, shape: &CallShape) -> bool {
        !setup.is_trial && !self.trial(setup, shape).fails()
    }

    fn spelt(&self, it: &Instruction<'_>, stem: &str) -> Vec<String> {
        let mut temporaries = IndexSet::new();
        let mut rename =
            |local: &str| match operand_position(local).and_then(|at| it.operands.get(at)) {
                Some(operand) => operand.text.to_owned(),
                None if local == RESULT => it.result.map_or(RESULT, |name| name.0).to_owned(),
                None => {
                    let (at, _) = temporaries.insert_full(local.to_owned());
                    format!("%{stem}.{at}")
                }
            };
        let unnamed = if it.result.is_none() { format!("{RESULT} = ") } else { String::new() };
        self.lines
            .iter()
            .map(|line| with_locals(line.strip_prefix(&unnamed).unwrap_or(line), &mut rename))
            .collect()
    }

    /// `help`, and then what to write at `it`.
    pub fn advice(&self, help: Option<&str>, it: &Instruction<'_>) -> String {
        let way = match &self.spelt(it, "t")[..] {
            [line] if line.len() <= 160 && self.callee.is_none() => match &self.title {
                title if title.starts_with("Call `") => format!("Write `{line}`."),
                title => format!("{title}: `{line}`."),
            },
            _ => format!("{}.", self.title),
        };
        help.map_or(way.clone(), |help| format!("{help} {way}"))
    }

    /// New lines have neither the operand bundles of a call nor the edges of an `invoke`.
    pub fn kind_at(&self, it: &Instruction<'_>) -> Option<SafeFix> {
        let has_more = it.word("[").is_some() || it.is_terminator();
        self.kind.filter(|_| self.callee.is_some() || !has_more)
    }

    /// For one that needs no declarations.
    pub fn repair(&self, cx: &mut Context<'_, '_>, it: &Instruction<'_>) -> Repair {
        Repair::new(self.kind_at(it), &self.title, self.edit(cx, it).into_iter().collect())
    }

    pub fn edit(&self, cx: &mut Context<'_, '_>, it: &Instruction<'_>) -> Option<Edit> {
        let (source, span) = (cx.module.source, cx.span(it.text));
        if let Some((new, old)) = self.callee.as_ref().zip(it.called()) {
            return (*new != old.key())
                .then(|| Edit::replace(cx.span(old.0), Value::Global(new.clone()).to_string()));
        }
        let mut lines = self.spelt(it, &cx.fresh_stem());
        // Those that keep a call where it is.
        let words = cx.module.expand(&it.attributes).map(|one| one.name);
        let guards = words.filter(|word| ["convergent", "nomerge"].contains(word));
        let guards: String = guards.flat_map(|word| [" ", word]).collect();
        let place = it.attachments.iter().find(|one| one.kind == "!dbg");
        for line in &mut lines {
            if line.contains("@llvm.nvvm.") && line.ends_with(')') {
                *line += &guards;
            }
            line.extend(place.into_iter().flat_map(|place| [", ", place.text]));
        }
        Some(match lines[..] {
            [] => Edit::remove(source, span),
            _ => Edit::replace(span, lines.join(&line_break(source, span.start))),
        })
    }
}
