//! The base opcodes of the PTX ISA.

/// Each variant is its mnemonic with a capital. They are in alphabetical order, for bisection.
macro_rules! opcodes {
    ($($variant:ident)*) => {
        /// What stands before the first dot of an instruction's name.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Opcode {
            $($variant,)*
            /// Its text is still in the instruction's name.
            Unknown,
        }

        const OPCODES: &[(&str, Opcode)] = &[$((stringify!($variant), Opcode::$variant)),*];
    };
}

opcodes! {
    Abs Activemask Add Addc Alloca And Applypriority Atom Bar Barrier Bfe Bfi Bfind Bmsk Bra Brev
    Brkpt Brx Call Clmad Clusterlaunchcontrol Clz Cnot Copysign Cos Cp Createpolicy Cvt Cvta Discard
    Div Dp2a Dp4a Elect Ex2 Exit Fabric Fence Fma Fns Getctarank Griddepcontrol Isspacep Istypep Ld
    Ldmatrix
    Ldu Lg2 Lop3 Mad Mad24 Madc Mapa Match Max Mbarrier Membar Min Mma Mov Movmatrix Mul Mul24
    Multimem Nanosleep Neg Not Or Pmevent Popc Prefetch Prefetchu Prmt Rcp Red Redux Rem Ret Rsqrt
    Sad Selp Set Setmaxnreg Setp Shf Shfl Shl Shr Sin Slct Sqrt St Stackrestore Stacksave Stmatrix
    Sub Subc Suld Suq Sured Sust Szext Tanh Tcgen05 Tensormap Testp Tex Tld4 Trap Txq Vabsdiff
    Vabsdiff2 Vabsdiff4 Vadd Vadd2 Vadd4 Vavrg2 Vavrg4 Vmad Vmax Vmax2 Vmax4 Vmin Vmin2 Vmin4 Vote
    Vset Vset2 Vset4 Vshl Vshr Vsub Vsub2 Vsub4 Wgmma Wmma Xor
}

impl Opcode {
    pub fn parse(mnemonic: &str) -> Self {
        let found = OPCODES.binary_search_by(|(variant, _)| {
            variant.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(mnemonic.bytes())
        });
        found.map_or(Self::Unknown, |at| OPCODES[at].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opcode_is_found_in_lower_case_alone() {
        for &(variant, opcode) in OPCODES {
            assert_eq!(Opcode::parse(&variant.to_lowercase()), opcode);
            assert_eq!(Opcode::parse(variant), Opcode::Unknown);
        }
    }
}
