//! The faults that are not of syntax: names, types and control flow. It is a part of what LLVM's
//! reader and verifier check, and leaves alone whatever one of 15 to 23 accepts.

mod constants;
mod flow;
mod operations;
mod words;

use crate::{
    ErrorKind, ParseError, Type,
    limits::MAX_ERRORS,
    tree::{Attachment, Function, Metadata, Module, Name, Node, Operand, Scope, Spelt, Term},
};
use std::borrow::Cow;

struct Verifier<'m, 'a> {
    module: &'m Module<'a>,
    scope: Scope<'a>,
    errors: Vec<ParseError>,
}

impl Module<'_> {
    /// Undefined and redefined names, wrong types and malformed control flow, in the order of the
    /// text, and at most 100. A call of an `llvm.*` function needs no declaration here, as in
    /// LLVM 18 and later.
    pub fn verify(&self) -> Vec<ParseError> {
        let mut verifier = Verifier { module: self, scope: Scope::default(), errors: Vec::new() };
        self.types.iter().flat_map(|one| &one.body).for_each(|body| verifier.spelt(body));
        for global in &self.globals {
            verifier.spelt(&global.ty);
            global.value.iter().for_each(|value| value.walk(&mut |one| verifier.operand(one)));
            verifier.attachments(&global.attachments);
        }
        self.metadata.iter().for_each(|definition| verifier.node(&definition.node));
        self.functions.iter().for_each(|function| verifier.function(function));
        verifier.errors.sort_by_key(|error| error.span);
        verifier.errors.dedup();
        verifier.errors
    }
}

impl<'a> Verifier<'_, 'a> {
    fn report(&mut self, kind: ErrorKind, part: &str, message: impl Into<String>) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(ParseError::new(kind, self.module.span(part), message.into()));
        }
    }

    /// What could not be read counts as defined.
    fn is_defined(&self, sigil: u8, key: Cow<'_, str>) -> bool {
        let index: &std::collections::HashMap<(u8, Cow<'_, str>), _> = &self.module.index;
        index.contains_key(&(sigil, key))
    }

    fn require(&mut self, name: Name<'_>) {
        if !self.is_defined(name.0.as_bytes()[0], name.key()) {
            self.report(ErrorKind::Undefined, name.0, format!("`{}` is not defined", name.0));
        }
    }

    fn undefined_in<'t>(&self, ty: &'t Type) -> Option<&'t Type> {
        match ty {
            Type::Named(key) => (!self.is_defined(b'%', key.into())).then_some(ty),
            Type::Vector(_, inner) | Type::Array(_, inner) => self.undefined_in(inner),
            Type::Struct(all) | Type::Packed(all) => {
                all.iter().find_map(|ty| self.undefined_in(ty))
            }
            _ => None,
        }
    }

    fn spelt(&mut self, spelt: &Spelt<'_>) {
        if let Some(ty) = self.undefined_in(&spelt.ty) {
            self.report(
                ErrorKind::Undefined,
                spelt.text,
                format!("the type `{ty}` is not defined"),
            );
        }
    }

    /// A name for a type that is no struct is only another spelling of it.
    fn same(&self, a: &Type, b: &Type) -> bool {
        let plain = |ty| match self.module.resolve(ty) {
            Type::Struct(_) | Type::Packed(_) => ty,
            body => body,
        };
        a == b || plain(a) == plain(b)
    }

    fn references(&mut self, metadata: &Metadata<'a>) {
        match metadata {
            Metadata::Reference(name) => self.require(*name),
            Metadata::Node(node) => node.fields.iter().for_each(|one| self.references(&one.value)),
            _ => {}
        }
    }

    fn node(&mut self, node: &Node<'a>) {
        for field in &node.fields {
            self.references(&field.value);
            field.value.walk(&mut |operand| self.operand(operand));
        }
    }

    fn attachments(&mut self, all: &[Attachment<'a>]) {
        all.iter().for_each(|attachment| self.references(&attachment.value));
    }

    fn operand(&mut self, operand: &Operand<'a>) {
        self.spelt(&operand.ty);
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
                let (module, key) = (self.module, name.key());
                let words = module.function(&key).map(|function| &function.attributes);
                let words = words.or(module.global(&key).map(|global| &global.prefix));
                words.map(|words| Type::Ptr(crate::tree::address_space(words)))
            }
            Term::Expression(expression) => {
                self.operation(expression);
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

    fn function(&mut self, function: &Function<'a>) {
        self.scope = function.scope(self.module);
        let room = MAX_ERRORS.saturating_sub(self.errors.len());
        self.errors.extend(self.scope.errors.drain(..).take(room));
        self.spelt(&function.result);
        self.function_words(function);
        function.parameters.iter().for_each(|parameter| self.spelt(&parameter.ty));
        self.attachments(&function.attachments);
        for it in function.instructions().filter(|it| !it.opcode.is_empty()) {
            let is_intrinsic = it.called().is_some_and(|name| name.key().starts_with("llvm."));
            for operand in
                it.callee.as_deref().filter(|_| !is_intrinsic).into_iter().chain(&it.operands)
            {
                operand.walk(&mut |one| self.operand(one));
            }
            self.attachments(&it.attachments);
            self.operation(it);
            self.instruction_words(it);
            let returned = it.operands.first().map_or(&Type::Void, |value| &value.ty.ty);
            if it.opcode == "ret" && !self.same(returned, &function.result.ty) {
                let (name, result) = (function.name.0, &function.result.ty);
                let message = format!("`{name}` returns `{result}`, and this returns `{returned}`");
                self.report(ErrorKind::Type, it.core, message);
            }
        }
        self.flow(function);
    }
}
