//! Random kernels whose IR fixes their outcome and every byte that they leave.

mod calls;
mod control;
mod conversions;
mod floats;
mod input;
mod integers;
mod memory;
mod miscompiled;
mod together;
mod types;
mod writer;

use fastrand::Rng;
use miscompiled::Miscompiled;
use ptx_explorer_launch::{Launch, Outcome};
use serde_json::json;
use types::{I32, MOST_BYTES, Palette};
use writer::Writer;

const STATEMENTS: u32 = 16;
const DEEPEST_NESTING: u32 = 2;

/// Earlier releases refuse much of it, or make PTX that ptxas refuses.
const FIRST_WITH_BFLOAT: u32 = 19;

pub struct Kernel {
    pub ir: String,
    pub launch: Launch,
    /// What it was written to end in.
    pub outcome: Outcome,
}

impl Writer {
    fn prologue(&mut self) {
        for (name, register) in [("thread", "tid"), ("block", "ctaid")] {
            let read = self.intrinsic(&I32, &format!("nvvm.read.ptx.sreg.{register}.x"), &[]);
            self.line(format!("%{name} = add {read}, 0"));
        }
        self.line(format!("%first = mul i32 %block, {}", self.threads));
        self.line("%id = add i32 %first, %thread");
        self.line(format!("%own = getelementptr [{MOST_BYTES} x i8], ptr %out, i32 %id"));
    }

    fn kernel_statements(&mut self, outcome: Outcome) {
        let mistake = self.rng.u32(..STATEMENTS);
        for at in 0..STATEMENTS {
            match outcome {
                Outcome::Race if at == mistake => self.exchange(false),
                Outcome::Hang if at == mistake => self.wait_for(self.threads + 1),
                _ if self.one_in(5) => self.joint_statement(),
                _ => self.statement(DEEPEST_NESTING),
            }
        }
    }

    fn launch(&mut self) -> Launch {
        let words = self.rows.max(1) * self.blocks * self.threads * MOST_BYTES / 8;
        let launch = json!({
            "grid": self.blocks,
            "block": self.threads,
            "buffers": {
                "in": {"type": "u64", "fill": {"hex": input::hex(&mut self.rng)}},
                "out": {"type": "u64", "count": words},
                "totals": {"type": "u64", "count": together::TOTALS},
            },
            "args": [{"buffer": "in"}, {"buffer": "out"}, {"buffer": "totals"}],
        });
        Launch::parse(&launch.to_string()).unwrap()
    }
}

pub fn kernel(rng: &mut Rng, llvm: u32) -> Kernel {
    let outcome = match rng.u32(..12) {
        0 => Outcome::Race,
        1 => Outcome::Hang,
        _ => Outcome::Completed,
    };
    let mut writer = Writer {
        palette: Palette::new(rng, llvm >= FIRST_WITH_BFLOAT),
        blocks: rng.u32(1..=4),
        threads: if rng.bool() { 32 } else { 64 },
        rng: rng.fork(),
        llvm,
        definitions: Vec::new(),
        declarations: Default::default(),
        body: Default::default(),
        rows: 0,
        names: 0,
    };
    if writer.miscompiles(Miscompiled::ThreeBits) {
        writer.palette.avoid_three_bits();
    }
    writer.function("ptx_kernel void @k(ptr %in, ptr %out, ptr %totals)", |writer| {
        writer.prologue();
        writer.scope(|writer| writer.kernel_statements(outcome));
        writer.line("ret void");
    });
    let launch = writer.launch();
    let items: Vec<_> = writer.definitions.into_iter().chain(writer.declarations).collect();
    Kernel { ir: items.join("\n") + "\n", launch, outcome }
}
