//! `asm`

use crate::{
    args::{Global, PickArgs, TargetArgs},
    output::Outcome,
};
use ptx_explorer_catalog::{answer::Pick, asm};
use ptx_explorer_check::{AsmAnswer, render};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    releases,
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ptx-explorer asm 'cvt.rn.bf16x2.f32 %d, %hi, %lo;' --operands '=d: <2 x bfloat>, hi: float, lo: float'\n  \
                        ptx-explorer asm elect.sync --llvm 17\n  ptx-explorer asm asm.wgmma.mma_async --arg n=256"
)]
pub struct Asm {
    /// A line of PTX; an intrinsic of any release; or asm.wgmma.mma_async, asm.ld.global or asm.st.global
    what: String,
    /// For a line of PTX: `a: i32` is an input, `=d: float` a result, `+acc: <4 x float>` both
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    operands: Option<String>,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    pick: PickArgs,
}

impl Asm {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let (release, target) = self.target.resolve()?;
        let mut pick = Pick::from(self.pick);
        let is_line = self.operands.is_some() || self.what.trim().contains([' ', '\t', ';']);
        if is_line {
            pick.args.extend([
                ("ptx".into(), self.what.clone()),
                ("operands".into(), self.operands.unwrap_or_default()),
            ]);
        }
        let name = if is_line { asm::CUSTOM } else { &self.what };
        let answer = AsmAnswer::new(name, &pick, (release, target), &releases::on_demand());
        let answer = answer.ok_or_else(|| {
            Failure::usage(format!("no release has `{name}`; end a line of PTX with `;`"))
        })?;
        global
            .print(&answer, || answer.asm.as_ref().map(|asm| asm.ir.clone()).unwrap_or_default())?;
        if !global.json {
            answer.problems.iter().for_each(|problem| eprintln!("error: {problem}"));
            if let Some((asm, report)) = answer.asm.as_ref().zip(answer.report.as_ref()) {
                eprint!(
                    "{}",
                    render::for_people(&render::Listing::of_check("(output)", &asm.ir, report))
                );
            }
        }
        Ok(Outcome::fine_if(
            answer.problems.is_empty() && answer.report.is_some_and(|report| !report.fails()),
        ))
    }
}
