//! What an instruction does: its opcode, and the predicate of a comparison.

use crate::keyword::{is_tail_marker, keywords};
use Opcode::*;

keywords! {
    /// The operation of an instruction, a debug record or a constant expression.
    #[derive(Default)]
    pub enum Opcode {
        /// That of an instruction that could not be read.
        #[default]
        Unreadable ""

        Add "add" Sub "sub" Mul "mul" UDiv "udiv" SDiv "sdiv" URem "urem" SRem "srem"
        Shl "shl" LShr "lshr" AShr "ashr" And "and" Or "or" Xor "xor"
        FAdd "fadd" FSub "fsub" FMul "fmul" FDiv "fdiv" FRem "frem" FNeg "fneg"
        ICmp "icmp" FCmp "fcmp"

        Trunc "trunc" ZExt "zext" SExt "sext" FpTrunc "fptrunc" FpExt "fpext"
        FpToUi "fptoui" FpToSi "fptosi" UiToFp "uitofp" SiToFp "sitofp"
        PtrToInt "ptrtoint" PtrToAddr "ptrtoaddr" IntToPtr "inttoptr"
        BitCast "bitcast" AddrSpaceCast "addrspacecast"

        Alloca "alloca" Load "load" Store "store" GetElementPtr "getelementptr"
        Fence "fence" CmpXchg "cmpxchg" AtomicRmw "atomicrmw"

        ExtractElement "extractelement" InsertElement "insertelement" ShuffleVector "shufflevector"
        ExtractValue "extractvalue" InsertValue "insertvalue"
        Select "select" Freeze "freeze" Phi "phi" VaArg "va_arg"

        Call "call" Invoke "invoke" CallBr "callbr"
        Ret "ret" Br "br" Switch "switch" IndirectBr "indirectbr" Unreachable "unreachable"
        LandingPad "landingpad" Resume "resume"
        CatchSwitch "catchswitch" CatchPad "catchpad" CleanupPad "cleanuppad"
        CatchRet "catchret" CleanupRet "cleanupret"

        DbgValue "#dbg_value" DbgDeclare "#dbg_declare" DbgDeclareValue "#dbg_declare_value"
        DbgAssign "#dbg_assign" DbgLabel "#dbg_label"
        /// Any other debug record.
        DbgOther "#dbg_"
    }
}

impl Opcode {
    /// For a word that may start an instruction or a constant expression.
    pub(crate) fn of_word(word: &str) -> Option<Self> {
        Self::from_name(word).filter(|op| *op != Unreadable && !op.is_debug_record())
    }

    /// Whether it takes two integers and gives a third.
    pub fn is_integer_binary(self) -> bool {
        self.is_integer_division()
            || matches!(self, Add | Sub | Mul | Shl | LShr | AShr | And | Or | Xor)
    }

    /// Whether it gives a quotient or a remainder of integers.
    pub fn is_integer_division(self) -> bool {
        matches!(self, UDiv | SDiv | URem | SRem)
    }

    /// Whether it takes two floating-point values and gives a third.
    pub fn is_float_binary(self) -> bool {
        matches!(self, FAdd | FSub | FMul | FDiv | FRem)
    }

    /// Whether it takes two values of one type and gives a third.
    pub fn is_binary(self) -> bool {
        self.is_integer_binary() || self.is_float_binary()
    }

    /// `icmp` or `fcmp`
    pub fn is_comparison(self) -> bool {
        matches!(self, ICmp | FCmp)
    }

    /// Whether it is written `… to TYPE`.
    pub fn is_cast(self) -> bool {
        matches!(self, Trunc | ZExt | SExt | FpTrunc | FpExt | FpToUi | FpToSi | UiToFp | SiToFp)
            || matches!(self, PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast)
    }

    /// Whether it takes or gives an integer as signed. For `icmp`, see [`IntPredicate::is_signed`].
    pub fn is_signed(self) -> bool {
        matches!(self, SDiv | SRem | AShr | SExt | FpToSi | SiToFp)
    }

    /// Whether it reads or writes memory through a pointer operand.
    pub fn is_access(self) -> bool {
        matches!(self, Load | Store | CmpXchg | AtomicRmw)
    }

    /// Whether a pointer that it gives points into the same object as its first operand.
    pub fn derives_pointer(self) -> bool {
        matches!(self, GetElementPtr | BitCast | AddrSpaceCast)
    }

    /// Whether it has a callee.
    pub fn is_call(self) -> bool {
        matches!(self, Call | Invoke | CallBr)
    }

    /// Whether it ends a block.
    pub fn is_terminator(self) -> bool {
        matches!(self, Ret | Br | Switch | IndirectBr | Invoke | CallBr | Resume | Unreachable)
            || matches!(self, CatchSwitch | CatchRet | CleanupRet)
    }

    /// Whether it is `#dbg_value` or one of its kin.
    pub fn is_debug_record(self) -> bool {
        matches!(self, DbgValue | DbgDeclare | DbgDeclareValue | DbgAssign | DbgLabel | DbgOther)
    }

    /// Whether it is of Windows' exception handling, which the tree keeps as text.
    pub(crate) fn is_funclet(self) -> bool {
        matches!(self, CatchSwitch | CatchPad | CleanupPad | CatchRet | CleanupRet)
    }

    /// How many operands it has, where that is fixed and nothing else stands among them.
    pub(crate) fn operand_count(self) -> Option<usize> {
        Some(match self {
            Unreachable | Fence => 0,
            FNeg | Freeze | Resume => 1,
            ExtractElement | Store | AtomicRmw => 2,
            Select | InsertElement | ShuffleVector | CmpXchg => 3,
            _ if self.is_cast() => 1,
            _ if self.is_binary() || self.is_comparison() => 2,
            _ => return None,
        })
    }
}

pub(crate) fn starts_instruction(word: &str) -> bool {
    Opcode::of_word(word).is_some() || is_tail_marker(word)
}

keywords! {
    /// What an `icmp` asks.
    pub enum IntPredicate {
        Eq "eq" Ne "ne"
        Ugt "ugt" Uge "uge" Ult "ult" Ule "ule"
        Sgt "sgt" Sge "sge" Slt "slt" Sle "sle"
    }
}

impl IntPredicate {
    /// Whether it takes its operands as signed.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Sgt | Self::Sge | Self::Slt | Self::Sle)
    }

    /// Whether it is true of a first operand that stands in this order to the second.
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Ugt | Self::Sgt => order.is_gt(),
            Self::Uge | Self::Sge => order.is_ge(),
            Self::Ult | Self::Slt => order.is_lt(),
            Self::Ule | Self::Sle => order.is_le(),
        }
    }
}

pub(crate) const FLOAT_PREDICATES: &[&str] = &[
    "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une",
    "uno", "true", "false",
];
