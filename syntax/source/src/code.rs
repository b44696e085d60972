//! The stable code of each kind of diagnostic.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! codes {
    ($(#[$doc:meta] $group:ident { $($variant:ident $name:literal $summary:literal)* })*) => {
        /// Programs may rely on a code's name, so it never changes.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[schemars(with = "String", inline)]
        pub enum Code {
            $($(#[serde(rename = $name)] $variant,)*)*
            /// One that a newer server or link has.
            #[serde(other, rename = "other")]
            Other,
        }

        impl Code {
            $(#[$doc] pub const $group: &[Self] = &[$(Self::$variant),*];)*

            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                    Self::Other => "other",
                }
            }

            pub fn summary(self) -> &'static str {
                match self {
                    $($(Self::$variant => $summary,)*)*
                    Self::Other => "A newer version has this code.",
                }
            }
        }
    };
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

codes! {
    /// Those of `check`.
    OF_CHECK {
        NotIr "not-ir" "The text is CUDA C++ or bitcode."
        Fragment "fragment" "A fragment was completed into a module."
        Limit "limit" "The input, or the list of diagnostics, is over a limit."
        Syntax "syntax" "No release reads this, or in PTX, ptxas does not."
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
        Signature "signature" "The call's types are not those of the intrinsic or the function."
        Suffix "overload-suffix" "The overload suffix is wrong or missing."
        NotConstant "not-constant" "An immediate is not a constant."
        OutOfRange "out-of-range" "An immediate is out of range."
        UnknownTarget "unknown-target" "This LLVM does not know the sm or the PTX version."
        TargetPair "target-pair" "This LLVM, or ptxas, does not combine the sm with the PTX version."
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
        UnknownInstruction "unknown-instruction" "PTX has no such instruction."
        Modifier "modifier" "A PTX instruction has a wrong modifier, or lacks one."
        Operand "operand" "A PTX instruction has a wrong operand, or too few or too many."
        Directive "directive" "A directive or a declaration of PTX is unknown, misplaced, or at odds with another."
        NotMeasured "not-measured" "The registry cannot judge this."
    }
    /// What only a real lowering says.
    OF_LOWERING {
        LlvmSyntax "llvm-syntax" "LLVM's reader refuses the module."
        LlvmVerifier "llvm-verifier" "LLVM's verifier refuses the module."
        LlvmBackEnd "llvm-back-end" "LLVM's code generator says something of the module."
        LlvmFatal "llvm-fatal" "LLVM ends with a fatal error."
        LlvmCrash "llvm-crash" "LLVM crashes."
        LlvmLog "llvm-log" "LLVM printed something more."
        Ptxas "ptxas" "ptxas says something of the PTX."
        Cuda "cuda" "The compiler of CUDA C++ says something of the source."
        TimeOut "time-out" "The tool or the kernel took too long."
        PtxVersionChanged "ptx-version-changed" "The PTX has another version than was asked for."
        NotTheSurveyedLlvm "not-the-surveyed-llvm" "The LLVM that lowers is not the one that was measured."
        DebugBuild "debug-build" "The module is compiled as debug code."
    }
    /// What only a run says.
    OF_RUN {
        InvalidIr "invalid-ir" "The module is not valid."
        Launch "launch" "The launch cannot be read, or does not fit the kernel."
        Value "value" "An operand's value cannot be read."
        Unsupported "unsupported" "The simulator cannot run this."
        Hang "hang" "Threads wait for something that nothing can bring about."
        GaveUp "gave-up" "A poll loop ends only by another way out."
        Race "race" "Nothing orders two accesses."
        UsedBeforeComplete "used-before-complete" "What a copy writes is used before it was waited for."
        ReusedBeforeRead "reused-before-read" "What a copy reads is written before it was waited for."
        OverwrittenWhileRead "overwritten-while-read" "A copy writes what a thread may still read."
        MissingProxyFence "missing-proxy-fence" "Nothing orders accesses through two proxies."
        MissingTensormapFence "missing-tensormap-fence" "A tensor map that the kernel wrote is used without its fences."
        MissingWgmmaFence "missing-wgmma-fence" "A warp's first `wgmma` has no fence."
        WgmmaStillReading "wgmma-still-reading" "A slot is written while a `wgmma` may read it."
        WgmmaResultEarly "wgmma-result-early" "An accumulator is used while a `wgmma` is in flight."
        Tcgen05ResultEarly "tcgen05-result-early" "Tensor memory is used before the operation that writes it is known to be complete."
        Tcgen05StillReading "tcgen05-still-reading" "Memory is written while a `tcgen05.mma` or `tcgen05.cp` may read it."
        MissingTcgen05Wait "missing-tcgen05-wait" "A `tcgen05.ld` or `tcgen05.st` is handed over with no `tcgen05.wait`."
        MissingTcgen05Fence "missing-tcgen05-fence" "Two threads' `tcgen05` operations have a barrier between them, and no fences."
        WrongLanes "wrong-lanes" "Tensor memory is reached in lanes that the warp or the shape cannot use."
        Allocation "allocation" "An allocation of tensor memory breaks a rule."
        ColumnsFreed "columns-freed" "Columns of tensor memory are freed while in use, or used after that."
        ColumnsLeaked "columns-leaked" "A block exits without freeing its columns of tensor memory."
        CtaGroup "cta-group" "A `.cta_group` does not fit the cluster, or the others of the kernel."
        Descriptor "descriptor" "A descriptor of a matrix or of an instruction is not valid."
        SparseMetadata "sparse-metadata" "The metadata or the selector of a sparse matrix is not valid."
        ScaleSelector "scale-selector" "A byte id or a thread id of block scales is not valid."
        LaunchControl "launch-control" "A block asks to cancel a cluster after such a request has failed."
        StaleRead "stale-read" "A load through the read-only cache reads what the kernel wrote."
        SameValue "same-value" "Unordered writes store equal bytes."
        VolatileExchange "volatile-exchange" "Lanes exchange values through volatile accesses alone."
        PhaseOverrun "phase-overrun" "An mbarrier can run a whole phase past a thread that waits on it."
        PhaseSkipped "phase-skipped" "A wait can come two phases early, and pass."
        Mbarrier "mbarrier" "An mbarrier is in a place where this operation cannot use it."
        MbarrierBeforeInit "mbarrier-before-init" "An mbarrier is used before it is initialised."
        MbarrierBytes "mbarrier-bytes" "An ordinary access touches a live mbarrier."
        MbarrierInUse "mbarrier-in-use" "An mbarrier is invalidated or overwritten while it may be used."
        MbarrierOverwritten "mbarrier-overwritten" "An mbarrier is used after a store has landed on it."
        MbarrierRange "mbarrier-range" "A count of an mbarrier is out of range."
        ArrivalTooMany "arrival-too-many" "An mbarrier gets more arrivals than it expects."
        Barrier "barrier" "A barrier's number, count or use breaks a rule."
        BarrierArrivedTwice "barrier-arrived-twice" "A warp can arrive twice in one phase of a named barrier."
        BarrierShared "barrier-shared" "A warp can arrive in a phase that is for other warps."
        Divergent "divergent" "The lanes of a warp reach an aligned instruction at different places."
        MemberMask "member-mask" "A mask of lanes does not fit those that take part."
        PartialWarp "partial-warp" "An instruction lacks some of the threads that it needs."
        AbsentLane "absent-lane" "A value comes from a lane that takes no part."
        Setmaxnreg "setmaxnreg" "A count of registers breaks a rule."
        PeerExited "peer-exited" "A block's shared memory is used after it has exited."
        PeerNotStarted "peer-not-started" "A block's shared memory is used before it is known to have started."
        ExitInFlight "exit-in-flight" "A block exits while a copy is under way."
        AddressSpace "address-space" "An address is used in a state space that it does not belong to."
        OutOfBounds "out-of-bounds" "An access is outside its object."
        Misaligned "misaligned" "An address is not aligned."
        ReadOnly "read-only" "Constant memory is written."
        Unwritten "unwritten" "Memory is read before anything wrote it."
        Stack "stack" "A thread's stack is misused, too large, or of unknown size."
        TensorMap "tensor-map" "A tensor map does not fit its use."
        SwizzleAlignment "swizzle-alignment" "A swizzled tile does not start where its pattern does."
        SwizzleMismatch "swizzle-mismatch" "A matrix is read with another swizzle than a copy wrote it with."
        StorePastRow "store-past-row" "A tensor store writes past the end of a row."
        BadFree "bad-free" "`free` is given what `malloc` did not return, or is given it twice."
        BadCall "bad-call" "A call does not fit its callee."
        DivisionByZero "division-by-zero" "An integer is divided by zero."
        Unreachable "unreachable" "A thread reaches `unreachable`."
        Trap "trap" "A thread traps."
        Assertion "assertion" "An assertion fails."
        Mismatch "mismatch" "A buffer ends with other values than the launch expects."
        Approximate "approximate" "The last bits of a result may differ from a card's."
        MmaRounding "mma-rounding" "An `mma` rounds in a way that was not compared with a card."
        WgmmaRounding "wgmma-rounding" "The rounding of `wgmma` was not compared with a card."
        Tcgen05Unrecorded "tcgen05-unrecorded" "`tcgen05` was not compared with a card."
        Unrecorded "unrecorded" "This instruction was not compared with a card."
        MadeUp "made-up" "The simulator makes this value up."
        Schedule "schedule" "What came of trying other schedules."
        Ptx "ptx" "The text is not a valid PTX module."
        Options "options" "An option of lowering is not simulated."
        NotLaunched "not-launched" "The simulator's verdict kept the kernel from the GPU."
        Driver "driver" "The CUDA driver reports an error."
        Memory "memory" "The run needs too much memory."
        Output "output" "The kernel prints too much."
        Repeat "repeat" "A repeat of the launch failed."
        Varies "varies" "Repeats of the launch give different bytes."
    }
}
