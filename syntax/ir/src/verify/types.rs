//! Whether a type is well formed, and whether it has a size.

use super::Verifier;
use crate::{
    ErrorKind, Type,
    limits::MAX_ADDRESS_SPACE,
    tree::{Module, Spelt},
};
use std::collections::{HashMap, HashSet};

/// The width of any floating-point type.
pub fn float_bits(ty: &Type) -> Option<u64> {
    match ty {
        Type::Other(name) if name == "x86_fp80" => Some(80),
        Type::Other(name) if name.ends_with("fp128") => Some(128),
        _ => ty.bits().filter(|_| ty.is_float()),
    }
}

pub fn is_token(ty: &Type) -> bool {
    matches!(ty, Type::Other(name) if name == "token")
}

/// Whether no variable and no member of an aggregate can have it.
pub fn is_abstract(ty: &Type) -> bool {
    matches!(ty, Type::Void | Type::Label | Type::Metadata | Type::Function(..)) || is_token(ty)
}

/// Shows `visit` what a value of `ty` is made of, without looking into named types.
fn leaves<'t>(ty: &'t Type, visit: &mut impl FnMut(&'t Type)) {
    match ty {
        Type::Array(_, element) => leaves(element, visit),
        Type::Struct(fields) | Type::Packed(fields) => {
            fields.iter().for_each(|field| leaves(field, visit));
        }
        leaf => visit(leaf),
    }
}

/// The keys of the named types that are opaque, contain themselves, or contain such a type.
pub fn without_size(module: &Module<'_>) -> HashSet<String> {
    let mut waiting: HashMap<String, usize> =
        module.types.iter().map(|one| (one.name.key().into_owned(), 1)).collect();
    let (mut users, mut ready) = (HashMap::<&str, Vec<String>>::new(), Vec::new());
    for definition in &module.types {
        let Some(body) = &definition.body else { continue };
        let (key, mut members) = (definition.name.key().into_owned(), 0);
        leaves(&body.ty, &mut |leaf| {
            if let Type::Named(member) = leaf
                && waiting.contains_key(member)
            {
                users.entry(member).or_default().push(key.clone());
                members += 1;
            }
        });
        if members == 0 {
            ready.push(key);
        } else {
            waiting.insert(key, members);
        }
    }
    while let Some(key) = ready.pop() {
        waiting.remove(&key);
        for user in users.remove(key.as_str()).unwrap_or_default() {
            match waiting.get_mut(&user) {
                Some(1) => ready.push(user),
                Some(members) => *members -= 1,
                None => {}
            }
        }
    }
    waiting.into_keys().collect()
}

impl Verifier<'_, '_> {
    /// Byte types, scalable vectors, a target's types and other names for a type are left alone.
    pub(super) fn is_judged(&self, ty: &Type) -> bool {
        match ty.scalar() {
            Type::Named(key) if ty == ty.scalar() => match self.module.resolve(ty) {
                Type::Named(_) => self.without_size.contains(key),
                body => matches!(body, Type::Struct(_) | Type::Packed(_)),
            },
            Type::Named(_) => false,
            other @ Type::Other(_) => other.is_any_float() || is_token(other),
            _ => true,
        }
    }

    fn type_fault(&self, ty: &Type) -> Option<(ErrorKind, String)> {
        let wrong = |message| Some((ErrorKind::Type, message));
        let is_lane = |ty: &Type| matches!(ty, Type::Int(_) | Type::Ptr(_)) || ty.is_any_float();
        match ty {
            Type::Named(key) if !self.is_defined(b'%', key.into()) => {
                Some((ErrorKind::Undefined, format!("the type `{ty}` is not defined")))
            }
            Type::Ptr(space) if *space > MAX_ADDRESS_SPACE => {
                wrong(format!("an address space is a number up to {MAX_ADDRESS_SPACE}"))
            }
            Type::Vector(_, lane) if !is_lane(lane) && self.is_judged(lane) => {
                wrong(format!("a vector holds integers, floats or pointers, not `{lane}`"))
            }
            Type::Vector(_, lane) => self.type_fault(lane),
            Type::Array(_, element) => self.member_fault(element),
            Type::Struct(all) | Type::Packed(all) => {
                all.iter().find_map(|field| self.member_fault(field))
            }
            Type::Function(result, parameters, _) => {
                let mut faults = parameters.iter().map(|one| self.parameter_fault(one));
                self.result_fault(result).or_else(|| faults.find_map(|fault| fault))
            }
            _ => None,
        }
    }

    fn member_fault(&self, ty: &Type) -> Option<(ErrorKind, String)> {
        match is_abstract(ty) {
            true => Some((ErrorKind::Type, format!("an array or a struct cannot hold `{ty}`"))),
            false => self.type_fault(ty),
        }
    }

    fn result_fault(&self, ty: &Type) -> Option<(ErrorKind, String)> {
        match ty {
            Type::Label | Type::Metadata | Type::Function(..) => {
                Some((ErrorKind::Type, format!("a function cannot return `{ty}`")))
            }
            _ => self.type_fault(ty),
        }
    }

    fn parameter_fault(&self, ty: &Type) -> Option<(ErrorKind, String)> {
        match ty {
            Type::Void | Type::Function(..) => {
                Some((ErrorKind::Type, format!("no value has the type `{ty}`")))
            }
            _ => self.type_fault(ty),
        }
    }

    fn report_fault(&mut self, fault: Option<(ErrorKind, String)>, part: &str) {
        if let Some((kind, message)) = fault {
            self.report(kind, part, message);
        }
    }

    pub(super) fn well_formed(&mut self, ty: &Type, part: &str) {
        self.report_fault(self.type_fault(ty), part);
    }

    pub(super) fn spelt(&mut self, spelt: &Spelt<'_>) {
        self.well_formed(&spelt.ty, spelt.text);
    }

    /// That of a named type.
    pub(super) fn body(&mut self, spelt: &Spelt<'_>) {
        if spelt.ty == Type::Void {
            self.report(ErrorKind::Type, spelt.text, "only a function's result is `void`");
        }
        self.spelt(spelt);
    }

    /// The type of a parameter or of an operand.
    pub(super) fn of_value(&mut self, spelt: &Spelt<'_>) {
        self.report_fault(self.parameter_fault(&spelt.ty), spelt.text);
    }

    pub(super) fn of_result(&mut self, spelt: &Spelt<'_>) {
        self.report_fault(self.result_fault(&spelt.ty), spelt.text);
    }

    /// `user` is the word that needs it.
    pub(super) fn needs_size(&mut self, ty: &Type, part: &str, user: &str) {
        let mut has_size = true;
        leaves(ty, &mut |leaf| {
            has_size &= !matches!(leaf, Type::Named(key) if self.without_size.contains(key));
        });
        if !has_size || is_abstract(ty) {
            let message = format!("`{user}` needs a type with a size, and `{ty}` has none");
            self.report(ErrorKind::Type, part, message);
        }
    }
}
