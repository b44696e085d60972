//! Runs every kernel in `tests/cases`, on several schedules.
//!
//! Comments before a kernel give its `launch`, `llvm`, `sm`, `outcome`, what it leaves in `out` and what
//! it has `printed`. One such as `; error[race]: some words` stands on a line that a finding names.
//! If another schedule can end in another way, `otherwise` lists those ways, as `hang[hang]`.
//! A kernel without them gets 32 threads, LLVM 23 and 64 words at `%out`, and must complete quietly.
//! A `.ptx` file has the same comments after `//`.

use crate::run_on;
use ptx_explorer_launch::{Element, RunDiagnostic, RunResult};
use ptx_explorer_ptx::is_ptx;
use ptx_explorer_sim::Options;
use serde_json::{Value, from_str, json};
use std::fs;

const SEEDS: u64 = 5;

#[derive(Default)]
struct Case<'a> {
    kernel: &'a str,
    settings: Vec<(&'a str, &'a str)>,
    /// Each with its line, its severity and code, and some of its words.
    expected: Vec<(u32, &'a str, &'a str)>,
}

fn cases(ir: &str) -> Vec<Case<'_>> {
    let (mut all, mut settings) = (Vec::<Case>::new(), Vec::new());
    let (mark, heading) = if is_ptx(ir) { ("// ", ".entry ") } else { ("; ", "ptx_kernel void @") };
    for (line, number) in ir.lines().zip(1..) {
        let after_code = line.split_once(&format!(" {mark}")).map(|(_, rest)| rest);
        let comment = line.strip_prefix(mark).or(after_code);
        let comment = comment.and_then(|comment| comment.split_once(": "));
        if let Some((_, rest)) = line.split_once(heading) {
            let (kernel, settings) =
                (rest.split('(').next().unwrap(), std::mem::take(&mut settings));
            all.push(Case { kernel, settings, ..Case::default() });
        } else if line.starts_with(mark) {
            settings.extend(comment);
        } else if let Some((kind, words)) = comment.filter(|(kind, _)| kind.ends_with(']')) {
            all.last_mut().unwrap().expected.push((number, kind, words));
        }
    }
    all
}

impl Case<'_> {
    fn setting(&self, key: &str) -> Option<&str> {
        self.settings.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    fn run(&self, ir: &str, seed: u64) -> RunResult {
        let mut launch = json!({
            "kernel": self.kernel,
            "buffers": {"out": {"type": "i32", "count": 64}},
            "args": [{"buffer": "out"}],
        });
        let given: Value = from_str(self.setting("launch").unwrap_or("{}")).unwrap();
        launch.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
        let options = Options { seed, max_steps: 3_000_000, max_memory: 64 << 20 };
        let llvm = self.setting("llvm").map_or(23, |llvm| llvm.parse().unwrap());
        run_on(llvm, self.setting("sm"), ir, &launch, options)
    }

    /// On another schedule, the first error is one that the comments name.
    fn fails_alike(&self, result: &RunResult, outcome: &str) -> bool {
        let first = result.diagnostics.iter().find(|one| one.severity.name() == "error");
        let Some(first) = first else { return false };
        let (found, kind) = (result.outcome.name(), format!("error[{}]", first.code));
        let mut others = self.setting("otherwise").into_iter().flat_map(|list| list.split(", "));
        found == outcome && self.expected.iter().any(|(_, wanted, _)| *wanted == kind)
            || others.any(|other| other == format!("{found}[{}]", first.code))
    }

    /// Which access of a race comes first depends on the schedule, so words are held to seed 0.
    fn is_met_by(&self, result: &RunResult, seed: u64) -> bool {
        let outcome = self.setting("outcome").unwrap_or("completed");
        if seed > 0 && outcome != "completed" {
            return self.fails_alike(result, outcome);
        }
        let is = |finding: &RunDiagnostic, &(line, kind, words): &(u32, &str, &str)| {
            let text = format!("{} {}", finding.message, finding.help.as_deref().unwrap_or(""));
            kind == format!("{}[{}]", finding.severity.name(), finding.code)
                && (finding.line == Some(line)
                    || finding.detail.places.iter().any(|at| at.line == line))
                && (seed > 0 || text.contains(words))
        };
        let mut grave = result.diagnostics.iter().filter(|one| one.severity.name() != "note");
        let out = result.buffers.get("out").into_iter().flat_map(|bytes| bytes.0.chunks(4));
        let out: String = out.map(|word| Element::I32.show(word) + " ").collect();
        result.outcome.name() == outcome
            && grave.all(|found| self.expected.iter().any(|wanted| is(found, wanted)))
            && self.expected.iter().all(|wanted| result.diagnostics.iter().any(|it| is(it, wanted)))
            && self.setting("out").is_none_or(|wanted| out.starts_with(&format!("{wanted} ")))
            && result.printed.trim_end() == self.setting("printed").unwrap_or("")
    }
}

#[test]
fn every_case_ends_as_its_comments_say() {
    let (mut count, mut wrong) = (0, Vec::new());
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let ir = fs::read_to_string(file.unwrap().path()).unwrap();
        for case in cases(&ir) {
            count += 1;
            let mut results = (0..SEEDS).map(|seed| (case.run(&ir, seed), seed));
            let failure = results.find(|(result, seed)| !case.is_met_by(result, *seed));
            wrong.extend(failure.map(|(result, seed)| {
                let (outcome, said) = (result.outcome.name(), json!(result.diagnostics));
                let out = result.buffers.get("out").and_then(|bytes| bytes.0.get(..16));
                format!("{}, seed {seed}: {outcome} {said} {out:?}", case.kernel)
            }));
        }
    }
    assert!(count > 50 && wrong.is_empty(), "{}", wrong.join("\n"));
}
