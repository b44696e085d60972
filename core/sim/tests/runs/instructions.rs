//! The page that lists which instructions run, made by decoding a sample of each form.

use crate::{read, release};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_grammar::{Entry, Kind, example, shipped};
use ptx_explorer_launch::Launch;
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::{InstructionName, Opcode, statements};
use ptx_explorer_sim::{Job, Options};
use std::{
    collections::{BTreeMap, HashMap},
    fs,
};

const FORMS: &str = include_str!("../instructions/forms.ptx");
const INTRINSICS: &str = include_str!("../instructions/intrinsics.md");
const PAGE: &str = "docs/guide/instructions.md";
const MADE_BY: &str = "BLESS=1 cargo test -p ptx-explorer-sim instructions";
/// How many forms are drawn from each pattern of the grammar.
const DRAWN: usize = 4;
/// The starts of the instructions that gained forms after Hopper, and of which ptxas takes only
/// those that PTX defines.
const GROWN: &str = "add. sub. mul. fma. min. max. cvt. clmad. redux. st.bulk. mbarrier. \
    cp.async.bulk.tensor. cp.async.bulk.prefetch. cp.reduce. tensormap.";

/// Every mnemonic, from the list that defines [`Opcode`].
fn mnemonics() -> Vec<String> {
    let source = read("syntax/ptx/src/opcode.rs");
    let list = source.split_once("\nopcodes! {").unwrap().1.split_once('}').unwrap().0;
    let all: Vec<_> = list.split_whitespace().map(str::to_lowercase).collect();
    assert!(all.len() > 100 && all.iter().all(|one| Opcode::parse(one) != Opcode::Unknown));
    all
}

/// Each with its target.
fn samples() -> Vec<(&'static str, &'static str)> {
    let (mut all, mut target) = (Vec::new(), None);
    for line in FORMS.lines().filter(|line| !["", "}"].contains(line)) {
        match line.strip_prefix("// ").filter(|comment| comment.starts_with("sm_")) {
            Some(comment) => target = comment.split(':').next(),
            None => all.extend(target.map(|target| (target, line))),
        }
    }
    all
}

/// The name of a sample's last instruction, and how the page shows it.
fn form(sample: &str) -> (InstructionName<'_>, String) {
    let all = statements(sample);
    let name = all.iter().rev().find_map(|statement| statement.instruction()).unwrap().name;
    let shown = match sample.split_once('%') {
        Some((_, special)) => format!("`{name}` of `%{}`", special.trim_end_matches(';')),
        None if sample.contains("].unified") => format!("`{name}` with `.unified`"),
        None => format!("`{name}`"),
    };
    (name, shown)
}

fn runs(sm: &str, sample: &str) -> bool {
    let head = FORMS.split_once("\n// sm_").unwrap().0;
    let ir = &format!(
        "{head}
{sample}
}}"
    );
    let (launch, release) = (&Launch::parse("{}").unwrap(), release(23));
    let target = Target::resolve(release, Some(sm.parse().unwrap()), None).unwrap();
    let job = Job { ir, launch, release, target, options: Options::default() };
    job.unsupported().is_empty()
}

fn page() -> String {
    let mut opcodes: BTreeMap<String, Vec<(String, bool)>> =
        mnemonics().into_iter().map(|mnemonic| (mnemonic, Vec::new())).collect();
    for (sm, sample) in samples() {
        let (name, shown) = form(sample);
        opcodes.get_mut(name.mnemonic()).expect(sample).push((shown, runs(sm, sample)));
    }
    let (mut rows, mut counts) = (String::new(), [0; 3]);
    for (mnemonic, forms) in &opcodes {
        assert!(!forms.is_empty(), "`{mnemonic}` needs a sample in forms.ptx");
        let mut missing: Vec<_> =
            forms.iter().filter(|(_, runs)| !runs).map(|(shown, _)| &shown[..]).collect();
        let verdict = match missing.len() {
            0 => 0,
            count if count < forms.len() => 1,
            _ => 2,
        };
        missing.dedup();
        counts[verdict] += 1;
        let (word, missing) = (["runs", "partly", "unsupported"][verdict], missing.join("<br>"));
        let missing = if verdict == 1 { format!(" {missing}") } else { String::new() };
        rows += &format!("| `{mnemonic}` | {word} |{missing} |\n");
    }
    let ([whole, partly, unsupported], all, samples) = (counts, opcodes.len(), samples().len());
    format!(
        "# The instructions that run\n\n\
         Of PTX's {all} opcodes, [the simulator](simulator.md) runs {whole} in every sampled form, \
         {partly} in some, and {unsupported} in none. A thread that comes to a form that does not \
         run ends the run as `unsupported`.\n\n\
         `{MADE_BY}` writes this page, by decoding the {samples} samples in \
         `core/sim/tests/instructions/forms.ptx`. A form that has no sample may still be \
         unsupported.\n\n\
         | opcode | status | sampled forms that do not run |\n|---|---|---|\n{rows}\n{INTRINSICS}"
    )
}

