//! The words of an atomic access or a fence.

use crate::{Opcode, keyword::keywords, tree::Instruction};

keywords! {
    /// How an atomic orders the accesses round it.
    pub enum AtomicOrdering {
        Unordered "unordered" Monotonic "monotonic" Acquire "acquire" Release "release"
        AcqRel "acq_rel" SeqCst "seq_cst"
    }
}

impl AtomicOrdering {
    /// Whether later accesses stay after it.
    pub fn acquires(self) -> bool {
        matches!(self, Self::Acquire | Self::AcqRel | Self::SeqCst)
    }

    /// Whether earlier accesses stay before it.
    pub fn releases(self) -> bool {
        matches!(self, Self::Release | Self::AcqRel | Self::SeqCst)
    }
}

keywords! {
    /// What an `atomicrmw` makes of the value in memory.
    pub enum AtomicOperation {
        Xchg "xchg" Add "add" Sub "sub" And "and" Nand "nand" Or "or" Xor "xor"
        Max "max" Min "min" UMax "umax" UMin "umin"
        UIncWrap "uinc_wrap" UDecWrap "udec_wrap" USubCond "usub_cond" USubSat "usub_sat"
        FAdd "fadd" FSub "fsub" FMax "fmax" FMin "fmin" FMaximum "fmaximum" FMinimum "fminimum"
        FMaximumNum "fmaximumnum" FMinimumNum "fminimumnum"
    }
}

/// See [`Instruction::atomic`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Atomic<'a> {
    /// What `syncscope` names, without quotes. Empty for the whole system.
    pub scope: &'a str,
    /// One, or for `cmpxchg` that of success and that of failure.
    pub orderings: Vec<AtomicOrdering>,
    /// As it is spelt, for a later release may have more. Empty for all but `atomicrmw`.
    pub operation_name: &'a str,
}

impl Atomic<'_> {
    /// That of an `atomicrmw`, if it is a known one.
    pub fn operation(&self) -> Option<AtomicOperation> {
        AtomicOperation::from_name(self.operation_name)
    }

    /// Whether it is an `atomicrmw` of floating-point arithmetic, known or not.
    pub fn is_float_arithmetic(&self) -> bool {
        self.operation_name.starts_with('f')
    }
}

impl<'a> Instruction<'a> {
    /// For `fence`, `cmpxchg`, `atomicrmw`, and a `load` or a `store` that is `atomic`.
    pub fn atomic(&self) -> Option<Atomic<'a>> {
        let is_ordered = self.op == Opcode::Fence || self.op.is_access();
        if !is_ordered || self.attributes.is_empty() {
            return None;
        }
        let scope = self.word("syncscope").and_then(|word| word.argument).unwrap_or_default();
        let orderings = self.attributes.iter().map(|word| AtomicOrdering::from_name(word.name));
        let operation = self.flags.last().filter(|_| self.op == Opcode::AtomicRmw);
        Some(Atomic {
            scope: scope.trim().trim_matches('"'),
            orderings: orderings.flatten().collect(),
            operation_name: operation.map_or("", |word| word.name),
        })
    }
}
