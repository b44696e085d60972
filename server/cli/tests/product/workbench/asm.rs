//! What the inline asm builder makes.

use super::{Real, assert_none, release, releases, settings};
use crate::binary::store_with;
use ptx_explorer_catalog::{
    answer::{Pick, Question},
    asm::{Offer, Style},
    instruction::{FORM, InstructionQuestion},
    target::Target,
};
use ptx_explorer_check::{AsmAnswer, Settings};
use ptx_explorer_grammar::shipped;
use ptx_explorer_install::Tool;
use ptx_explorer_measured::Cell;
use ptx_explorer_toolchain::{Depth, Ptxas};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

const BATCH: usize = 150;

fn asked(name: &str, args: Vec<(String, String)>, llvm: u32, sm: &str) -> AsmAnswer {
    let target = Target::resolve(release(llvm), sm.parse().ok(), None).unwrap();
    AsmAnswer::new(name, &Pick { args, ..Pick::default() }, (release(llvm), target), &releases())
        .unwrap()
}

fn joined(modules: &[String]) -> String {
    let function = |(at, ir): (usize, &String)| {
        ir[ir.find("define").unwrap()..].replace("@example", &format!("@f{at}"))
    };
    modules.iter().enumerate().map(function).collect()
}

/// Lowers the modules as one, and only after a failure by halves.
fn failures(real: &Real, modules: &[String], settings: Settings) -> Vec<String> {
    match (real.lower(&joined(modules), settings), modules) {
        (Ok(()), _) => Vec::new(),
        (Err(error), [only]) => vec![format!("{settings:?}\n{only}{error}")],
        (Err(_), _) => {
            let halves = modules.chunks(modules.len().div_ceil(2));
            halves.flat_map(|half| failures(real, half, settings)).collect()
        }
    }
}

/// `ASM_RELEASES="15 16"` names other releases.
#[test]
fn every_intrinsic_that_is_offered_as_asm_passes_llvm_and_ptxas() {
    let (real, mut faults) = (Real::start(), Vec::new());
    for llvm in std::env::var("ASM_RELEASES").unwrap_or("23".into()).split(' ') {
        let (release, mut by_target) =
            (release(llvm.parse().unwrap()), BTreeMap::<Cell, Vec<_>>::new());
        let judged = |cell: &Cell| release.assembler.as_ref().unwrap().judges.contains(*cell);
        let mut cells: Vec<_> = release.targets.cells().filter(judged).collect();
        cells
            .sort_by_key(|cell| (cell.sm.number < 80, std::cmp::Reverse(cell.ptx), cell.sm.number));
        for intrinsic in release.nvvm() {
            let question = |cell| {
                Question::new(release, intrinsic, Target::at(release, cell), &Pick::default())
                    .unwrap()
            };
            let any = question(cells[0]);
            let Some(&cell) = cells.iter().find(|&&cell| any.works_on(cell)) else { continue };
            by_target
                .entry(cell)
                .or_default()
                .extend(question(cell).as_inline_asm().map(|asm| asm.ir));
        }
        let offered: usize = by_target.values().map(Vec::len).sum();
        println!("LLVM {llvm}: {offered} of {} are offered", release.nvvm().len());
        assert!(offered > release.nvvm().len() * 3 / 4);
        for (Cell { sm, ptx }, modules) in by_target {
            let settings = settings(json!({ "llvm": release.id, "sm": sm, "ptx": ptx }));
            faults.extend(modules.chunks(BATCH).flat_map(|batch| failures(&real, batch, settings)));
        }
    }
    assert_none(&faults);
}