/// `BLESS=1` rewrites the page.
#[test]
fn the_page_lists_what_the_simulator_decodes() {
    let page = page();
    if std::env::var_os("BLESS").is_some() {
        fs::write(format!("{}/../../{PAGE}", env!("CARGO_MANIFEST_DIR")), &page).unwrap();
    }
    assert!(read(PAGE) == page, "run `{MADE_BY}`");
}

#[test]
fn a_form_that_ptx_does_not_have_is_unsupported() {
    for sample in [
        "add.s32 r0, r1;",
        "add.cc.u16 h0, h1, h2;",
        "add.ftz.f64 d0, d1, d2;",
        "add.s32 r0, r1.b0, r2;",
        "mul.wide.u64 d0, d1, d2;",
        "mad.lo.sat.s32 r0, r1, r2, r3;",
        "lop3.b32 r0|p0, r1, r2, r3, 1;",
        "setp.lt.and.s32 p0, r1, r2;",
        "cvt.rs.f16x2.f32 r0, r1, r2;",
        "cvt.pack.sat.u8.s32 r0, r1, r2;",
        "vadd.u32.u32.u32 r0, r1.b4, r2;",
        "vadd.u32.u32.u32 r0, -r1, r2;",
        "vadd4.u32.u32.u32 r0, r1.b10, r2, r3;",
        "vadd2.u32.u32.u32 r0, r1.h40, r2, r3;",
        "vmad.s32.s32.s32.po r0, -r1, r2, r3;",
        "wmma.load.a.sync.aligned.row.m16n16k16.f16 {r0, r1}, [d0];",
    ] {
        assert!(!runs("sm_100a", sample), "{sample}");
    }
}

/// A few forms of each pattern that ptxas takes, each with a target. Those with an operand that is
/// no register are left out.
fn drawn_forms(entry: &Entry, random: &mut fastrand::Rng) -> Vec<(Cell, String)> {
    let cells = ["sm_100a", "sm_120a", "sm_103a", "sm_90a"]
        .map(|sm| Cell { sm: sm.parse().unwrap(), ptx: "9.3".parse().unwrap() });
    let mut lines = Vec::new();
    for pattern in entry.forms.iter().flat_map(|pattern| [pattern; DRAWN]) {
        let choices = pattern.choices.iter().map(|all| Vec::from_iter(all.iter()));
        let pick: Vec<_> = choices.map(|all| all[random.usize(..all.len())]).collect();
        for form in entry.forms_of(&pick) {
            let example = example(&form);
            let cell = cells.into_iter().find(|&cell| form.on.contains(cell));
            if example.placed.iter().all(|placed| placed.kind.bits().is_some()) {
                let operands = example.spell(|_, placed| format!("a_{}", placed.kind.name()));
                lines
                    .extend(cell.map(|cell| (cell, format!("{} {operands};", entry.spell(&pick)))));
            }
        }
    }
    lines
}

#[test]
fn the_newer_forms_that_ptxas_takes_are_decoded() {
    let (mut random, mut modules) = (fastrand::Rng::with_seed(1), HashMap::<_, Vec<_>>::new());
    let has_grown =
        |name: &str| GROWN.split(' ').any(|start| format!("{name}.").starts_with(start));
    for entry in shipped().entries().filter(|entry| has_grown(&entry.name)) {
        for (cell, line) in drawn_forms(entry, &mut random) {
            modules.entry(cell.sm).or_default().push(line);
        }
    }
    let registers = Kind::ALL.iter().filter(|kind| kind.bits().is_some());
    let registers: String =
        registers.map(|kind| format!(".reg .{0} a_{0}; ", kind.name())).collect();
    let (launch, release, mut missing) = (&Launch::parse("{}").unwrap(), release(23), Vec::new());
    for (sm, lines) in &modules {
        let head =
            format!(".version 9.3\n.target {sm}\n.address_size 64\n.entry k() {{ {registers}");
        let ir = &format!("{head}\n{}\n}}", lines.join("\n"));
        let target = Target::of_module(release, ir, None, None).unwrap();
        for found in
            (Job { ir, launch, release, target, options: Options::default() }).unsupported()
        {
            let line = ir.lines().nth(found.line.unwrap() as usize - 1).unwrap();
            missing.push(format!("{line} {}", found.message));
        }
    }
    missing.sort();
    missing.dedup();
    assert!(modules.values().flatten().count() > 1000);
    assert!(missing.is_empty(), "{} forms:\n{}", missing.len(), missing.join("\n"));
}
