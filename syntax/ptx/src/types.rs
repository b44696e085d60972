//! Scalar types and state spaces, as modifiers and declarations name them.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypeKind {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float,
    /// `tf32` and the formats of 8 bits or fewer, which only conversions and matrices have.
    ReducedFloat,
}

/// A type such as `s32` or `bf16x2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ScalarType {
    pub element: Element,
    /// How many elements are packed into the one register.
    pub lanes: u32,
}

/// Each row is a variant, its name, its kind, and the bits that it takes in a register.
macro_rules! elements {
    ($($variant:ident $name:literal $kind:ident $bits:literal,)*) => {
        /// A type that is not packed.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Element {
            $($variant,)*
        }

        const ELEMENTS: &[(Element, &str, TypeKind, u8)] =
            &[$((Element::$variant, $name, TypeKind::$kind, $bits)),*];
    };
}

elements! {
    Pred "pred" Predicate 1,
    B1 "b1" Bits 1, B8 "b8" Bits 8, B16 "b16" Bits 16, B32 "b32" Bits 32, B64 "b64" Bits 64,
    B128 "b128" Bits 128,
    U4 "u4" Unsigned 4, U8 "u8" Unsigned 8, U16 "u16" Unsigned 16, U32 "u32" Unsigned 32,
    U64 "u64" Unsigned 64,
    S4 "s4" Signed 4, S8 "s8" Signed 8, S16 "s16" Signed 16, S32 "s32" Signed 32,
    S64 "s64" Signed 64,
    F16 "f16" Float 16, Bf16 "bf16" Float 16, F32 "f32" Float 32, F64 "f64" Float 64,
    Tf32 "tf32" ReducedFloat 32, E4m3 "e4m3" ReducedFloat 8, E5m2 "e5m2" ReducedFloat 8,
    E3m2 "e3m2" ReducedFloat 8, E2m3 "e2m3" ReducedFloat 8, E2m1 "e2m1" ReducedFloat 4,
    Ue8m0 "ue8m0" ReducedFloat 8, Ue4m3 "ue4m3" ReducedFloat 8, S2f6 "s2f6" ReducedFloat 8,
}

impl ScalarType {
    /// `name` is without its dot.
    pub fn parse(name: &str) -> Option<Self> {
        let (name, lanes) = match name.split_once('x') {
            None => (name, 1),
            Some((element, "2")) => (element, 2),
            Some((element, "4")) => (element, 4),
            Some(_) => return None,
        };
        let &(element, ..) = ELEMENTS.iter().find(|row| row.1 == name)?;
        Some(Self { element, lanes })
    }

    pub fn kind(self) -> TypeKind {
        ELEMENTS[self.element as usize].2
    }

    /// Of all its lanes.
    pub fn bits(self) -> u32 {
        u32::from(ELEMENTS[self.element as usize].3) * self.lanes
    }

    /// Signed or unsigned, as against plain bits.
    pub fn is_integer(self) -> bool {
        matches!(self.kind(), TypeKind::Signed | TypeKind::Unsigned)
    }
}

impl std::fmt::Display for ScalarType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(ELEMENTS[self.element as usize].1)?;
        if self.lanes > 1 { write!(f, "x{}", self.lanes) } else { Ok(()) }
    }
}

/// The length of a vector, from a modifier such as `v4`.
pub fn vector_length(modifier: &str) -> Option<usize> {
    modifier.strip_prefix('v')?.parse().ok()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StateSpace {
    Reg,
    Const,
    Global,
    Local,
    /// `param` or `param::entry`
    Param,
    /// `param::func`
    FunctionParam,
    /// `shared` or `shared::cta`
    Shared,
    /// `shared::cluster`
    ClusterShared,
}

impl StateSpace {
    /// `name` is without its dot.
    pub fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "reg" => Self::Reg,
            "const" => Self::Const,
            "global" => Self::Global,
            "local" => Self::Local,
            "param" | "param::entry" => Self::Param,
            "param::func" => Self::FunctionParam,
            "shared" | "shared::cta" => Self::Shared,
            "shared::cluster" => Self::ClusterShared,
            _ => return None,
        })
    }

    pub fn is_param(self) -> bool {
        matches!(self, Self::Param | Self::FunctionParam)
    }
}
