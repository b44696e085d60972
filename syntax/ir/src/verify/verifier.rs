//! What every rule is given, and where it reports.

use crate::{
    ErrorKind, ParseError, Type,
    limits::MAX_ERRORS,
    tree::{Module, Name, Scope},
};
use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

pub struct Verifier<'m, 'a> {
    pub module: &'m Module<'a>,
    pub scope: Scope<'a>,
    /// The keys of the comdats, and of the named types that have no size.
    pub comdats: HashSet<Cow<'a, str>>,
    pub without_size: HashSet<String>,
    /// The address space of each function and variable, by its key.
    pub spaces: HashMap<Cow<'a, str>, u32>,
    pub errors: Vec<ParseError>,
}

impl Verifier<'_, '_> {
    pub fn report(&mut self, kind: ErrorKind, part: &str, message: impl Into<String>) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(ParseError::new(kind, self.module.span(part), message.into()));
        }
    }

    /// What could not be read counts as defined.
    pub fn is_defined(&self, sigil: u8, key: Cow<'_, str>) -> bool {
        let index: &HashMap<(u8, Cow<'_, str>), _> = &self.module.index;
        index.contains_key(&(sigil, key))
    }

    pub fn require(&mut self, name: Name<'_>) {
        if !self.is_defined(name.0.as_bytes()[0], name.key()) {
            self.report(ErrorKind::Undefined, name.0, format!("`{}` is not defined", name.0));
        }
    }

    /// A name for a type that is no struct is only another spelling of it.
    pub fn same(&self, a: &Type, b: &Type) -> bool {
        let plain = |ty| match self.module.resolve(ty) {
            Type::Struct(_) | Type::Packed(_) => ty,
            body => body,
        };
        a == b || plain(a) == plain(b)
    }
}
