//! All that a verdict on a call depends on, and how that fits an intrinsic's signature.

use crate::{
    callees::{is_numbered_barrier, lookup},
    context::Context,
    flow::{Origin, Site},
};
use llvm_ir_parser::{
    Declaration, Type,
    tree::{Function, Instruction, Module, Operand},
};
use ptx_explorer_catalog::{answer::Pick, call::Call, operands::Source};
use ptx_explorer_measured::{Intrinsic, OverloadKind, PREFIX, Release, Signature};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct CallShape {
    /// Whole, without `@`.
    pub name: String,
    pub result: Type,
    pub operands: Vec<(Type, Origin)>,
    /// `none`, `afn` or `fast`, and whether the function has `"unsafe-fp-math"`.
    pub fast_math: (&'static str, bool),
    /// It has `nnan` or `nsz`, which the survey tries only as a part of `fast`.
    pub rules_out_values: bool,
    /// The function flushes subnormal floats.
    pub flushes: bool,
    /// The kinds of its constants, for one of LLVM's own intrinsics.
    pub sources: Vec<Source>,
}

fn fits_slot(kind: OverloadKind, ty: &Type) -> bool {
    match kind {
        OverloadKind::AnyInt => matches!(ty.scalar(), Type::Int(_)),
        OverloadKind::AnyFloat => ty.scalar().is_float() || matches!(ty, Type::Other(_)),
        OverloadKind::AnyPtr => matches!(ty, Type::Ptr(_)),
    }
}

impl CallShape {
    pub fn new(name: String, result: Type, operands: impl Iterator<Item = Type>) -> Self {
        let operands = operands.map(|ty| (ty, Origin::Runtime)).collect();
        Self {
            name,
            result,
            operands,
            fast_math: ("none", false),
            rules_out_values: false,
            flushes: false,
            sources: Vec::new(),
        }
    }

    pub fn of_declaration(module: &Module<'_>, function: &Function<'_>) -> Self {
        let operands = function.parameters.iter().map(|one| one.ty.ty.clone());
        let result = module.resolve(&function.result.ty).clone();
        Self::new(function.name.key().into_owned(), result, operands)
    }

    pub fn of_call<'a>(module: &Module<'a>, it: &Instruction<'a>) -> Option<Self> {
        let operands = it.operands.iter().map(|one| one.ty.ty.clone());
        Some(Self::new(it.called()?.key().into_owned(), module.result_type(it)?, operands))
    }

    /// For any instruction. One that is no call is named by its opcode.
    pub fn of_site<'a>(cx: &Context<'a, '_>, site: Site<'_, 'a>) -> Option<Self> {
        let (module, it) = (cx.module, site.it);
        let name = it.called().map_or(it.opcode.into(), |name| name.key().into_owned());
        // Only a number that may be an immediate tells two calls apart.
        let own = lookup(cx.setup.release, &name)
            .filter(|one| one.signature.operands.len() == it.operands.len());
        let may_matter = |at| match own {
            Some(intrinsic) => intrinsic.is_immediate(at) || is_numbered_barrier(intrinsic),
            None if name.starts_with("llvm.mem") => at + 1 == it.operands.len(),
            None => it.called().is_some(),
        };
        let operand = |(at, operand): (usize, &Operand<'a>)| match site.body.origin(operand) {
            Origin::Integer(_) if !may_matter(at) => (operand.ty.ty.clone(), Origin::Constant),
            origin => (operand.ty.ty.clone(), origin),
        };
        let operands = it.operands.iter().enumerate().map(operand).collect();
        let flags =
            ["fast", "afn"].into_iter().find(|flag| it.word(flag).is_some()).unwrap_or("none");
        let attributes = module.by_precedence(site.body.function);
        let switch = attributes.filter(|one| one.name == "\"unsafe-fp-math\"").last();
        let is_unsafe = switch.is_some_and(|one| one.argument == Some("true"));
        let result = module.resolve(&module.result_type(it)?).clone();
        let is_generic = name.starts_with("llvm.") && !name.starts_with(PREFIX);
        let sources = if is_generic { Source::of_each(&it.operands) } else { Vec::new() };
        Some(Self {
            name,
            result,
            operands,
            fast_math: (flags, is_unsafe),
            rules_out_values: site.it.flags.iter().any(|word| ["nnan", "nsz"].contains(&word.name)),
            flushes: site.body.flushes,
            sources,
        })
    }

    pub fn operand_types(&self) -> impl Iterator<Item = &Type> {
        self.operands.iter().map(|(ty, _)| ty)
    }

    /// As the lines of a rewrite name them.
    pub fn operand_names(&self) -> impl Iterator<Item = String> + use<> {
        (0..self.operands.len()).map(|at| format!("%op{at}"))
    }

    pub fn has_types_of(&self, other: &Self) -> bool {
        self.result == other.result && self.operand_types().eq(other.operand_types())
    }

    /// `i32 (ptr, i32)`
    pub fn types(&self) -> String {
        let operands = self.operand_types().cloned().collect();
        Type::Function(Box::new(self.result.clone()), operands, false).to_string()
    }

    pub fn declaration(&self) -> Declaration {
        Declaration::new(&self.name, self.result.clone()).taking(self.operand_types().cloned())
    }

    pub fn named(&self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    /// The intrinsic's call that is nearest to this one. It may have other types.
    pub fn nearest<'r>(&self, signature: &'r Signature) -> Option<Call<'r>> {
        let results = match &self.result {
            Type::Struct(fields) if signature.results.len() > 1 => &fields[..],
            other => std::slice::from_ref(other),
        };
        let operands = signature.operands.iter().zip(self.operand_types());
        let pairs: Vec<_> = signature.results.iter().zip(results).chain(operands).collect();
        let suffixes =
            self.name.strip_prefix(PREFIX).and_then(|name| name.strip_prefix(&signature.name));
        let overload = |(slot, &kind): (usize, &OverloadKind)| {
            let in_slot = pairs.iter().filter(|(spelt, _)| Signature::slot(spelt) == Some(slot));
            let given = in_slot.map(|&(_, ty)| ty.clone());
            let named = suffixes.and_then(|all| Type::from_mangled(all.split('.').nth(slot + 1)?));
            given.chain(named).find(|ty| fits_slot(kind, ty)).unwrap_or(match kind {
                OverloadKind::AnyInt => Type::Int(32),
                OverloadKind::AnyFloat => Type::Float,
                OverloadKind::AnyPtr => Type::Ptr(0),
            })
        };
        Call::new(signature, signature.overloads.iter().enumerate().map(overload).collect()).ok()
    }

    pub fn of_intrinsic(call: &Call<'_>) -> Self {
        let operands = call.operands.iter().map(|(ty, _)| ty.clone());
        Self::new(call.callee(), call.result.clone(), operands)
    }

    /// The intrinsic of this name and these types, if `release` has one.
    pub fn resolve<'r>(&self, release: &'r Release) -> Option<(&'r Intrinsic, Call<'r>)> {
        let intrinsic = lookup(release, &self.name)?;
        let call = self.nearest(&intrinsic.signature)?;
        Self::of_intrinsic(&call).has_types_of(self).then_some((intrinsic, call))
    }
}

/// `None` where an immediate is no number.
pub fn pick_of(intrinsic: &Intrinsic, overloads: &[Type], shape: &CallShape) -> Option<Pick> {
    let immediates =
        shape.operands.iter().enumerate().filter(|(at, _)| intrinsic.is_immediate(*at));
    let args = immediates.map(|(at, (_, origin))| match origin {
        Origin::Integer(value) => Some((at.to_string(), value.to_string())),
        _ => None,
    });
    Some(Pick {
        args: args.collect::<Option<_>>()?,
        overloads: overloads.iter().map(Type::mangled).collect(),
        short_ptr: false,
    })
}
