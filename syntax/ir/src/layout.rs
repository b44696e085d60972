//! How types lie in memory.

use crate::{
    Type,
    limits::{MAX_TYPE_DEPTH, MAX_TYPE_VISITS},
    tree::{Instruction, Module},
};

/// The sizes of a module's types, where each number and vector is aligned to its size, and a pointer
/// has 64 bits or 32.
#[derive(Debug, Clone)]
pub struct Layout<'m, 'a> {
    pub(crate) module: &'m Module<'a>,
    /// The address spaces that the data layout gives 32-bit pointers.
    short_spaces: Vec<u32>,
    /// Of any integer, in bytes.
    widest_alignment: u64,
}

/// What one index of a `getelementptr` adds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    /// The index, times this.
    Scale(u64),
    /// The offset of the field that it names.
    Field(u64),
}

impl<'m, 'a> Layout<'m, 'a> {
    /// With no regard to the module's data layout, and no bound on the alignment of an integer.
    pub fn plain(module: &'m Module<'a>) -> Self {
        Self { module, short_spaces: Vec::new(), widest_alignment: u64::MAX }
    }

    /// With the pointers of the module's data layout, and no integer aligned to over 16 bytes.
    pub fn of(module: &'m Module<'a>) -> Self {
        let short = |part: &str| {
            let mut fields = part.strip_prefix('p')?.split(':');
            let space = fields.next()?.parse().unwrap_or(0);
            (fields.next()? == "32").then_some(space)
        };
        let parts = module.property("datalayout").unwrap_or_default().split('-');
        Self { module, short_spaces: parts.filter_map(short).collect(), widest_alignment: 16 }
    }

    /// The same, with no integer aligned to over so many bytes.
    pub fn with_widest_alignment(self, bytes: u64) -> Self {
        Self { widest_alignment: bytes.max(1), ..self }
    }

    /// The same, with 32-bit pointers into an address space.
    pub fn with_short_pointers(mut self, space: u32) -> Self {
        self.short_spaces.push(space);
        self
    }

    /// The bits of a pointer into this address space.
    pub fn pointer_bits(&self, space: u32) -> u32 {
        if self.short_spaces.contains(&space) { 32 } else { 64 }
    }

    /// The bits of a scalar or of a vector's lane, if they are 128 at most.
    pub fn width(&self, ty: &Type) -> Option<u32> {
        match ty.scalar() {
            Type::Ptr(space) => Some(self.pointer_bits(*space)),
            scalar => scalar.bits().filter(|&bits| bits <= 128).map(|bits| bits as u32),
        }
    }

    /// The size with its padding, and the alignment. `None` for a type that has no size.
    pub fn size_and_alignment(&self, ty: &Type) -> Option<(u64, u64)> {
        self.measure(ty, 0, &mut 0).filter(|&(size, _)| size < u64::MAX)
    }

    /// As [`size`](Self::size), but `u64::MAX` for an array that is larger than that.
    pub fn saturating_size(&self, ty: &Type) -> Option<u64> {
        Some(self.measure(ty, 0, &mut 0)?.0)
    }

    /// In bytes, with its padding.
    pub fn size(&self, ty: &Type) -> Option<u64> {
        Some(self.size_and_alignment(ty)?.0)
    }

    /// Where each field of a struct starts.
    pub fn offsets(&self, ty: &Type) -> Option<Vec<u64>> {
        let mut offsets = Vec::new();
        self.fields(self.module.resolve(ty), 0, &mut 0, |offset| offsets.push(offset))?;
        Some(offsets)
    }

    /// One for each index of a `getelementptr`, or else the type that cannot be indexed.
    pub fn strides<'t>(&'t self, it: &'t Instruction<'_>) -> Result<Vec<Stride>, &'t Type> {
        let mut ty = it.ty.as_ref().map_or(&Type::Void, |spelt| &spelt.ty);
        let mut strides = Vec::new();
        for (at, index) in it.operands.iter().skip(1).enumerate() {
            let (inner, stride) = match self.module.resolve(ty) {
                _ if at == 0 => (ty, self.size(ty).map(Stride::Scale)),
                Type::Array(_, element) | Type::Vector(_, element) => {
                    (&**element, self.size(element).map(Stride::Scale))
                }
                _ => {
                    let field = index.integer().ok_or(ty)? as usize;
                    let offset = self.offsets(ty).and_then(|all| all.get(field).copied());
                    (self.module.member(ty, field as u64).ok_or(ty)?, offset.map(Stride::Field))
                }
            };
            strides.push(stride.ok_or(ty)?);
            ty = inner;
        }
        Ok(strides)
    }

    fn fields(
        &self,
        ty: &Type,
        depth: usize,
        visits: &mut usize,
        mut place: impl FnMut(u64),
    ) -> Option<(u64, u64)> {
        let (Type::Struct(fields) | Type::Packed(fields)) = ty else { return None };
        let (mut end, mut widest) = (0u64, 1);
        for field in fields {
            let (size, alignment) = self.measure(field, depth + 1, visits)?;
            let alignment = if matches!(ty, Type::Packed(_)) { 1 } else { alignment };
            let start = end.checked_next_multiple_of(alignment)?;
            place(start);
            (end, widest) = (start.saturating_add(size), widest.max(alignment));
        }
        Some((end.checked_next_multiple_of(widest)?, widest))
    }

    fn measure(&self, ty: &Type, depth: usize, visits: &mut usize) -> Option<(u64, u64)> {
        *visits += 1;
        if depth > MAX_TYPE_DEPTH || *visits > MAX_TYPE_VISITS {
            return None;
        }
        let bits = |ty: &Type| match ty {
            Type::Ptr(space) => Some(self.pointer_bits(*space).into()),
            other => other.bits(),
        };
        match self.module.resolve(ty) {
            Type::Array(length, element) => {
                let (size, alignment) = self.measure(element, depth + 1, visits)?;
                Some((size.saturating_mul(*length), alignment))
            }
            ty @ (Type::Struct(_) | Type::Packed(_)) => self.fields(ty, depth, visits, drop),
            Type::Vector(lanes, element) => {
                let size =
                    bits(element)?.checked_mul((*lanes).into())?.div_ceil(8).next_power_of_two();
                Some((size, size))
            }
            wide @ Type::Other(_) if wide.is_any_float() => Some((16, 16)),
            scalar => {
                let size = bits(scalar)?.div_ceil(8);
                let alignment = size.next_power_of_two().min(self.widest_alignment);
                Some((size.next_multiple_of(alignment), alignment))
            }
        }
    }
}
