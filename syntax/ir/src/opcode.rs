//! Sorts opcodes by the shape of what follows them.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    IntegerBinary,
    FloatBinary,
    Compare,
    Cast,
    /// So many typed operands.
    Typed(usize),
    /// A grammar of its own.
    Special,
    /// Windows exception handling, which is kept as text.
    Funclet,
}

pub fn form(opcode: &str) -> Option<Form> {
    Some(match opcode {
        "add" | "sub" | "mul" | "udiv" | "sdiv" | "urem" | "srem" | "shl" | "lshr" | "ashr"
        | "and" | "or" | "xor" => Form::IntegerBinary,
        "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => Form::FloatBinary,
        "icmp" | "fcmp" => Form::Compare,
        "trunc" | "zext" | "sext" | "fptrunc" | "fpext" | "fptoui" | "fptosi" | "uitofp"
        | "sitofp" | "ptrtoint" | "ptrtoaddr" | "inttoptr" | "bitcast" | "addrspacecast" => {
            Form::Cast
        }
        "unreachable" | "fence" => Form::Typed(0),
        "fneg" | "freeze" | "resume" => Form::Typed(1),
        "extractelement" | "store" | "atomicrmw" => Form::Typed(2),
        "select" | "insertelement" | "shufflevector" | "cmpxchg" => Form::Typed(3),
        "ret" | "br" | "switch" | "indirectbr" | "call" | "invoke" | "callbr" | "alloca"
        | "load" | "getelementptr" | "phi" | "extractvalue" | "insertvalue" | "va_arg"
        | "landingpad" => Form::Special,
        "catchswitch" | "catchpad" | "cleanuppad" | "catchret" | "cleanupret" => Form::Funclet,
        _ => return None,
    })
}

pub fn is_terminator(opcode: &str) -> bool {
    matches!(opcode, "ret" | "br" | "switch" | "indirectbr" | "invoke" | "callbr" | "resume")
        || matches!(opcode, "unreachable" | "catchswitch" | "catchret" | "cleanupret")
}

pub fn is_tail_marker(word: &str) -> bool {
    matches!(word, "tail" | "musttail" | "notail")
}

pub fn starts_instruction(word: &str) -> bool {
    form(word).is_some() || is_tail_marker(word)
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

pub const ORDERINGS: [&str; 6] =
    ["unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"];

pub fn predicates(opcode: &str) -> &'static [&'static str] {
    match opcode {
        "icmp" => &["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"],
        _ => &[
            "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
            "une", "uno", "true", "false",
        ],
    }
}
