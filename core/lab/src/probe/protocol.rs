//! What must come before and after an instruction for it to be used rightly: barriers, fences, waits.

use super::{
    builder::{Builder, SHARED, WORD},
    operands::BOX_BYTES,
};
use llvm_ir_parser::{Opcode, Statement, Type, Typed, Value};
use ptx_explorer_catalog::call::{Argument, Call};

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
    asm_giving(
        &Type::Int(1),
        "=b,",
        "mbarrier.test_wait.parity.shared.b64 $0, [$1], 0;",
        &[address()],
    )
}

/// The bytes that a copy counts on its barrier.
fn signalled(call: &Call<'_>, names: &[&str], lines: &str) -> Value {
    // The size of a bulk copy stands just before its barrier.
    let before = lines.rsplit_once(", [").filter(|_| !lines.contains("tensor"));
    let size = before.and_then(|(before, _)| before.rsplit_once(", %op")?.1.parse::<usize>().ok());
    match size.map(|at| (&call.operands[at], names[at])) {
        Some(((ty, _), _)) if lines.contains("st.async") => {
            Value::Int((ty.bits().unwrap_or(0) / 8).into())
        }
        Some(((_, Argument::Constant(value)), _)) => value.clone(),
        Some((_, name)) => Value::Local(name.into()),
        None => Value::Int(BOX_BYTES.into()),
    }
}

impl Builder {
    pub fn prepare_barrier(&mut self, lines: &str) {
        let barrier = Typed::new(&SHARED, Value::Global(BARRIER.into()));
        self.kernel.push(Statement::cast(Opcode::PtrToInt, &barrier, &WORD).named(ADDRESS));
        if !lines.starts_with("mbarrier.init") {
            let count = Value::Int(if lines.contains("noComplete") { 2 } else { 1 });
            self.kernel.push(asm("mbarrier.init.shared.b64 [$0], $1;", &[address(), count]));
        }
    }

    pub fn surround(&mut self, call: &Call<'_>, names: &[&str], lines: &str, lanes: u32) {
        let (signals, uses_shared) =
            (lines.contains("complete_tx::bytes"), !self.copies_back.is_empty());
        if signals {
            let operands = [address(), signalled(call, names, lines)];
            self.kernel.push(asm("mbarrier.arrive.expect_tx.shared.b64 _, [$0], $1;", &operands));
        }
        if uses_shared && lines.contains("async.bulk") {
            self.kernel.push(asm("fence.proxy.async;", &[]));
        }
        let meeting = (lanes > 1 && uses_shared).then(|| asm("bar.warp.sync -1;", &[]));
        let wait = match lines {
            _ if signals => Some(asm(POLL, &[address()])),
            _ if lines.contains("bulk_group") => {
                Some(asm("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", &[]))
            }
            _ if lines.starts_with("cp.async.c") => Some(asm("cp.async.wait_all;", &[])),
            _ if lines.starts_with("barrier.cluster.arrive") => {
                Some(asm("barrier.cluster.wait;", &[]))
            }
            _ => meeting.clone(),
        };
        let arrival =
            lines.starts_with("barrier.cluster.wait").then(|| asm("barrier.cluster.arrive;", &[]));
        self.kernel.extend(arrival.or(meeting));
        self.after.extend(wait);
        self.after.append(&mut self.copies_back);
    }
}
