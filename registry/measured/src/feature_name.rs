//! The features that code asks a release about. Their probes are in `server/survey/data/features/`,
//! and a test of the survey holds these names against them.

use crate::{Feature, Release};
use std::borrow::Cow;

macro_rules! feature_names {
    (
        single { $($single:ident $name:literal)* }
        families { $($family:ident($($part:ident),*) $pattern:literal)* }
    ) => {
        /// A family has a feature for each word that was surveyed, and none for any other.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum FeatureName<'a> {
            $($single,)*
            $($family($(feature_names!(@word $part)),*),)*
        }

        impl<'a> FeatureName<'a> {
            /// Every stored name, with `{}` for each word of a family.
            pub const PATTERNS: &'static [&'static str] = &[$($name,)* $($pattern,)*];

            /// As the registry has it.
            pub fn stored(self) -> Cow<'static, str> {
                match self {
                    $(Self::$single => $name.into(),)*
                    $(Self::$family($($part),*) => filled($pattern, &[$($part),*]).into(),)*
                }
            }
        }
    };
    (@word $part:ident) => { &'a str };
}

fn filled(pattern: &str, words: &[&str]) -> String {
    let pieces = pattern.split("{}").zip(words.iter().chain(&[""]));
    pieces.flat_map(|(piece, word)| [piece, word]).collect()
}

impl Release {
    /// `None` for one that was not measured.
    pub fn feature(&self, name: FeatureName<'_>) -> Option<&Feature> {
        self.stored_feature(&name.stored())
    }

    /// The features of a family whose last word is left empty, each with that word.
    pub fn family(
        &self,
        start: FeatureName<'_>,
    ) -> impl Iterator<Item = (&str, &Feature)> + use<'_> {
        let start = start.stored();
        let bound = start.clone();
        let rest = self.features.starting_at(move |one| *one.name < *bound);
        rest.map_while(move |one| Some((one.name.strip_prefix(&*start)?, one)))
    }
}

