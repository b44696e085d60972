//! A kernel round one instruction.

use crate::run;
use ptx_explorer_launch::{Outcome, RunResult};
use ptx_explorer_layout::Fragment;
use serde_json::json;

pub const SHARED_BYTES: usize = 32 << 10;

pub struct Kernel {
    sm: &'static str,
    threads: usize,
    /// For each register, the value of each thread.
    registers: Vec<Vec<u64>>,
    declarations: String,
    stores: String,
    /// What `tile` holds at first.
    pub shared: Vec<u8>,
}

/// Some registers that follow each other. It shows as PTX's vector of them.
pub struct Registers(std::ops::Range<usize>);

impl Registers {
    pub fn first(&self) -> String {
        format!("r{}", self.0.start)
    }
}

impl std::fmt::Display for Registers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{{{}}}", Vec::from_iter(self.0.clone().map(|at| format!("r{at}"))).join(", "))
    }
}

fn mask(bits: u32) -> u64 {
    u64::MAX >> (64 - bits)
}

pub struct Finished {
    pub result: RunResult,
    threads: usize,
    name: String,
}

impl Kernel {
    pub fn new(sm: &'static str, threads: usize) -> Self {
        let (declarations, stores) = Default::default();
        Self { sm, threads, registers: Vec::new(), declarations, stores, shared: Vec::new() }
    }

    /// Each register of each thread starts as `filler`, and gets the elements that are its.
    pub fn hold(
        &mut self,
        fragment: &Fragment,
        filler: u64,
        element: impl Fn(usize, usize) -> u64,
    ) -> Registers {
        let (first, bits) = (self.registers.len(), fragment.bits.max(32));
        self.registers.resize(first + fragment.registers, vec![filler; self.threads]);
        for place in &fragment.places {
            let word = &mut self.registers[first + usize::from(place.register)];
            let word = &mut word[usize::from(place.thread)];
            *word &= !(mask(fragment.bits) << place.shift);
            *word |= element(place.row.into(), place.column.into()) << place.shift;
        }
        for at in first..self.registers.len() {
            let place = format!("[own+{}]", 8 * self.threads * at);
            self.declarations +=
                &format!(".reg .b{bits} r{at}; ld.global.b{bits} r{at}, {place};\n");
            self.stores += &format!("st.global.b{bits} {place}, r{at};\n");
        }
        Registers(first..self.registers.len())
    }

    /// The instruction may use `thread`, `at`, which is the address of `tile`, and `x` and `y`.
    pub fn run(&self, instruction: &str) -> Finished {
        let Self { sm, threads, declarations, stores, .. } = self;
        let mut shared = self.shared.clone();
        shared.resize(shared.len().max(1).next_multiple_of(4 * threads), 0);
        let copy = |line: &str, label: &str| {
            format!(
                "shl.b32 x, thread, 2;
                 {label}: cvt.u64.u32 far, x; add.u64 far, far, memory; add.u32 y, x, at; {line}
                 add.u32 x, x, {}; setp.lt.u32 more, x, {}; @more bra {label};",
                4 * threads,
                shared.len()
            )
        };
        let ptx = format!(
            ".version 9.3 .target {sm} .address_size 64
             .entry k(.param .u64 registers, .param .u64 shared) {{
             .shared .align 1024 .b8 tile[{SHARED_BYTES}];
             .reg .b64 own, memory, far; .reg .b32 thread, at, x, y, word; .reg .pred more;
             ld.param.u64 own, [registers]; ld.param.u64 memory, [shared];
             mov.u32 thread, %tid.x; mov.u32 at, tile; mad.wide.u32 own, thread, 8, own;
             {declarations} {}
             {} bar.sync 0;
             {instruction}
             bar.sync 0; {} {stores} }}",
            copy("ld.global.b32 word, [far]; st.shared.b32 [y], word;", "IN"),
            if *sm == "sm_90a" { "fence.proxy.async;" } else { "" },
            copy("ld.shared.b32 word, [y]; st.global.b32 [far], word;", "OUT"),
        );
        let hex = |bytes: &[u8]| {
            let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
            let digits: String = digits.flat_map(|it| char::from_digit(it.into(), 16)).collect();
            json!({"type": "u8", "count": bytes.len(), "fill": {"hex": digits}})
        };
        let words = self.registers.iter().flatten().flat_map(|word| word.to_le_bytes());
        let launch = json!({
            "block": threads,
            "buffers": {"registers": hex(&words.collect::<Vec<_>>()), "shared": hex(&shared)},
            "args": [{"buffer": "registers"}, {"buffer": "shared"}],
        });
        Finished { result: run(&ptx, launch), threads: *threads, name: instruction.into() }
    }
}

impl Finished {
    #[track_caller]
    fn buffer(&self, name: &str) -> &[u8] {
        let RunResult { outcome, diagnostics, buffers, .. } = &self.result;
        let is_quiet = diagnostics.iter().all(|finding| finding.severity.name() == "note");
        assert!(*outcome == Outcome::Completed && is_quiet, "{}: {diagnostics:?}", self.name);
        &buffers[name].0
    }

    #[track_caller]
    pub fn shared(&self) -> &[u8] {
        self.buffer("shared")
    }

    /// Row after row.
    #[track_caller]
    pub fn matrix(&self, registers: &Registers, fragment: &Fragment) -> Vec<u64> {
        let words = self.buffer("registers").as_chunks().0;
        let mut all = vec![0; fragment.rows * fragment.columns];
        for place in &fragment.places {
            let register = registers.0.start + usize::from(place.register);
            let word =
                u64::from_le_bytes(words[register * self.threads + usize::from(place.thread)]);
            all[usize::from(place.row) * fragment.columns + usize::from(place.column)] =
                word >> place.shift & mask(fragment.bits);
        }
        all
    }

    pub fn codes(&self) -> Vec<&str> {
        self.result.diagnostics.iter().map(|finding| finding.code.name()).collect()
    }

    #[track_caller]
    pub fn assert_fault(&self, words: &str) {
        let RunResult { outcome, diagnostics, .. } = &self.result;
        let is_met = *outcome == Outcome::Fault && diagnostics[0].message.contains(words);
        assert!(is_met, "{}: {diagnostics:?}", self.name);
    }
}
