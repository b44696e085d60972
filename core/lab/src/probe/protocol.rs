//! What must come before and after an instruction for it to be used rightly: barriers, fences, waits.

use super::{
    builder::{Builder, SHARED, WORD},
    lowered::{Lowered, position_of},
    operands::BOX_BYTES,
};
use llvm_ir_parser::{Opcode, Statement, Type, Typed, Value};
use ptx_explorer_catalog::call::{Argument, Call};
use ptx_explorer_ptx::Operand;

const POLL: &str = "{ .reg .pred over; poll: mbarrier.try_wait.parity.shared.b64 over, [$0], 0; @!over bra poll; }";

/// The name of the barrier in shared memory, and of its address as an integer.
pub const BARRIER: &str = "barrier";
const ADDRESS: &str = "barrier.address";

fn address() -> Value {
    Value::Local(ADDRESS.into())
}

/// Inline asm that touches memory, and takes 32-bit values. `output` starts its constraints.
fn asm_giving(result: &Type, output: &str, text: &str, operands: &[Value]) -> Statement {
    let constraints = format!("{output}{}~{{memory}}", "r,".repeat(operands.len()));
    let asm = Value::Asm { template: text.into(), constraints, has_side_effects: true };
    let operands: Vec<_> = operands.iter().map(|value| Typed::new(&WORD, value.clone())).collect();
    Statement::call(result, &asm, &operands)
}

fn asm(text: &str, operands: &[Value]) -> Statement {
    asm_giving(&Type::Void, "", text, operands)
}

/// Tells whether the barrier's first phase is over.
pub fn phase_test() -> Statement {
    let test = "mbarrier.test_wait.parity.shared.b64 $0, [$1], 0;";
    asm_giving(&Type::Int(1), "=b,", test, &[address()])
}

/// The bytes that a copy counts on its barrier.
fn signalled(call: &Call<'_>, names: &[&str], ptx: &Lowered<'_>) -> Value {
    // The size of a bulk copy stands just before its barrier.
    let mut from_barrier = ptx.operands().rev().skip_while(|it| !matches!(it, Operand::Address(_)));
    let size = from_barrier.nth(1).and_then(position_of).filter(|_| !ptx.has("tensor"));
    match size.map(|at| (&call.operands[at], names[at])) {
        Some(((ty, _), _)) if ptx.has_family("st.async") => {
            Value::Int((ty.bits().unwrap_or(0) / 8).into())
        }
        Some(((_, Argument::Constant(value)), _)) => value.clone(),
        Some((_, name)) => Value::Local(name.into()),
        None => Value::Int(BOX_BYTES.into()),
    }
}

impl Builder {
    pub fn prepare_barrier(&mut self, ptx: &Lowered<'_>) {
        let barrier = Typed::new(&SHARED, Value::Global(BARRIER.into()));
        self.kernel.push(Statement::cast(Opcode::PtrToInt, &barrier, &WORD).named(ADDRESS));
        if !ptx.has_family("mbarrier.init") {
            let count = Value::Int(if ptx.has("noComplete") { 2 } else { 1 });
            self.kernel.push(asm("mbarrier.init.shared.b64 [$0], $1;", &[address(), count]));
        }
    }

    pub fn surround(&mut self, call: &Call<'_>, names: &[&str], ptx: &Lowered<'_>, lanes: u32) {
        let (signals, uses_shared) =
            (ptx.has("complete_tx") && ptx.has("bytes"), !self.copies_back.is_empty());
        if signals {
            let operands = [address(), signalled(call, names, ptx)];
            self.kernel.push(asm("mbarrier.arrive.expect_tx.shared.b64 _, [$0], $1;", &operands));
        }
        if uses_shared && ptx.has("async") && ptx.has("bulk") {
            self.kernel.push(asm("fence.proxy.async;", &[]));
        }
        let meeting = (lanes > 1 && uses_shared).then(|| asm("bar.warp.sync -1;", &[]));
        let wait = if signals {
            Some(asm(POLL, &[address()]))
        } else if ptx.has("bulk_group") {
            Some(asm("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", &[]))
        } else if ["cp.async.ca", "cp.async.cg", "cp.async.commit_group"]
            .iter()
            .any(|it| ptx.has_family(it))
        {
            Some(asm("cp.async.wait_all;", &[]))
        } else if ptx.has_family("barrier.cluster.arrive") {
            Some(asm("barrier.cluster.wait;", &[]))
        } else {
            meeting.clone()
        };
        let arrival =
            ptx.has_family("barrier.cluster.wait").then(|| asm("barrier.cluster.arrive;", &[]));
        self.kernel.extend(arrival.or(meeting));
        self.after.extend(wait);
        self.after.append(&mut self.copies_back);
    }
}
