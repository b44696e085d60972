//! Goes through a module: its types, globals, metadata and functions.

use super::{Verifier, types};
use crate::{
    ErrorKind, Opcode, ParseError, Type,
    limits::MAX_ERRORS,
    tree::{
        Attachment, Function, Global, Instruction, Metadata, MetadataDefinition, Module, Operand,
        Scope, Term, address_space,
    },
};
use std::collections::{HashMap, HashSet};

impl Module<'_> {
    /// Undefined and redefined names, wrong types, flags and keywords out of place, and malformed
    /// control flow, in the order of the text, and at most 100. A call of an `llvm.*` function
    /// needs no declaration here, as in LLVM 18 and later.
    pub fn verify(&self) -> Vec<ParseError> {
        let functions = self.functions.iter().map(|one| (one.name, &one.attributes));
        let variables = self.globals.iter().map(|one| (one.name, &one.prefix));
        let mut spaces: HashMap<_, _> = functions
            .chain(variables)
            .map(|(name, words)| (name.key(), address_space(words)))
            .collect();
        for alias in self.globals.iter().filter(|one| one.kind == "alias") {
            if let Some(Type::Ptr(space)) = alias.value.as_ref().map(|value| &value.ty.ty) {
                spaces.insert(alias.name.key(), *space);
            }
        }
        let mut verifier = Verifier {
            module: self,
            scope: Scope::default(),
            comdats: HashSet::new(),
            without_size: types::without_size(self),
            spaces,
            errors: Vec::new(),
        };
        verifier.define_comdats();
        self.types.iter().flat_map(|one| &one.body).for_each(|body| verifier.body(body));
        self.pointees.iter().for_each(|pointee| verifier.spelt(pointee));
        self.globals.iter().for_each(|global| verifier.global(global));
        self.groups.iter().for_each(|group| verifier.group_words(group));
        self.metadata.iter().for_each(|definition| verifier.metadata(definition));
        self.functions.iter().for_each(|function| verifier.function(function));
        verifier.errors.sort_by_key(|error| error.span);
        verifier.errors.dedup_by_key(|error| error.span);
        verifier.errors
    }
}

impl<'a> Verifier<'_, 'a> {
    fn references(&mut self, metadata: &Metadata<'a>) {
        match metadata {
            Metadata::Reference(name) => self.require(*name),
            Metadata::Node(node) => node.fields.iter().for_each(|one| self.references(&one.value)),
            _ => {}
        }
    }

    fn node(&mut self, metadata: &Metadata<'a>) {
        self.references(metadata);
        metadata.walk(&mut |operand| {
            self.operand(operand);
            self.not_local(operand);
        });
    }

    fn metadata(&mut self, definition: &MetadataDefinition<'a>) {
        let (name, node) = (definition.name, &definition.node);
        node.fields.iter().for_each(|field| self.node(&field.value));
        if name.number().is_some() {
            return;
        }
        if node.distinct || node.kind.is_some() || name.0[1..].starts_with(char::is_numeric) {
            let message = "named metadata is a plain list, as in `!name = !{!0}`";
            return self.report(ErrorKind::Syntax, name.0, message);
        }
        for field in &node.fields {
            if !matches!(field.value, Metadata::Reference(_))
                && !field.text.starts_with("!DIExpression")
            {
                let message = "named metadata lists only numbered nodes, such as `!0`";
                self.report(ErrorKind::Syntax, field.text, message);
            }
        }
    }

    fn attachments(&mut self, all: &[Attachment<'a>]) {
        all.iter().for_each(|attachment| self.node(&attachment.value));
    }

    fn global(&mut self, global: &Global<'a>) {
        self.global_words(global);
        self.spelt(&global.ty);
        global.value.iter().for_each(|value| value.walk(&mut |one| self.operand(one)));
        self.attachments(&global.attachments);
        let is_variable = matches!(global.kind, "global" | "constant");
        match &global.value {
            Some(value) if !is_variable && !matches!(value.ty.ty, Type::Ptr(_)) => {
                let message = format!("an `{}` stands for a pointer", global.kind);
                self.report(ErrorKind::Type, value.text, message);
            }
            Some(_) if is_variable => self.needs_size(&global.ty.ty, global.ty.text, global.kind),
            None if types::is_abstract(&global.ty.ty) => {
                self.needs_size(&global.ty.ty, global.ty.text, global.kind);
            }
            _ => {}
        }
    }

    fn operand(&mut self, operand: &Operand<'a>) {
        self.of_value(&operand.ty);
        let (text, ty) = (operand.text, &operand.ty.ty);
        let defined = match &operand.value {
            Term::Local(name) => match self.scope.get(*name) {
                Some(local) => local.ty.clone(),
                None => {
                    let what = if *ty == Type::Label { "the block " } else { "" };
                    let message = format!("{what}`{text}` is not defined in this function");
                    return self.report(ErrorKind::Undefined, text, message);
                }
            },
            Term::Global(name) => {
                self.require(*name);
                self.spaces.get(&name.key()).copied().map(Type::Ptr)
            }
            Term::Expression(expression) => {
                self.operation(expression);
                self.flags(expression, true);
                expression.operands.iter().for_each(|one| self.not_local(one));
                self.module.result_type(expression).filter(|_| !operand.ty.text.is_empty())
            }
            Term::Metadata(metadata) => return self.references(metadata),
            _ => return self.constant(operand),
        };
        if let Some(defined) = defined.filter(|defined| !self.same(defined, ty)) {
            let message = format!("`{text}` has the type `{defined}`, and is used here as `{ty}`");
            self.report(ErrorKind::Type, text, message);
        }
    }

    fn instruction(&mut self, it: &Instruction<'a>) {
        if let Some(callee) = it.callee.as_deref() {
            self.call_words(it);
            if !it.calls_intrinsic() && it.asm().is_none() {
                callee.walk(&mut |one| self.operand(one));
            }
        }
        for operand in &it.operands {
            operand.walk(&mut |one| self.operand(one));
            if let Term::Global(name) = operand.value
                && name.key().starts_with("llvm.")
                && self.module.function(&name.key()).is_some()
            {
                let message = "an intrinsic has no address: it can only be called";
                self.report(ErrorKind::Type, operand.text, message);
            }
        }
        self.attachments(&it.attachments);
        self.operation(it);
        self.flags(it, false);
        self.clauses(it);
        self.orderings(it);
    }

    fn head(&mut self, function: &Function<'a>) {
        self.of_result(&function.result);
        self.function_words(function);
        function.parameters.iter().for_each(|parameter| self.of_value(&parameter.ty));
        self.attachments(&function.attachments);
        if function.name.key().starts_with("llvm.") && !function.blocks.is_empty() {
            let message = "only LLVM can define a function whose name starts with `llvm.`";
            self.report(ErrorKind::Redefined, function.name.0, message);
        }
    }

    fn function(&mut self, function: &Function<'a>) {
        self.scope = function.scope(self.module);
        let room = MAX_ERRORS.saturating_sub(self.errors.len());
        self.errors.extend(self.scope.errors.drain(..).take(room));
        self.head(function);
        for it in function.instructions().filter(|it| it.op != Opcode::Unreadable) {
            self.instruction(it);
            let returned = it.operands.first().map_or(&Type::Void, |value| &value.ty.ty);
            if it.op == Opcode::Ret && !self.same(returned, &function.result.ty) {
                let (name, result) = (function.name.0, &function.result.ty);
                let message = format!("`{name}` returns `{result}`, and this returns `{returned}`");
                self.report(ErrorKind::Type, it.core, message);
            }
        }
        self.flow(function);
    }
}
