//! What must come before and after an instruction for it to be used rightly: barriers, fences, waits.

use super::{builder::Builder, operands::BOX_BYTES};
use ptx_explorer_catalog::call::{Argument, Call};

const POLL: &str = "{ .reg .pred over; poll: mbarrier.try_wait.parity.shared.b64 over, [$0], 0; @!over bra poll; }";

/// The end of an instruction that tells whether the barrier's first phase is over.
pub const PHASE_TEST: &str = "call i1 asm sideeffect \"mbarrier.test_wait.parity.shared.b64 $0, [$1], 0;\", \"=b,r,~{memory}\"(i32 %barrier.address)";

/// `operands` are 32-bit values.
fn asm(text: &str, operands: &[&str]) -> String {
    let constraints = "r,".repeat(operands.len());
    let operands: Vec<_> = operands.iter().map(|value| format!("i32 {value}")).collect();
    let operands = operands.join(", ");
    format!("  call void asm sideeffect \"{text}\", \"{constraints}~{{memory}}\"({operands})\n")
}

/// The bytes that a copy counts on its barrier, as an IR value.
fn signalled(call: &Call<'_>, names: &[&str], lines: &str) -> String {
    // The size of a bulk copy stands just before its barrier.
    let before = lines.rsplit_once(", [").filter(|_| !lines.contains("tensor"));
    let size = before.and_then(|(before, _)| before.rsplit_once(", %op")?.1.parse::<usize>().ok());
    match size.map(|at| (&call.operands[at], names[at])) {
        Some(((ty, _), _)) if lines.contains("st.async") => {
            (ty.bits().unwrap_or(0) / 8).to_string()
        }
        Some(((_, Argument::Constant(value)), _)) => value.to_string(),
        Some((_, name)) => format!("%{name}"),
        None => BOX_BYTES.to_string(),
    }
}

impl Builder {
    pub fn prepare_barrier(&mut self, lines: &str) {
        self.before += "  %barrier.address = ptrtoint ptr addrspace(3) @barrier to i32\n";
        if !lines.starts_with("mbarrier.init") {
            let count = if lines.contains("noComplete") { "2" } else { "1" };
            self.before += &asm("mbarrier.init.shared.b64 [$0], $1;", &["%barrier.address", count]);
        }
    }

    pub fn surround(&mut self, call: &Call<'_>, names: &[&str], lines: &str, lanes: u32) {
        let (signals, uses_shared) =
            (lines.contains("complete_tx::bytes"), !self.copies_back.is_empty());
        if signals {
            let operands = ["%barrier.address", &signalled(call, names, lines)];
            self.before += &asm("mbarrier.arrive.expect_tx.shared.b64 _, [$0], $1;", &operands);
        }
        if uses_shared && lines.contains("async.bulk") {
            self.before += &asm("fence.proxy.async;", &[]);
        }
        let meeting =
            if lanes > 1 && uses_shared { asm("bar.warp.sync -1;", &[]) } else { String::new() };
        self.after += &match lines {
            _ if signals => asm(POLL, &["%barrier.address"]),
            _ if lines.contains("bulk_group") => {
                asm("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", &[])
            }
            _ if lines.starts_with("cp.async.c") => asm("cp.async.wait_all;", &[]),
            _ if lines.starts_with("barrier.cluster.arrive") => asm("barrier.cluster.wait;", &[]),
            _ => meeting.clone(),
        };
        self.before += &match lines.starts_with("barrier.cluster.wait") {
            true => asm("barrier.cluster.arrive;", &[]),
            false => meeting,
        };
        self.after += &self.copies_back;
    }
}
