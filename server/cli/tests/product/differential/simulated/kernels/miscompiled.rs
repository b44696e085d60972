//! What LLVM turns into PTX with another meaning. Random kernels avoid it.

use super::writer::Writer;

#[derive(Clone, Copy)]
pub enum Miscompiled {
    /// A rotation of an `i64` does not take its amount modulo 64.
    WideRotation,
    /// `sitofp` of a true `i1` gives 1.
    SignedBitToFloat,
    /// `fptosi` and `fptoui` to `i1` test whether the float is zero.
    FloatToBit,
    /// An initialiser leaves out the padding after a vector of three lanes.
    PaddedInitialiser,
    /// A constant `half` or `bfloat` in a call becomes an unrelated number, or LLVM crashes.
    NarrowFloatArgument,
    /// A `byval` argument is copied without the upper half of each lane of `i128`.
    WideByValue,
    /// `llvm.scmp` and `llvm.ucmp` leave the bits above the 64th zero.
    WideThreeWayComparison,
    /// A mask of `ashr`'s sign bits becomes `bfe.u`, which gives zeros for them. `sext` to an odd
    /// width comes to that too.
    MaskedSignBits,
    /// A constant vector of three `i1` is taken for its first lane, repeated.
    ThreeBits,
    /// The upper bit of a signed product of two `i1` is taken for the lower.
    HighProductOfBits,
    /// `llvm.scmp` on a vector of bytes compares them as unsigned.
    ThreeWayBytes,
    /// A `<2 x i8>` is passed as two halves and received as two bytes, or LLVM fails.
    PairOfBytes,
    /// A `bitcast` of a constant vector of an odd width keeps only whole bytes of each lane.
    OddLanesAsBytes,
}

impl Writer {
    /// A range may also hold releases that are free of the fault.
    pub fn miscompiles(&self, what: Miscompiled) -> bool {
        let releases = match what {
            Miscompiled::WideRotation => 15..=19,
            Miscompiled::SignedBitToFloat => 15..=22,
            Miscompiled::FloatToBit => 15..=22,
            Miscompiled::PaddedInitialiser => 15..=22,
            Miscompiled::NarrowFloatArgument => 19..=21,
            Miscompiled::WideByValue => 15..=20,
            Miscompiled::WideThreeWayComparison => 19..=19,
            Miscompiled::MaskedSignBits => 15..=19,
            Miscompiled::ThreeBits => 21..=21,
            Miscompiled::HighProductOfBits => 15..=23,
            Miscompiled::ThreeWayBytes => 21..=21,
            Miscompiled::PairOfBytes => 18..=21,
            Miscompiled::OddLanesAsBytes => 15..=22,
        };
        releases.contains(&self.llvm)
    }
}
