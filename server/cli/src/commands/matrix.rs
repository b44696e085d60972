//! `matrix`

use super::{real::Real, targets};
use crate::{
    args::{CheckArgs, Global, LevelArgs},
    output::{Outcome, table},
    tools::Tools,
};
use ptx_explorer_check::{self as check, Hint, MatrixCell, MatrixOutcome, Settings};
use ptx_explorer_jobs::{failure::Result, releases};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_ptx::reads_as_ptx;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 1 if IR fails on any release, or if PTX fails on its own target."
)]
pub struct Matrix {
    /// LLVM IR, PTX, or CUDA C++, whose PTX is judged; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    check: CheckArgs,
    /// Put every cell to the real LLVM and ptxas, which are installed if need be
    #[arg(long)]
    confirm: bool,
    #[command(flatten)]
    levels: LevelArgs,
}

fn confirm(tools: &Tools, ir: &str, cell: &MatrixCell, settings: Settings) -> Result<Real> {
    let Settings { short_ptr, in_memory, .. } =
        Hint::of_run_line(ir).map_or(settings, |hint| hint.under(settings));
    let (llvm, sm, ptx) = (Some(cell.llvm), Some(cell.sm), Some(cell.ptx));
    let module = LowerRequest {
        ir: ir.into(),
        llvm,
        sm,
        ptx,
        short_ptr,
        in_memory,
        ..LowerRequest::default()
    };
    Real::of(tools, module)
}

fn for_people(matrix: &check::Matrix, real: &[Real]) -> String {
    let row = |(at, cell): (usize, &MatrixCell)| {
        let standing = match cell.standing {
            MatrixOutcome::Fails if cell.denied => "denied",
            MatrixOutcome::Fails => "fails",
            MatrixOutcome::Lowers => "lowers",
            MatrixOutcome::Differs => "differs",
        };
        let lowers = cell.standing != MatrixOutcome::Fails || cell.denied;
        let real = real.get(at).map(|real| real.beside(lowers));
        let place = cell.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let all = cell.errors.max(cell.reasons.len());
        let more = if all > 1 { format!(" (and {} more)", all - 1) } else { String::new() };
        let reason = cell.reasons.first().map_or("", String::as_str);
        [
            format!("LLVM {}", cell.llvm),
            cell.sm.to_string(),
            cell.ptx_version.map(|version| format!("PTX {version}")).unwrap_or_default(),
            standing.into(),
            real.unwrap_or_default(),
            format!("{place}{reason}{more}"),
        ]
    };
    let differs = matrix.releases.iter().any(|cell| cell.standing == MatrixOutcome::Differs);
    let baseline = matrix
        .baseline
        .filter(|_| differs)
        .map(|llvm| format!("\"differs\" is against LLVM {llvm}.\n"));
    let lowest =
        matrix.lowest.map(|one| format!("It needs at least {} with PTX {}.\n", one.sm, one.ptx));
    table(matrix.releases.iter().enumerate().map(row), "")
        + &baseline.unwrap_or_default()
        + &lowest.unwrap_or_default()
}

impl Matrix {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let (settings, tools) = (self.check.settings(), Tools::new(global)?);
        let levels = self.levels.levels()?;
        let module = tools.module(&self.file, &self.check.reading())?;
        if reads_as_ptx(&module.text) {
            return targets::run(
                global,
                &module,
                settings,
                &levels,
                self.confirm.then_some(&tools),
            );
        }
        let ir = module.text;
        releases::every_release()?;
        let matrix = check::matrix_with(
            &ir,
            releases::release(settings.llvm)?,
            settings,
            &releases::on_demand(),
            &levels,
        )?;
        let cells = matrix.releases.iter().filter(|_| self.confirm);
        let real =
            cells.map(|cell| confirm(&tools, &ir, cell, settings)).collect::<Result<Vec<_>>>()?;
        let mut report = json!(matrix);
        for (at, real) in real.iter().enumerate() {
            report["releases"][at]["real"] = json!(real);
        }
        global.print(&report, || for_people(&matrix, &real))?;
        let lowers = matrix.releases.iter().all(|cell| cell.standing != MatrixOutcome::Fails);
        Ok(Outcome::fine_if(lowers && real.iter().all(|real| real.lowers)))
    }
}