/// `ASM_NAMES=20` tries more names of each instruction, and `ASM_RELEASES` other releases.
#[test]
fn the_asm_of_a_sample_of_every_instruction_passes_llvm_and_ptxas() {
    let (real, mut faults, mut rng) = (Real::start(), Vec::new(), fastrand::Rng::with_seed(15));
    let ptxas = Ptxas(store_with(Tool::Ptxas).ptxas().unwrap());
    let names: usize = std::env::var("ASM_NAMES").map_or(2, |count| count.parse().unwrap());
    for llvm in std::env::var("ASM_RELEASES").unwrap_or("23".into()).split(' ') {
        let release = release(llvm.parse().unwrap());
        let mut cells: Vec<_> =
            release.targets.cells().filter(|&one| shipped().judges(one)).collect();
        cells.sort_by_key(|cell| (std::cmp::Reverse(cell.ptx), cell.sm.number < 90, cell.sm));
        let mut by_target = BTreeMap::<Cell, BTreeSet<_>>::new();
        for entry in shipped().entries().flat_map(|entry| std::iter::repeat_n(entry, names)) {
            let choices = rng.choice(&entry.forms).unwrap().choices.iter();
            let pick: Vec<u8> =
                choices.map(|all| rng.choice(Vec::from_iter(all.iter())).unwrap()).collect();
            let answer = |args: &[(String, String)], cell| {
                let target = Target::at(release, cell);
                let question =
                    InstructionQuestion::new(shipped(), &entry.spell(&pick), args, target);
                question.unwrap().answer(&Style::new(release.major()))
            };
            for (form, option) in entry.forms_of(&pick).iter().zip(answer(&[], cells[0]).forms) {
                let Some(&cell) = cells.iter().find(|&&cell| form.on.contains(cell)) else {
                    continue;
                };
                let answer = answer(&[(FORM.into(), option.form)], cell);
                assert!(answer.asm.is_some() || !answer.notes.is_empty(), "{}", answer.ptx);
                // The entry itself says that these need another release, or another kind of module.
                let needs = |what| answer.notes.iter().any(|note| note.contains(what));
                let is_for_here = !needs("needs LLVM") && !needs("texmode_independent");
                let ir = answer.asm.filter(|_| is_for_here).map(|asm| asm.ir);
                by_target.entry(cell).or_default().extend(ir);
            }
        }
        let tried: usize = by_target.values().map(BTreeSet::len).sum();
        println!("LLVM {llvm}: {tried} forms");
        assert!(tried > shipped().names().count() / 2);
        for (Cell { sm, ptx }, modules) in by_target {
            let settings = settings(json!({ "llvm": release.id, "sm": sm, "ptx": ptx }));
            let text = real.ptx(&joined(&Vec::from_iter(modules)), settings, false).unwrap();
            // ptxas's code generator crashes or hangs on some odd forms that it takes.
            for error in ptxas.errors(&text, sm, Depth::Program).unwrap() {
                let line = error.line.and_then(|line| text.lines().nth(line - 1));
                faults.push(format!("{settings:?}\n{}\n{}", line.unwrap_or_default(), error.text));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn every_choice_of_an_offered_instruction_passes_llvm_and_ptxas() {
    let (real, mut faults) = (Real::start(), Vec::new());
    let wgmma = "asm.wgmma.mma_async";
    let targets = [(wgmma, 17, "sm_90a"), (wgmma, 23, "sm_90a")];
    let accesses = ["asm.ld.global", "asm.st.global"].into_iter();
    let accesses = accesses.flat_map(|name| [(name, 15, "sm_80"), (name, 23, "sm_100a")]);
    for (name, llvm, sm) in targets.into_iter().chain(accesses) {
        let fields = Offer::new(name, &[]).unwrap().fields;
        let choices = fields.iter().flat_map(|field| {
            let few = field.options.iter().step_by(field.options.len().div_ceil(12));
            few.chain(field.options.last())
                .map(|value| vec![(field.name.to_owned(), value.clone())])
        });
        let (mut modules, settings) = (Vec::new(), settings(json!({ "llvm": llvm, "sm": sm })));
        for args in choices {
            let AsmAnswer { asm, report, problems, .. } = asked(name, args, llvm, sm);
            let (ir, report) = (asm.unwrap_or_else(|| panic!("{problems:?}")).ir, report.unwrap());
            match report.diagnostics.first() {
                None => modules.push(ir),
                // Vectors of 256 bits need sm_100.
                Some(_)
                    if report.fails() && sm == "sm_80" && real.lower(&ir, settings).is_err() => {}
                Some(first) => faults.push(format!("{ir}{first:?}")),
            }
        }
        assert!(modules.len() > 15);
        faults.extend(failures(&real, &modules, settings));
    }
    assert_none(&faults);
}

#[test]
fn a_line_gets_its_constraints_and_effects_from_its_types_and_its_opcode() {
    let real = Real::start();
    let cases = [
        (
            "cvt.rn.bf16x2.f32 %d, %hi, %lo;",
            "=d: <2 x bfloat>, hi: float, lo: float",
            "=r,f,f",
            false,
        ),
        ("fma.rn.f16 %d, %a, %a, %a;", "=d: half, a: half", "=h,h", false),
        ("shfl.sync.up.b32 %d|%p, %a, 1, 0, -1;", "=d: float, =p: i1, a: float", "=f,=b,f", true),
        (
            "@%go st.shared.v2.b32 [%to], %v;",
            "go: i1, to: ptr, v: <2 x i32>",
            "b,r,r,r,~{memory}",
            false,
        ),
        ("mad.lo.s64 %sum, %a, %a, %sum;", "+sum: i64, a: i64", "=l,l,0", false),
        ("bar.sync 0;", "", "~{memory}", true),
    ];
    for (line, operands, constraints, is_convergent) in cases {
        for llvm in [15, 23] {
            let args = vec![("ptx".into(), line.into()), ("operands".into(), operands.into())];
            let AsmAnswer { asm, report, problems, .. } = asked("asm.custom", args, llvm, "sm_80");
            let asm = asm.unwrap_or_else(|| panic!("{problems:?}"));
            assert_eq!(asm.constraints, constraints, "{}", asm.ir);
            assert_eq!(
                asm.call.ends_with("convergent nomerge nounwind"),
                is_convergent,
                "{}",
                asm.ir
            );
            assert_eq!(
                asm.ir.contains("ptr %"),
                llvm > 15 && operands.contains("ptr"),
                "{}",
                asm.ir
            );
            assert_eq!(report.unwrap().diagnostics, [], "{}", asm.ir);
            assert_eq!(
                real.lower(&asm.ir, settings(json!({ "llvm": llvm, "sm": "sm_80" }))),
                Ok(())
            );
        }
    }
}
