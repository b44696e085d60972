//! A random intrinsic or construct of one release, in a kernel, where another release has a safe fix
//! for it.

use super::{Case, Expected, is_heeded, launch};
use crate::workbench::{RELEASES, check, release};
use fastrand::Rng;
use llvm_ir_parser::Type;
use ptx_explorer_catalog::{
    answer::{Ptxas, Question, Status},
    call::{Argument, EXAMPLE},
    target::Target,
};
use ptx_explorer_check::Settings;
use ptx_explorer_lab::probe::Probe;
use ptx_explorer_launch::Launch;
use ptx_explorer_lowering::{Options, with_float_options};
use ptx_explorer_measured::{Intrinsic, Release};
use ptx_explorer_survey::random_pick;
use serde_json::json;
use std::{collections::HashMap, fmt::Write};

/// `0x…` gives the bits, which are subnormal in every type.
const FLOATS: [&str; 7] = ["0x3", "1.5", "0x3F", "-2.25", "-0.0", "inf", "0.1"];

/// How many calls each family has had, so that those with hundreds of names do not take every turn.
#[derive(Default)]
pub struct Calls(HashMap<String, u32>);

fn family(intrinsic: &Intrinsic) -> String {
    let parts = if intrinsic.is_construct() { 3 } else { 2 };
    intrinsic.name().split('.').take(parts).collect::<Vec<_>>().join(".")
}

/// Each thread calls a construct's function with values of its own, or an address of its own.
fn around_construct(question: &Question<'_>, rng: &mut Rng) -> Option<(String, Launch)> {
    let (call, mut body, mut arguments) = (question.call(), String::new(), Vec::new());
    let operands = call.operands.iter().filter(|(_, argument)| *argument == Argument::Register);
    for (at, (ty, _)) in operands.enumerate() {
        let value = match ty {
            Type::Ptr(0) => "getelementptr i8, ptr %results, i32 32".to_owned(),
            Type::Ptr(1) => "addrspacecast ptr %results to ptr addrspace(1)".into(),
            Type::Ptr(_) => return None,
            _ => {
                writeln!(body, "  %p{at} = getelementptr i128, ptr %values, i32 {at}").unwrap();
                format!("load {ty}, ptr %p{at}, align 16")
            }
        };
        writeln!(body, "  %a{at} = {value}").unwrap();
        arguments.push(format!("{ty} %a{at}"));
    }
    let (ty, arguments) = (&call.result, arguments.join(", "));
    body += &match ty {
        Type::Void => format!("  call void @{EXAMPLE}({arguments})\n"),
        _ => format!(
            "  %r = call {ty} @{EXAMPLE}({arguments})\n  %to = getelementptr i8, ptr %results, i32 16\n  \
             store {ty} %r, ptr %to, align 16\n"
        ),
    };
    let ir = format!(
        "{}\ndefine ptx_kernel void @main(ptr %in, ptr %out) {{\n  \
         %tid = call i32 asm \"mov.u32 $0, %tid.x;\", \"=r\"()\n  \
         %values = getelementptr [64 x i8], ptr %in, i32 %tid\n  \
         %results = getelementptr [64 x i8], ptr %out, i32 %tid\n{body}  ret void\n}}\n",
        question.answer().ir
    );
    Some((ir, launch(rng, &json!({ "block": 16 }))))
}

fn around_intrinsic(question: &Question<'_>, rng: &mut Rng) -> Option<(String, Launch)> {
    let mut values = Vec::new();
    for ((ty, _), name) in question.call().operands.iter().zip(question.operand_names()) {
        let mut floats = FLOATS;
        rng.shuffle(&mut floats);
        values.extend(ty.scalar().is_float().then(|| (name.to_owned(), floats.join(","))));
    }
    let probe = Probe::new(question, &values).or_else(|_| Probe::new(question, &[])).ok()?;
    probe.launch.check().ok().map(|()| (probe.ir, probe.launch))
}

fn on(release: &Release, target: Target, short_ptr: bool) -> Settings {
    let (llvm, sm, ptx) = (Some(release.id), Some(target.sm), Some(target.ptx));
    Settings { llvm, sm, ptx, short_ptr, in_memory: false }
}

impl Calls {
    fn draw(&mut self, rng: &mut Rng) -> Option<Case> {
        let (holder, chosen) = (release(rng.u32(RELEASES)), release(rng.u32(RELEASES)));
        let (intrinsic, target, pick) = random_pick(rng, holder)?;
        // Older releases drop the scope of an atomic, or make a loop of it.
        let is_atomic = intrinsic.is_construct() && intrinsic.name().contains("atomic");
        (!is_atomic || holder.major() == *RELEASES.end()).then_some(())?;
        // Most calls that both releases have need no fix, and are not worth a check.
        let lowers_there = |there: &Intrinsic| {
            let types =
                |one: &Intrinsic| (one.signature.results.clone(), one.signature.operands.clone());
            let question = Question::new(
                chosen,
                there,
                Target::nearest(chosen, target.sm, target.ptx).ok()?,
                &pick,
            )
            .ok()?;
            Some(types(there) == types(intrinsic) && question.works_on(target.cell()?))
        };
        let turns = self.0.entry(family(intrinsic)).or_default();
        if rng.u32(..=*turns) > 0
            || chosen.intrinsic(intrinsic.name()).and_then(lowers_there) == Some(true)
        {
            return None;
        }
        let cell = target.cell().filter(|&cell| chosen.targets.cells().any(|one| one == cell))?;
        let question = Question::new(holder, intrinsic, target, &pick).ok()?;
        let answer = question.answer();
        // What one release makes many instructions of is no measure for another's single one.
        let is_call = !intrinsic.is_construct() || question.as_inline_asm().is_some();
        (is_call && answer.status == Status::Lowers && answer.ptxas == Ptxas::Accepts)
            .then_some(())?;

        let mut to = on(chosen, Target::at(chosen, cell), pick.short_ptr);
        let report = check(&answer.ir, to);
        // The fix of a function's attributes is none of its call.
        let is_of_call = |title: &str| !title.contains("denormal");
        report.fixes.iter().find(|one| one.safe && is_of_call(&one.title))?;
        *turns += 1;
        let kernel = match intrinsic.is_construct() {
            true => around_construct(&question, rng),
            false => around_intrinsic(&question, rng),
        };
        // What the chosen release upgrades as it reads means what that release makes of it.
        let reference = if report.fails() { holder } else { chosen };
        let from = on(reference, Target::at(reference, cell), pick.short_ptr);
        let kernel = kernel.filter(|(ir, _)| is_heeded(&check(ir, from)));
        let (mut ir, launch) = kernel.map_or((answer.ir, None), |(ir, launch)| (ir, Some(launch)));
        if !intrinsic.is_construct() && rng.bool() {
            ir = with_float_options(&ir, reference, Options { ftz: true, ..Options::default() });
        }
        to.in_memory = !report.fails() && rng.bool();
        Some(Case { meant: ir.clone(), ir, from, to, launch, expected: Expected::Either })
    }

    pub fn case(&mut self, rng: &mut Rng) -> Case {
        std::iter::repeat_with(|| self.draw(rng)).flatten().next().unwrap()
    }
}
