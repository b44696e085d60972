//! The shapes of `!tbaa`, `!alias.scope` and `!noalias`.

use super::verifier::{Members, Types, Verifier, constant, is_string};
use llvm_ir_parser::tree::{Field, Module, Node};
use ptx_explorer_measured::FeatureName;

pub const ATTACHED_TAG: FeatureName = FeatureName::AccessTagMalformed;

/// No front end's types are nested deeper. One that contains itself is.
const DEEPEST_TYPE: usize = 256;

fn child<'a>(module: &'a Module<'a>, node: &'a Node<'a>, at: usize) -> Option<&'a Node<'a>> {
    module.follow(&node.fields.get(at)?.value)
}

fn is_root(node: &Node<'_>) -> bool {
    node.fields.len() < 2
}

/// A name, a parent and perhaps a zero, all the way up to a root.
fn is_scalar<'a>(module: &'a Module<'a>, mut node: &'a Node<'a>) -> bool {
    for _ in 0..DEEPEST_TYPE {
        let is_shaped = match &node.fields[..] {
            [name, _] => is_string(&name.value),
            [name, _, offset] => is_string(&name.value) && offset.value.integer() == Some(0),
            _ => false,
        };
        match child(module, node, 1).filter(|_| is_shaped) {
            Some(parent) if is_root(parent) => return true,
            Some(parent) => node = parent,
            None => return false,
        }
    }
    false
}

fn members<'a>(module: &'a Module<'a>, ty: &'a Node<'a>) -> Option<Members<'a>> {
    let (name, fields) = ty.fields.split_first()?;
    if fields.len() == 1 {
        return Some(vec![(child(module, ty, 1).filter(|_| is_scalar(module, ty))?, 0)]);
    }
    (is_string(&name.value) && fields.len() % 2 == 0).then_some(())?;
    let placed = |pair: &'a [Field<'a>]| module.follow(&pair[0].value).zip(pair[1].value.integer());
    let members: Vec<_> = fields.chunks_exact(2).map(placed).collect::<Option<_>>()?;
    let width = |pair: &'a [Field<'a>]| constant(&pair[1].value).map(|value| &value.ty.ty);
    fields.chunks_exact(2).all(|pair| width(pair) == width(fields)).then_some(())?;
    members.is_sorted_by_key(|member| member.1).then_some(members)
}

/// A base type, the type of the access, its offset in the base, and perhaps whether it is constant.
fn is_access_tag<'a>(
    module: &'a Module<'a>,
    tag: &'a Node<'a>,
    types: &mut Types<'a>,
) -> Option<()> {
    let (mut base, access) = (child(module, tag, 0)?, child(module, tag, 1)?);
    // The newer format, in which a type starts with its parent, is not judged.
    if access.fields.len() >= 3 && child(module, access, 0).is_some() {
        return Some(());
    }
    let width = |field: &'a Field<'a>| constant(&field.value).map(|value| &value.ty.ty);
    let mut offset = match &tag.fields[2..] {
        [offset] => offset.value.integer()?,
        [offset, is_constant] if matches!(is_constant.value.integer(), Some(0 | 1)) => {
            offset.value.integer()?
        }
        _ => return None,
    };
    is_scalar(module, access).then_some(())?;
    let mut has_met = false;
    for _ in 0..DEEPEST_TYPE {
        if is_root(base) {
            return has_met.then_some(());
        }
        base.fields
            .get(2)
            .is_none_or(|first| width(first) == width(&tag.fields[2]))
            .then_some(())?;
        has_met |= std::ptr::eq(base, access);
        (offset == 0 || !is_scalar(module, base)).then_some(())?;
        let all = types.entry(base).or_insert_with(|| members(module, base)).as_ref()?;
        let &(member, start) = all[..all.partition_point(|one| one.1 <= offset)].last()?;
        (base, offset) = (member, offset - start);
    }
    None
}

/// It is named by a string or by itself, and may end with a description. `parts` come before that.
fn is_identified<'a>(module: &'a Module<'a>, node: &'a Node<'a>, parts: usize) -> bool {
    let is_itself = child(module, node, 0).is_some_and(|first| std::ptr::eq(first, node));
    (parts..=parts + 1).contains(&node.fields.len())
        && (is_itself || is_string(&node.fields[0].value))
        && node.fields.get(parts).is_none_or(|last| is_string(&last.value))
}

impl<'a> Verifier<'_, 'a, '_> {
    pub(super) fn access_tag(&mut self, rule: FeatureName<'_>, part: &str, tag: &'a Node<'a>) {
        let module = self.module;
        // The reader makes a tag of a bare type, if an instruction has it.
        let is_right = match child(module, tag, 0) {
            Some(_) if tag.fields.len() >= 3 => {
                is_access_tag(module, tag, &mut self.access_types).is_some()
            }
            _ if rule != ATTACHED_TAG => false,
            _ => tag.fields.len() == 3 && is_string(&tag.fields[0].value) || is_scalar(module, tag),
        };
        if !is_right {
            let message =
                "`!tbaa` holds a base type, a scalar type, and the offset of the one in the other";
            self.breaks(rule, part, message);
        }
    }

    pub(super) fn alias_scopes(&mut self, part: &str, list: &'a Node<'a>) {
        let module = self.module;
        let is_scope = |scope| {
            is_identified(module, scope, 2)
                && child(module, scope, 1).is_some_and(|domain| is_identified(module, domain, 1))
        };
        if !list.fields.iter().all(|field| module.follow(&field.value).is_some_and(is_scope)) {
            let message = "this is a list of scopes, each with its identity and its domain";
            self.breaks(FeatureName::AliasScopeMalformed, part, message);
        }
    }
}
