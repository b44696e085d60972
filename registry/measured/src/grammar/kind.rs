//! The kinds of thing that may stand as an operand.

use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Kind {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// For a register, that is its type.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

kinds! {
    // Registers, by their declared type. A signed one counts as the unsigned one of its width.
    Pred "pred", B8 "b8", B16 "b16", B32 "b32", B64 "b64", B128 "b128",
    U8 "u8", U16 "u16", U32 "u32", U64 "u64",
    F16 "f16", F16x2 "f16x2", F32 "f32", F64 "f64",

    Integer "int",
    /// `0f3f800000`
    Single "0f",
    /// `1.0` or `0d3ff0000000000000`
    Double "0d",

    // Variables, by their state space, and other names.
    Global "global", Shared "shared", Const "const", Local "local",
    /// A parameter or a result of a function, or an argument of a call.
    Param "param",
    KernelParam "kernel-param",
    Texture "texref", Surface "surfref", Sampler "samplerref",
    Function "function", Label "label",
    /// The label of a `.branchtargets`.
    Targets "targets",

    // Ways to write an operand.
    /// `_`
    Sink "_",
    /// A special register, in place of a register of its type.
    Special "special",
    /// `!p`
    Not "!",
    /// `-a`
    Negated "-",
    /// `a+4`
    Offset "+",
    /// `a.b0`, in a video instruction.
    Selected "selector",
    /// `{a}` for a scalar.
    Braced "{}",
    /// `{a, b}` for a scalar.
    Several "several",
    /// `a` for a vector of one, or for an address.
    Bare "bare",
    /// A register that is declared as a vector.
    VectorRegister "vector",
    /// A constant among the registers of a vector.
    Mixed "mixed",
    /// A 32-bit register that holds a 64-bit address, of which ptxas warns.
    Narrow "narrow",
}

impl Kind {
    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// The width of a register, where a predicate has 1. `None` for all else.
    pub fn bits(self) -> Option<u32> {
        Some(match self {
            Self::Pred => 1,
            Self::B8 | Self::U8 => 8,
            Self::B16 | Self::U16 | Self::F16 => 16,
            Self::B32 | Self::U32 | Self::F16x2 | Self::F32 => 32,
            Self::B64 | Self::U64 | Self::F64 => 64,
            Self::B128 => 128,
            _ => return None,
        })
    }

    /// Whether it is a variable, a function or a label.
    pub fn is_name(self) -> bool {
        (Self::Global..=Self::Targets).contains(&self)
    }

    /// The untyped register of a width, or the predicate.
    pub fn of_width(bits: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.bits() == Some(bits))
    }
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Kinds(u64);

impl Kinds {
    pub fn has(self, kind: Kind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    pub fn insert(&mut self, kind: Kind) {
        self.0 |= 1 << kind as u8;
    }

    /// In the order of [`Kind::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Kind> + Clone {
        Kind::ALL.iter().copied().filter(move |&kind| self.has(kind))
    }

    /// The untyped ones first, and the narrowest of those first.
    pub fn registers(self) -> impl Iterator<Item = Kind> + Clone {
        self.iter().filter(|kind| kind.bits().is_some())
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(all: I) -> Self {
        Self(all.into_iter().fold(0, |bits, kind| bits | 1 << kind as u8))
    }
}

impl TryFrom<String> for Kinds {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let kind =
            |name| Kind::parse(name).ok_or_else(|| format!("`{name}` is no kind of operand"));
        text.split_whitespace().map(kind).collect()
    }
}

impl From<Kinds> for String {
    fn from(kinds: Kinds) -> Self {
        kinds.iter().map(Kind::name).collect::<Vec<_>>().join(" ")
    }
}
