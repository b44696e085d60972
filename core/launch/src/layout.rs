//! How IR types lie in the memory of an NVPTX module.

use llvm_ir_parser::{Type, tree::Module};

/// Deeper than this, a type is taken to contain itself.
const MAX_DEPTH: usize = 64;
/// How many members one question may visit: named types can double at every level.
const MAX_VISITS: usize = 1 << 16;

#[derive(Clone)]
pub struct Layout<'m, 'a> {
    module: &'m Module<'a>,
    /// The address spaces that the data layout gives 32-bit pointers.
    short_spaces: Vec<u32>,
    /// Of any integer, in bytes. It depends on the release.
    pub(super) widest_alignment: u64,
}

impl<'m, 'a> Layout<'m, 'a> {
    pub fn of(module: &'m Module<'a>) -> Self {
        let short = |part: &str| {
            let mut fields = part.strip_prefix('p')?.split(':');
            let space = fields.next()?.parse().unwrap_or(0);
            (fields.next()? == "32").then_some(space)
        };
        let parts = module.property("datalayout").unwrap_or_default().split('-');
        Self { module, short_spaces: parts.filter_map(short).collect(), widest_alignment: 16 }
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        if self.short_spaces.contains(&space) { 32 } else { 64 }
    }

    /// The size with its padding, and the alignment. `None` for a type that has no size.
    pub fn size_and_alignment(&self, ty: &Type) -> Option<(u64, u64)> {
        self.measure(ty, 0, &mut 0)
    }

    pub fn size(&self, ty: &Type) -> Option<u64> {
        Some(self.size_and_alignment(ty)?.0)
    }

    /// Where each field of a struct starts.
    pub fn offsets(&self, ty: &Type) -> Option<Vec<u64>> {
        let mut offsets = Vec::new();
        self.fields(self.module.resolve(ty), 0, &mut 0, |offset| offsets.push(offset))?;
        Some(offsets)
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
            (end, widest) = (start.checked_add(size)?, widest.max(alignment));
        }
        Some((end.checked_next_multiple_of(widest)?, widest))
    }

    fn measure(&self, ty: &Type, depth: usize, visits: &mut usize) -> Option<(u64, u64)> {
        *visits += 1;
        if depth > MAX_DEPTH || *visits > MAX_VISITS {
            return None;
        }
        let bits = |ty: &Type| match ty {
            Type::Ptr(space) => Some(self.pointer_bits(*space).into()),
            other => other.bits(),
        };
        match self.module.resolve(ty) {
            Type::Array(length, element) => {
                let (size, alignment) = self.measure(element, depth + 1, visits)?;
                Some((size.checked_mul(*length)?, alignment))
            }
            ty @ (Type::Struct(_) | Type::Packed(_)) => self.fields(ty, depth, visits, drop),
            Type::Vector(lanes, element) => {
                let size = (bits(element)? * u64::from(*lanes)).div_ceil(8).next_power_of_two();
                Some((size, size))
            }
            scalar => {
                let size = bits(scalar)?.div_ceil(8);
                let alignment = size.next_power_of_two().min(self.widest_alignment);
                Some((size.next_multiple_of(alignment), alignment))
            }
        }
    }
}