feature_names! {
    single {
        AccessGroupMalformed "access group malformed" AccessTagMalformed "access tag malformed"
        AliasOfAConstant "alias of a constant" AliasOfADeclaration "alias of a declaration"
        AliasOfAWeakAlias "alias of a weak alias" AliasOfItself "alias of itself"
        AliasScopeMalformed "alias scope malformed"
        AlignOfNoPower "align of no power"
        AllockindOfTwoKinds "allockind of two kinds"
        AllocsizeOfNoInteger "allocsize of no integer"
        ArgumentOfLabel "argument of label"
        AttributeDeadOnReturnSized "attribute dead_on_return sized"
        AttributeDenormalFpenv "attribute denormal_fpenv"
        BufferSizeOfNoNumber "buffer size of no number"
        ByvalAlignedBeyond16384 "byval aligned beyond 2^14"
        ByvalOfFunctionAlignedTo256 "byval of function aligned to 256"
        ByvalOfFunctionEmpty "byval of function empty"
        ByvalOfFunctionEmptyAndLast "byval of function empty and last"
        ByvalOfKernelAlignedTo256 "byval of kernel aligned to 256"
        ByvalOfKernelEmpty "byval of kernel empty"
        ByvalOfKernelEmptyAndLast "byval of kernel empty and last"
        CallOfAvailableExternally "call of available_externally"
        CallOfExternWeak "call of extern_weak"
        ChecksumAlone "checksum alone"
        ComdatOfAPrivateKey "comdat of a private key"
        CommonConstant "common constant" CommonInAComdat "common in a comdat"
        CommonWithAValue "common with a value"
        ConstantBitcastToBfloat "constant bitcast to bfloat"
        ConstantBitcastToHalf "constant bitcast to half"
        DbgOfNoLocation "dbg of no location"
        DebugRecordBesideACall "debug record beside a call"
        DeclarationInAComdat "declaration in a comdat"
        DeclarationWithAPersonality "declaration with a personality"
        DirectConstraintWithAType "direct constraint with a type"
        EffectUnsafeFpMath "effect unsafe-fp-math"
        EmptyLoop "empty loop"
        EnumeratorNegative "enumerator negative"
        ExpectedBranchWeights "expected branch weights"
        FlagCallFastStruct "flag call fast struct"
        FlagOfGetelementptrTwice "flag of getelementptr twice"
        FloatRegisterInIntegerArithmetic "float register in integer arithmetic"
        FpmathOfNothing "fpmath of nothing"
        GlobalConstructor "global constructor" GlobalCycle "global cycle"
        GlobalThreadLocal "global thread_local"
        GlobalThreadLocalIndexed "global thread_local indexed"
        ImmargOfNoImmediate "immarg of no immediate"
        ImportOfADefinition "import of a definition"
        InallocaNotLast "inalloca not last" InallocaOfAPlainAlloca "inalloca of a plain alloca"
        IndirectConstraintWithoutAType "indirect constraint without a type"
        InstructionPtrtoaddr "instruction ptrtoaddr"
        IntegerTooWide "integer too wide"
        JumptableAlone "jumptable alone"
        LifetimeOfAnyPointer "lifetime of any pointer" LifetimeWithoutSize "lifetime without size"
        ListOfUsedNotAppending "list of used not appending"
        ListOfUsedWithAConstant "list of used with a constant"
        LlvmIdentMalformed "llvm.ident malformed"
        MisalignedAtomic "misaligned atomic"
        MismatchedByval "mismatched byval" MismatchedCall "mismatched call"
        ModuleFlagMalformed "module flag malformed" ModuleFlagOfNoList "module flag of no list"
        ModuleFlagOfNoNumber "module flag of no number" ModuleFlagRequires "module flag requires"
        ModuleFlagTwice "module flag twice"
        MusttailOfAnotherConvention "musttail of another convention"
        MusttailOfAnotherSignature "musttail of another signature"
        MusttailWithoutRet "musttail without ret"
        NakedUsingAParameter "naked using a parameter" NakedWithArguments "naked with arguments"
        NoTagOfErrno "no tag of errno"
        NodeSubprogramWithoutType "node DISubprogram without type"
        OptnoneAlone "optnone alone"
        PointeeOfAnotherType "pointee of another type"
        ProfileOfADeclaration "profile of a declaration"
        ProfileOfAFunctionMalformed "profile of a function malformed"
        ProfileOfAnotherKind "profile of another kind" ProfileOfOneWord "profile of one word"
        ProfileWithoutAName "profile without a name"
        RangeEmpty "range empty" RangeFull "range full"
        RangeOfAnotherWidth "range of another width" RangeTooWide "range too wide"
        RangesDisordered "ranges disordered" RangesEmpty "ranges empty"
        RangesMalformed "ranges malformed" RangesOfAnotherType "ranges of another type"
        RangesOfZeros "ranges of zeros"
        ReadOnlyLoadInvariant "read-only load invariant"
        ReadOnlyLoadParameter "read-only load parameter"
        RecordOfNoLocation "record of no location"
        ResultOfToken "result of token"
        ReturnedOfAnotherType "returned of another type"
        SretThird "sret third" SretWithResult "sret with result"
        SubprogramNotDistinct "subprogram not distinct"
        SuffixMissing "suffix missing" SuffixWrong "suffix wrong"
        SwifterrorPassedOn "swifterror passed on"
        SymbolsOutOfOrder "symbols out of order" SymbolsWithAGap "symbols with a gap"
        SyntaxBlockComment "syntax block comment" SyntaxByteType "syntax byte type"
        SyntaxDebugRecord "syntax debug record" SyntaxFloatBits "syntax float bits"
        SyntaxFloatHexadecimal "syntax float hexadecimal" SyntaxFloatInexact "syntax float inexact"
        SyntaxFloatSpecial "syntax float special" SyntaxSkippedNumber "syntax skipped number"
        SyntaxSplat "syntax splat" SyntaxTypedThenOpaque "syntax typed then opaque"
        SyntaxUndeclaredIntrinsic "syntax undeclared intrinsic"
        TagOfErrnoMalformed "tag of errno malformed"
        TargetFeatureOfNoName "target feature of no name"
        TargetFeatureOfNoSign "target feature of no sign"
        TripleNvptx "triple nvptx"
        TypeThatContainsItself "type that contains itself"
        UnknownScopeFence "unknown scope fence"
        UpgradedAlignmentRegister "upgraded alignment register"
        UpgradedAlignmentZero "upgraded alignment zero"
        VariadicFunction "variadic function" VariadicSret "variadic sret"
        VscaleRangeBackwards "vscale_range backwards" VscaleRangeOdd "vscale_range odd"
        VscaleRangeZero "vscale_range zero"
        WeightsOfNoNumber "weights of no number" WeightsOnALoad "weights on a load"
        WeightsTooFew "weights too few"
        WritableWithoutWriting "writable without writing"
    }
    families {
        // What the reader takes.
        Attribute(name) "attribute {}"
        Memory(location) "memory {}"
        Flag(opcode, flag) "flag {} {}"
        Constant(opcode) "constant {}"
        Operation(operation) "operation {}"
        Node(kind) "node {}"
        Field(kind, field) "field {} {}"
        Intrinsic(name) "intrinsic {}"
        OverloadedIntrinsic(stem) "intrinsic {}.*"
        // What the verifier takes.
        Place(attribute) "place {}"
        Type(attribute) "type {}"
        Pair(class, attribute) "pair {} {}"
        String(attribute) "string {}"
        Twice(attribute) "twice {}"
        ParameterOf(ty) "parameter of {}"
        Convention(name) "convention {}"
        Linkage(name) "linkage {}"
        Local(word) "local {}"
        Import(word) "import {}"
        Export(word) "export {}"
        AtomicType(kind) "atomic type {}"
        Host(attachment) "host {}"
        Content(attachment) "content {}"
        Form(kind) "form {}"
        Holds(kind, field) "holds {} {}"
        Words(start) "words {}"
        // What lowers.
        Instruction(opcode) "instruction {}"
        Call(intrinsic) "call {}"
        Atomic(kind, place, ordering, scope) "atomic {} {} {} \"{}\""
        VolatileAtomic(kind, place, ordering, scope) "atomic {} {} {} \"{}\" volatile"
        DynamicAlloca(alignment) "dynamic alloca {}"
        ProtectedArray(attribute) "protected array {}"
        Name(linkage, kind, offence) "name {} {} {}"
        Zero(property) "zero {}"
        Defined(word) "defined {}"
        Received(word) "received {}"
        Called(word) "called {}"
        Passed(word) "passed {}"
        // The constraints of inline asm.
        Letter(role, letter) "letter {} {}"
        Input(letter, ty) "input {} {}"
        Output(letter, ty) "output {} {}"
        Tie(output, input) "tie {} {}"
        // What changes the PTX.
        Effect(attribute) "effect {}"
        Flushes(attribute, output, input) "flushes {} {} {}"
        Reflect(key, flag) "reflect {} {}"
        AlignedAbove(bits) "aligned above i{}"
    }
}
