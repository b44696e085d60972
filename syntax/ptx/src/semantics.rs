//! The one table of what each instruction does with its operands, and what else it does.

use crate::{Instruction, InstructionName, Opcode, Operand};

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

/// The roles of the first operands. Any further one is read.
type Operands = &'static [Role];

const NO_RESULT: Operands = &[];
const RESULT: Operands = &[Role::Written];
const ACCUMULATION: Operands = &[Role::Updated];
const CONSTANT: Operands = &[Role::Constant];
const SIZED_COPY: Operands = &[Role::Read, Role::Read, Role::Constant];

#[rustfmt::skip]
fn row(name: InstructionName<'_>) -> (Operands, &'static [Effect]) {
    use {Effect::*, Opcode::*};
    let has = |modifiers: &[&str]| modifiers.iter().any(|modifier| name.has(modifier));
    match name.opcode {
        Abs | Add | And | Bfe | Bfi | Bfind | Bmsk | Brev | Clmad | Clz | Cnot | Copysign | Cos
        | Createpolicy | Cvt | Cvta | Div | Dp2a | Dp4a | Ex2 | Fma | Fns | Getctarank | Isspacep
        | Istypep | Lg2 | Lop3 | Mad | Mad24 | Mapa | Max | Min | Mov | Mul | Mul24 | Neg | Not | Or
        | Popc | Prmt | Rcp | Rem | Rsqrt | Sad | Selp | Set | Setp | Shf | Shl | Shr | Sin | Slct
        | Sqrt | Sub | Suq | Szext | Tanh | Testp | Txq | Vabsdiff | Vabsdiff2 | Vabsdiff4 | Vadd
        | Vadd2 | Vadd4 | Vavrg2 | Vavrg4 | Vmad | Vmax | Vmax2 | Vmax4 | Vmin | Vmin2 | Vmin4 | Vset
        | Vset2 | Vset4 | Vshl | Vshr | Vsub | Vsub2 | Vsub4 | Xor => (RESULT, &[]),

        // Control, the stack and the carry flag
        Addc | Alloca | Madc | Stacksave | Subc => (RESULT, &[Varies]),
        Bra | Unknown => (NO_RESULT, &[]),
        Griddepcontrol if has(&["wait"]) => (NO_RESULT, &[Varies, OrdersMemory]),
        Brkpt | Brx | Call | Exit | Griddepcontrol | Nanosleep | Pmevent | Ret | Stackrestore
        | Trap => (NO_RESULT, &[Varies]),
        Clusterlaunchcontrol if has(&["try_cancel"]) => (NO_RESULT, &[Memory]),
        Clusterlaunchcontrol => (RESULT, &[]),

        // Memory
        Ld => (RESULT, &[Memory]),
        St => (NO_RESULT, &[Memory, Stores]),
        Atom => (RESULT, &[Memory, Stores]),
        Cp if has(&["wait_all", "wait_group"]) => (CONSTANT, &[Memory, Stores, OrdersMemory]),
        Cp if has(&["ca", "cg"]) => (SIZED_COPY, &[Memory, Stores]),
        Cp | Red => (NO_RESULT, &[Memory, Stores]),
        Mbarrier if has(&["arrive", "arrive_drop", "test_wait", "try_wait"]) => {
            (RESULT, &[Memory, OrdersMemory])
        }
        Ldu | Mbarrier | Multimem | Suld | Tex | Tld4 => (RESULT, &[Memory]),
        Tensormap if has(&["cp_fenceproxy"]) => (NO_RESULT, &[Memory, OrdersMemory, Convergent]),
        Applypriority | Discard | Fabric | Prefetch | Prefetchu | Sured | Sust | Tensormap => {
            (NO_RESULT, &[Memory])
        }
        Fence | Membar => (NO_RESULT, &[OrdersMemory]),

        // Threads together
        Bar | Barrier if has(&["red"]) => (RESULT, &[OrdersMemory, Convergent]),
        Bar | Barrier => (NO_RESULT, &[OrdersMemory, Convergent]),
        Activemask | Shfl => (RESULT, &[Convergent]),
        Elect | Match | Redux | Vote => (RESULT, &[Convergent]),
        Setmaxnreg => (CONSTANT, &[Convergent]),

        // Matrices
        Wmma if has(&["load", "store"]) => (RESULT, &[Memory, Convergent]),
        Mma | Movmatrix | Wmma => (RESULT, &[Convergent, Pure]),
        Ldmatrix | Stmatrix => (RESULT, &[Memory, Convergent]),
        Wgmma if has(&["wait_group"]) => (CONSTANT, &[Memory, Convergent]),
        Wgmma => (ACCUMULATION, &[Memory, Convergent]),
        Tcgen05 if has(&["red"]) => (&[Role::Written, Role::Written], &[Memory, Convergent]),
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
            _ => row(self.name).0.get(at).copied().unwrap_or(Role::Read),
        }
    }
}

/// How the names of the special registers start that tell the time.
pub const TIMERS: [&str; 2] = ["%clock", "%globaltimer"];

/// Whether two reads of a special register by one thread may differ.
pub fn register_varies(register: &str) -> bool {
    TIMERS.iter().chain(&["%pm", "%smid", "%warpid"]).any(|start| register.starts_with(start))
}
