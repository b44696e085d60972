//! The stable code of each kind of diagnostic.

macro_rules! codes {
    ($($variant:ident $name:literal $summary:literal)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub enum Code {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }
        }
    };
}

codes! {
    NotIr "not-ir" "The text is PTX, CUDA C++ or bitcode."
    Fragment "fragment" "A fragment was completed into a module."
    Limit "limit" "The input, or the list of diagnostics, is over a limit."
    Syntax "syntax" "No release reads this."
    Undefined "undefined" "A name is not defined."
    Redefined "redefined" "A name is defined twice, or a number is out of order."
    Type "type" "A value has the wrong type."
    Flow "control-flow" "Blocks, terminators or `phi`s are malformed."
    Invalid "invalid" "An attribute, a linkage or metadata breaks a rule of this release."
    Unreadable "unreadable" "This release cannot read what another can."
    UnknownIntrinsic "unknown-intrinsic" "No release has this intrinsic."
    TooNew "too-new" "Only later releases have this intrinsic."
    Removed "removed" "This intrinsic was removed or renamed."
    AutoUpgrade "auto-upgrade" "The call works only because LLVM's reader upgrades it."
    Signature "signature" "The call's types are not the intrinsic's."
    Suffix "overload-suffix" "The overload suffix is wrong or missing."
    NotConstant "not-constant" "An immediate is not a constant."
    OutOfRange "out-of-range" "An immediate is out of range."
    UnknownTarget "unknown-target" "This LLVM does not know the sm or the PTX version."
    TargetPair "target-pair" "This LLVM does not combine the sm with the PTX version."
    TargetDiffers "target-differs" "The module names another target, which the back end ignores."
    SmTooOld "sm-too-old" "It needs a later sm."
    SmTooNew "sm-too-new" "Only earlier sms have it."
    SmSuffix "sm-suffix" "It needs the sm's `a` or `f` form."
    PtxVersion "ptx-version" "It needs another PTX version."
    NoLowering "no-lowering" "This back end lowers it on no target."
    PtxasRejects "ptxas-rejects" "LLVM lowers it to PTX that ptxas rejects."
    Hazard "hazard" "It compiles, and was seen to crash LLVM or to give wrong code."
    AtomicLoop "atomic-loop" "An atomic becomes a compare-and-swap loop."
    AtomicOrdering "atomic-ordering" "An atomic's ordering or scope leaves no trace in the PTX."
    Libdevice "libdevice" "A function of libdevice is left to be linked."
    Unlinked "unlinked" "A function is left to be linked."
    NotAKernel "not-a-kernel" "This release does not treat the function as a kernel."
    KernelUse "kernel-use" "A kernel is called, returns a value, or has `...`."
    Ignored "ignored" "An attribute or an instruction is ignored in silence."
    GridConstant "grid-constant" "A tensor map is passed by value without `grid_constant`."
    SymbolName "symbol-name" "PTX does not allow this name."
    StaticMemory "static-memory" "There is too much static shared or constant memory, or too many parameters."
    AsmConstraint "asm-constraint" "The constraints of inline asm do not fit its operands."
    AsmText "asm-text" "The text of inline asm is malformed."
    AsmEffects "asm-effects" "Inline asm hides an effect from the optimizer."
    NotMeasured "not-measured" "The registry cannot judge this."
}
