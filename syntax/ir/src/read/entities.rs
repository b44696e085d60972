//! The top level of a module, with recovery at each entity.

use super::{Reader, Result};
use crate::{
    ErrorKind, Opcode, TokenKind, Type,
    tree::{Attribute, Entity, Global, Group, MetadataDefinition, Module, Name, TypeDefinition},
};

fn is_entity_keyword(word: &str) -> bool {
    matches!(word, "define" | "declare" | "attributes" | "source_filename" | "module")
        || word.starts_with("uselistorder")
}

impl<'a> Reader<'a> {
    pub(super) fn starts_entity(&self) -> bool {
        match self.token.kind {
            TokenKind::Word => {
                is_entity_keyword(self.token.text) || self.at("target") && self.peek().text != "("
            }
            TokenKind::Global | TokenKind::Metadata | TokenKind::Comdat => self.peek().text == "=",
            TokenKind::Local => self.lexer.clone().nth(1).is_some_and(|token| token.text == "type"),
            _ => self.at("^"),
        }
    }

    pub(super) fn entities(&mut self, module: &mut Module<'a>) {
        while !self.is_at_end() {
            let (start, mut name) = (self.here(), None);
            let entity = self.entity(module, &mut name).unwrap_or_else(|error| {
                self.report(*error);
                self.recover(start, Self::starts_entity);
                None
            });
            let Some(name) = name else { continue };
            let sigil = name.0.as_bytes()[0];
            // Groups and named metadata may be written in pieces, and the first is the one found.
            let may_repeat = sigil == b'#' || sigil == b'!' && name.number().is_none();
            let known = module.index.len();
            module.index.entry((sigil, name.key())).or_insert(entity);
            if module.index.len() == known && !may_repeat {
                let message = format!("`{}` is defined twice", name.0);
                self.report(*self.error(ErrorKind::Redefined, name.0, message));
            }
        }
    }

    fn entity(
        &mut self,
        module: &mut Module<'a>,
        name: &mut Option<Name<'a>>,
    ) -> Result<Option<Entity>> {
        let start = self.here();
        if self.at("define") || self.at("declare") {
            module.functions.push(self.function(name)?);
            return Ok(Some(Entity::Function(module.functions.len() - 1)));
        }
        let is_group = self.eat("attributes");
        let kind = self.token.kind;
        let is_named = matches!(kind, TokenKind::Global | TokenKind::Metadata)
            || kind == TokenKind::Local && self.starts_entity();
        if is_group && kind != TokenKind::Hash {
            return Err(self.expected("a group such as `#0`"));
        } else if !is_group && !is_named {
            module.properties.push(self.property()?);
            return Ok(None);
        }
        let name = *name.insert(Name(self.bump()));
        self.expect("=")?;
        Ok(Some(match kind {
            TokenKind::Global => {
                module.globals.push(self.global(name, start)?);
                Entity::Global(module.globals.len() - 1)
            }
            TokenKind::Metadata => {
                let node = self.node()?;
                module.metadata.push(MetadataDefinition { name, node, text: self.since(start) });
                Entity::Metadata(module.metadata.len() - 1)
            }
            TokenKind::Local => {
                self.expect("type")?;
                let body = if self.eat("opaque") { None } else { Some(self.ty()?) };
                module.types.push(TypeDefinition { name, body });
                Entity::Type(module.types.len() - 1)
            }
            _ => {
                let mut attributes = Vec::new();
                self.expect("{")?;
                self.attributes(&mut attributes, |reader| !reader.starts_entity())?;
                self.expect("}")?;
                module.groups.push(Group { name, attributes, text: self.since(start) });
                Entity::Group(module.groups.len() - 1)
            }
        }))
    }

    fn property(&mut self) -> Result<Attribute<'a>> {
        let (start, first) = (self.here(), self.token.text);
        let (name, argument) = match first {
            "source_filename" | "target" => {
                let is_known = !self.eat("target") || self.at("triple") || self.at("datalayout");
                let name = is_known.then(|| self.bump());
                let name = name.ok_or_else(|| self.expected("`triple` or `datalayout`"))?;
                self.expect("=")?;
                (name, Some(self.string("a string")?))
            }
            "module" => {
                self.bump();
                let name = self.token.text;
                self.expect("asm")?;
                let text = self.string("a string")?;
                // From 23 on, one `module asm` heads any number of lines.
                while self.eat_kind(TokenKind::String).is_some() {}
                (name, Some(text))
            }
            "uselistorder" | "uselistorder_bb" => self.use_list_order().map(|()| (first, None))?,
            "^" => {
                self.recover(start, |_| true);
                (first, None)
            }
            _ if self.eat_kind(TokenKind::Comdat).is_some() => {
                self.expect("=")?;
                let name = self.token.text;
                self.expect("comdat")?;
                (name, Some(self.expect_kind(TokenKind::Word, "a kind such as `any`")?))
            }
            _ => return Err(self.unexpected("`define`, `declare` or another top-level entity")),
        };
        Ok(Attribute { name, argument, text: self.since(start) })
    }

    fn global(&mut self, name: Name<'a>, start: usize) -> Result<Global<'a>> {
        let is_kind = |word: &str| matches!(word, "global" | "constant" | "alias" | "ifunc");
        let mut prefix = Vec::new();
        self.attributes(&mut prefix, |r| !is_kind(r.token.text) && !r.starts_type())?;
        if !is_kind(self.token.text) {
            return Err(self.expected("`global` or `constant`"));
        }
        let (kind, ty) = (self.bump(), self.ty()?);
        let is_external = prefix.iter().any(|word| matches!(word.name, "external" | "extern_weak"));
        let value = match kind {
            "alias" | "ifunc" => {
                self.expect(",")?;
                let space = crate::tree::address_space(&prefix);
                Some(match Opcode::of_word(self.token.text) {
                    Some(_) => self.value(self.implied(Type::Ptr(space)))?,
                    None => self.operand()?,
                })
            }
            _ if is_external => None,
            _ if self.at(",") || self.is_at_end() || self.starts_entity() => {
                return Err(self.expected("an initializer such as `undef`, or `external` linkage"));
            }
            _ => Some(self.value(ty.clone())?),
        };
        let (mut clauses, mut attachments, mut attributes) = (Vec::new(), Vec::new(), Vec::new());
        while self.eat(",") {
            match self.token.kind {
                TokenKind::Metadata => attachments.push(self.attachment()?),
                TokenKind::Word => clauses.push(self.attribute()?),
                _ => return Err(self.expected("a property such as `align 4`")),
            }
        }
        self.attributes(&mut attributes, |reader| {
            reader.token.kind == TokenKind::String
                || !reader.token.starts_line && !reader.starts_entity()
        })?;
        let text = self.since(start);
        Ok(Global { name, prefix, kind, ty, value, clauses, attachments, attributes, text })
    }
}
