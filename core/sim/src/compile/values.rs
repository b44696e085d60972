//! A value is a list of scalars, one to a register. An integer of over 64 bits takes two.

use crate::{
    address::Space,
    float::{BF16, F16, F32, F64, Format},
    limits::VALUE_SCALARS,
    stop::{Result, Stop},
};
use llvm_ir_parser::{Layout, Type, tree::Module};

#[derive(Debug, Clone, Copy)]
pub struct Scalar {
    pub bits: u32,
    /// In bytes, where the value is in memory.
    pub offset: usize,
}

impl Scalar {
    pub fn bytes(self) -> usize {
        self.bits.div_ceil(8) as usize
    }
}

pub fn unknown_type(ty: &Type) -> Stop {
    Stop::unsupported(format!("the type `{ty}`"))
}

/// Of a scalar, or of a vector's element.
pub fn width(layout: &Layout<'_, '_>, ty: &Type) -> Result<u32> {
    layout.width(ty).ok_or_else(|| unknown_type(ty))
}

pub fn format(ty: &Type) -> Result<Format> {
    match ty.scalar() {
        Type::Half => Ok(F16),
        Type::BFloat => Ok(BF16),
        Type::Float => Ok(F32),
        Type::Double => Ok(F64),
        _ => Err(unknown_type(ty)),
    }
}

pub fn space(ty: &Type) -> Result<Space> {
    let Type::Ptr(number) = ty.scalar() else { return Err(unknown_type(ty)) };
    Space::numbered(*number).ok_or_else(|| Stop::unsupported(format!("address space {number}")))
}

type Members<'t> = Box<dyn Iterator<Item = (&'t Type, u64)> + 't>;

/// The members of an aggregate or a vector, with their offsets; `None` for a scalar.
pub fn members<'t>(
    module: &'t Module<'_>,
    layout: &Layout<'_, '_>,
    ty: &'t Type,
) -> Result<Option<Members<'t>>> {
    let repeated = |element: &'t Type, count: u64, size: u64| -> Box<dyn Iterator<Item = _>> {
        Box::new((0..if size == 0 { 0 } else { count }).map(move |at| (element, at * size)))
    };
    Ok(Some(match module.resolve(ty) {
        Type::Struct(fields) | Type::Packed(fields) => {
            Box::new(fields.iter().zip(layout.offsets(ty).ok_or_else(|| unknown_type(ty))?))
        }
        Type::Array(count, element) => {
            repeated(element, *count, layout.size(element).ok_or_else(|| unknown_type(ty))?)
        }
        Type::Vector(count, element) => {
            repeated(element, (*count).into(), width(layout, element)?.div_ceil(8).into())
        }
        _ => return Ok(None),
    }))
}

pub fn scalars(module: &Module<'_>, layout: &Layout<'_, '_>, ty: &Type) -> Result<Vec<Scalar>> {
    if matches!(ty, Type::Void | Type::Metadata) {
        return Ok(Vec::new());
    }
    let Some(members) = members(module, layout, ty)? else {
        let bits = width(layout, ty)?;
        let high = (bits > 64).then(|| Scalar { bits: bits - 64, offset: 8 });
        return Ok([Scalar { bits: bits.min(64), offset: 0 }].into_iter().chain(high).collect());
    };
    let mut all = Vec::new();
    for (member, start) in members {
        let shifted = |one: Scalar| Scalar { offset: one.offset + start as usize, ..one };
        all.extend(scalars(module, layout, member)?.into_iter().map(shifted));
        if all.len() > VALUE_SCALARS {
            return Err(Stop::limit(format!("a value has more than {VALUE_SCALARS} scalars")));
        }
    }
    Ok(all)
}
