//! The one table of what each instruction does with its operands, and what else it does.

use crate::{Instruction, InstructionName, Opcode, Operand, ScalarType};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Read,
    Written,
    /// Read and then written.
    Updated,
    /// Read, and names memory.
    Address,
    /// It must be a number, not a register.
    Constant,
}

/// What a register must be to stand as an operand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OperandType {
    Predicate,
    /// As wide as the type.
    Exactly(ScalarType),
    /// As wide as the type, or wider.
    AtLeast(ScalarType),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It reads or writes memory.
    Memory,
    /// It is a plain store, an atomic or a copy.
    Stores,
    /// Other accesses must not pass it.
    OrdersMemory,
    /// Two executions with the same operands are not one.
    Varies,
    /// Threads of a warp or a block must execute it together, or it tells which of them do.
    Convergent,
    /// It is convergent, and still a function of its operands alone.
    Pure,
}

/// A register's width in the table. A number is the position of a type among the modifiers.
#[derive(Clone, Copy)]
enum Width {
    Any,
    Predicate,
    Exactly(u8),
    AtLeast(u8),
}

/// The first operands. Any further one is read, and may have any width.
type Operands = &'static [(Role, Width)];

const READ: (Role, Width) = (Role::Read, Width::Any);
const SOURCE: (Role, Width) = (Role::Read, Width::Exactly(0));
const DESTINATION: (Role, Width) = (Role::Written, Width::Exactly(0));

const NO_RESULT: Operands = &[];
const RESULT: Operands = &[(Role::Written, Width::Any)];
const TYPED_RESULT: Operands = &[DESTINATION];
const PREDICATE_RESULT: Operands = &[(Role::Written, Width::Predicate)];
const UNIFORM: Operands = &[DESTINATION, SOURCE, SOURCE, SOURCE];
const LOAD: Operands = &[(Role::Written, Width::AtLeast(0))];
const STORE: Operands = &[READ, (Role::Read, Width::AtLeast(0))];
const CONVERSION: Operands = &[(Role::Written, Width::AtLeast(0)), (Role::Read, Width::AtLeast(1))];
const ACCUMULATION: Operands = &[(Role::Updated, Width::Any)];
const CONSTANT: Operands = &[(Role::Constant, Width::Any)];
const SIZED_COPY: Operands = &[READ, READ, (Role::Constant, Width::Any)];

#[rustfmt::skip]
fn row(name: InstructionName<'_>) -> (Operands, &'static [Effect]) {
    use {Effect::*, Opcode::*};
    let has = |modifiers: &[&str]| modifiers.iter().any(|modifier| name.has(modifier));
    match name.opcode {
        Abs | Add | And | Cos | Div | Ex2 | Fma | Lg2 | Max | Min | Mov | Neg | Not | Or | Rcp | Rem
        | Rsqrt | Sin | Sqrt | Sub | Tanh | Xor => (UNIFORM, &[]),
        Mul if has(&["wide"]) => (RESULT, &[]),
        Mul | Selp => (TYPED_RESULT, &[]),
        Setp => (PREDICATE_RESULT, &[]),
        Cvt => (CONVERSION, &[]),
        Bfe | Bfi | Bfind | Bmsk | Brev | Clz | Cnot | Copysign | Createpolicy | Cvta | Dp2a | Dp4a
        | Fns | Getctarank | Isspacep | Istypep | Lop3 | Mad | Mad24 | Mapa | Mul24 | Popc | Prmt
        | Sad | Set | Shf | Shl | Shr | Slct | Suq | Szext | Testp | Txq | Vabsdiff | Vabsdiff2
        | Vabsdiff4 | Vadd | Vadd2 | Vadd4 | Vavrg2 | Vavrg4 | Vmad | Vmax | Vmax2 | Vmax4 | Vmin
        | Vmin2 | Vmin4 | Vset | Vset2 | Vset4 | Vshl | Vshr | Vsub | Vsub2 | Vsub4 => (RESULT, &[]),

        // Control, the stack and the carry flag
        Addc | Alloca | Madc | Stacksave | Subc => (RESULT, &[Varies]),
        Bra | Unknown => (NO_RESULT, &[]),
        Griddepcontrol if has(&["wait"]) => (NO_RESULT, &[Varies, OrdersMemory]),
        Brkpt | Brx | Call | Exit | Griddepcontrol | Nanosleep | Pmevent | Ret | Stackrestore
        | Trap => (NO_RESULT, &[Varies]),
        Clusterlaunchcontrol if has(&["try_cancel"]) => (NO_RESULT, &[Memory]),
        Clusterlaunchcontrol => (RESULT, &[]),

        // Memory
        Ld => (LOAD, &[Memory]),
        St => (STORE, &[Memory, Stores]),
        Atom => (RESULT, &[Memory, Stores]),
        Cp if has(&["wait_all", "wait_group"]) => (CONSTANT, &[Memory, Stores, OrdersMemory]),
        Cp if has(&["ca", "cg"]) => (SIZED_COPY, &[Memory, Stores]),
        Cp | Red => (NO_RESULT, &[Memory, Stores]),
        Mbarrier if has(&["arrive", "arrive_drop", "test_wait", "try_wait"]) => {
            (RESULT, &[Memory, OrdersMemory])
        }
        Ldu | Mbarrier | Multimem | Suld | Tex | Tld4 => (RESULT, &[Memory]),
        Tensormap if has(&["cp_fenceproxy"]) => (NO_RESULT, &[Memory, OrdersMemory, Convergent]),
        Applypriority | Discard | Prefetch | Prefetchu | Sured | Sust | Tensormap => {
            (NO_RESULT, &[Memory])
        }
        Fence | Membar => (NO_RESULT, &[OrdersMemory]),

        // Threads together
        Bar | Barrier if has(&["red"]) => (RESULT, &[OrdersMemory, Convergent]),
        Bar | Barrier => (NO_RESULT, &[OrdersMemory, Convergent]),
        Activemask | Shfl => (TYPED_RESULT, &[Convergent]),
        Elect | Match | Redux | Vote => (RESULT, &[Convergent]),
        Setmaxnreg => (CONSTANT, &[Convergent]),

        // Matrices
        Wmma if has(&["load", "store"]) => (RESULT, &[Memory, Convergent]),
        Mma | Movmatrix | Wmma => (RESULT, &[Convergent, Pure]),
        Ldmatrix | Stmatrix => (RESULT, &[Memory, Convergent]),
        Wgmma if has(&["wait_group"]) => (CONSTANT, &[Memory, Convergent]),
        Wgmma => (ACCUMULATION, &[Memory, Convergent]),
        Tcgen05 if has(&["ld"]) => (RESULT, &[Memory, Convergent]),
        Tcgen05 if has(&["alloc", "dealloc", "relinquish_alloc_permit", "st", "wait::ld", "wait::st"]) => {
            (NO_RESULT, &[Memory, Convergent])
        }
        Tcgen05 => (NO_RESULT, &[Memory]),
    }
}

