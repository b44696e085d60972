//! Classes of keywords, and the macro that makes an enum of some.

macro_rules! keywords {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$own:meta])* $variant:ident $spelling:literal)* }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$own])* #[doc = concat!("\n\nSpelt `\"", $spelling, "\"`.")] $variant,)*
        }

        impl $name {
            /// Every spelling.
            pub const NAMES: &[&str] = &[$($spelling),*];

            /// As IR spells it.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The inverse of [`name`](Self::name).
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($spelling => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

pub(crate) use keywords;

pub fn is_tail_marker(word: &str) -> bool {
    matches!(word, "tail" | "musttail" | "notail")
}

pub fn is_fast_math(word: &str) -> bool {
    matches!(word, "fast" | "nnan" | "ninf" | "nsz" | "arcp" | "contract" | "afn" | "reassoc")
}

/// Any release's flags, for any opcode.
pub fn is_flag(word: &str) -> bool {
    matches!(word, "nuw" | "nsw" | "exact" | "disjoint" | "nneg" | "samesign")
        || matches!(word, "inbounds" | "nusw" | "inrange")
        || is_fast_math(word)
        || matches!(word, "volatile" | "atomic" | "weak" | "elementwise")
        || matches!(word, "inalloca" | "swifterror")
}
