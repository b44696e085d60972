//! The types of a product's elements.

/// Of A and B.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    F16,
    Bf16,
    Tf32,
    F64,
    E4m3,
    E5m2,
    E3m2,
    E2m3,
    E2m1,
    S8,
    U8,
    S4,
    U4,
    B1,
}

/// Of C and D.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sum {
    F16,
    F32,
    F64,
    S32,
}

/// Of the scale of a block of elements. Each takes a byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Ue8m0,
    Ue4m3,
}

/// Which half of a sparse A is stored. Four bits of metadata place each group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sparsity {
    OneOfTwo,
    TwoOfFour,
    /// Two pairs of neighbours out of four.
    FourOfEight,
}

impl Input {
    pub fn parse(modifier: &str) -> Option<Self> {
        Some(match modifier {
            "f16" => Self::F16,
            "bf16" => Self::Bf16,
            "tf32" => Self::Tf32,
            "f64" => Self::F64,
            "e4m3" => Self::E4m3,
            "e5m2" => Self::E5m2,
            "e3m2" => Self::E3m2,
            "e2m3" => Self::E2m3,
            "e2m1" => Self::E2m1,
            "s8" => Self::S8,
            "u8" => Self::U8,
            "s4" => Self::S4,
            "u4" => Self::U4,
            "b1" => Self::B1,
            _ => return None,
        })
    }

    /// Without padding, but a `tf32` has its whole word.
    pub fn bits(self) -> u32 {
        match self {
            Self::F64 => 64,
            Self::Tf32 => 32,
            Self::F16 | Self::Bf16 => 16,
            Self::E4m3 | Self::E5m2 | Self::S8 | Self::U8 => 8,
            Self::E3m2 | Self::E2m3 => 6,
            Self::E2m1 | Self::S4 | Self::U4 => 4,
            Self::B1 => 1,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::S8 | Self::U8 | Self::S4 | Self::U4 | Self::B1)
    }

    /// Whether its products can be added up in that type.
    pub fn sums_in(self, sum: Sum) -> bool {
        match self {
            Self::F64 => sum == Sum::F64,
            Self::Bf16 | Self::Tf32 => sum == Sum::F32,
            _ if self.is_integer() => sum == Sum::S32,
            _ => matches!(sum, Sum::F16 | Sum::F32),
        }
    }
}

impl Sum {
    pub fn parse(modifier: &str) -> Option<Self> {
        Some(match modifier {
            "f16" => Self::F16,
            "f32" => Self::F32,
            "f64" => Self::F64,
            "s32" => Self::S32,
            _ => return None,
        })
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::F16 => 16,
            Self::F32 | Self::S32 => 32,
            Self::F64 => 64,
        }
    }
}

impl Scale {
    pub fn parse(modifier: &str) -> Option<Self> {
        match modifier {
            "ue8m0" => Some(Self::Ue8m0),
            "ue4m3" => Some(Self::Ue4m3),
            _ => None,
        }
    }
}

impl Sparsity {
    /// For elements that take so many bits, with their padding.
    pub fn of(bits: u32) -> Self {
        match bits {
            32 => Self::OneOfTwo,
            4 => Self::FourOfEight,
            _ => Self::TwoOfFour,
        }
    }

    /// The elements along K that four bits of metadata are for, stored or not.
    pub fn group(self) -> usize {
        match self {
            Self::OneOfTwo => 2,
            Self::TwoOfFour => 4,
            Self::FourOfEight => 8,
        }
    }
}