impl InstructionName<'_> {
    /// An unknown opcode has only what its modifiers give it.
    pub fn has_effect(self, effect: Effect) -> bool {
        let is_listed = row(self).1.contains(&effect);
        match effect {
            Effect::OrdersMemory => {
                ["acquire", "release", "acq_rel"].iter().any(|ordering| self.has(ordering))
                    || is_listed && !self.has("relaxed")
            }
            Effect::Varies => is_listed || self.has("cc"),
            _ => is_listed,
        }
    }
}

impl Instruction<'_> {
    /// Of the operand at this position.
    pub fn role(&self, at: usize) -> Role {
        match self.operands.get(at) {
            Some(Operand::Address(_)) => Role::Address,
            Some(Operand::List(_)) if at == 0 && self.name.opcode == Opcode::Call => Role::Written,
            _ => row(self.name).0.get(at).unwrap_or(&READ).0,
        }
    }

    /// `None` where the table does not say, or the name has other types than the table expects.
    pub fn operand_type(&self, at: usize) -> Option<OperandType> {
        let expected = if self.name.opcode == Opcode::Cvt { 2 } else { 1 };
        let ty = |nth: u8| {
            self.name.types().nth(nth.into()).filter(|_| self.name.types().count() == expected)
        };
        match row(self.name).0.get(at)?.1 {
            Width::Any => None,
            Width::Predicate => Some(OperandType::Predicate),
            Width::Exactly(nth) => ty(nth).map(OperandType::Exactly),
            Width::AtLeast(nth) => ty(nth).map(OperandType::AtLeast),
        }
    }
}

/// How the names of the special registers start that tell the time.
pub const TIMERS: [&str; 2] = ["%clock", "%globaltimer"];

/// Whether two reads of a special register by one thread may differ.
pub fn register_varies(register: &str) -> bool {
    TIMERS.iter().chain(&["%pm", "%smid", "%warpid"]).any(|start| register.starts_with(start))
}

/// Whether the ISA has a special register of this name, with or without a part such as `.x`.
pub fn is_special_register(register: &str) -> bool {
    const NAMES: &str = "tid ntid ctaid nctaid laneid warpid nwarpid smid nsmid gridid clusterid \
        nclusterid cluster_ctaid cluster_nctaid cluster_ctarank cluster_nctarank \
        is_explicit_cluster lanemask_eq lanemask_le lanemask_lt lanemask_ge lanemask_gt clock \
        clock_hi globaltimer globaltimer_lo globaltimer_hi pm envreg total_smem_size \
        aggr_smem_size dynamic_smem_size current_graph_exec reserved_smem_offset \
        reserved_smem_offset_begin reserved_smem_offset_end reserved_smem_offset_cap";
    let whole = register.split_once('.').map_or(register, |(whole, _)| whole);
    let stem = whole.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    stem.strip_prefix('%').is_some_and(|stem| NAMES.split(' ').any(|name| name == stem))
}
