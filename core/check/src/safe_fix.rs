//! Every kind of fix that keeps the meaning. Any other fix is a guess.
//!
//! The meaning of a module is what it does on a release that reads and heeds all of it. Where no
//! release does, a fix is safe only if the text has one reading. The seeded test of the fixes fails
//! for a kind that it has no module for.

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum SafeFix {
            $($(#[$doc])* $variant,)*
        }

        impl SafeFix {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

kinds! {
    /// A fragment becomes a module.
    Fragment,
    /// A no-break space, `ptr*`, or in PTX a `;` that is missing at the end of a line.
    Slip,
    BlockComment,
    /// `target triple` or `target datalayout` goes to the top.
    TargetFirst,
    OpaquePointerFirst,
    Renumbering,

    /// An attribute that only promises or hints is dropped.
    Promise,
    OlderAttribute,
    Denormals,
    /// A flag that only promises is dropped.
    Flag,
    FloatLiteral,
    Splat,
    /// A constant expression becomes an instruction.
    Hoisting,
    PtrToAddr,

    DebugRecord,
    /// Debug information or branch weights.
    Metadata,

    Declaration,
    Suffix,
    /// A name from before every release here.
    OldName,
    /// What auto-upgrade makes of the call.
    Upgrade,
    /// What auto-upgrade makes the call from.
    Downgrade,
    /// The same intrinsic, with the same bits in other types.
    Recast,
    PlainIr,
    IntrinsicAsAsm,
    /// An instruction, or one of LLVM's own intrinsics.
    ConstructAsAsm,
    Lifetimes,

    /// A cast to or from a cluster's shared memory.
    ClusterCast,
    ClusterAccess,
    AllocaAlignment,
    InternalName,

    KernelConvention,
    PropertyAsAnnotation,
    PropertyAsAttribute,
    GridConstant,

    AsmPercent,
    AsmOperands,
    AsmSemicolon,
    AsmBraces,
    AsmEffects,
}

impl SafeFix {
    /// This kind where `holds`, and else a guess.
    pub(super) fn only_if(self, holds: bool) -> Option<Self> {
        holds.then_some(self)
    }
}
