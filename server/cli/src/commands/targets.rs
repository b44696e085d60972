//! `matrix` for a PTX module, which goes by sm and PTX version.

use super::real::Real;
use crate::{
    args::Global,
    module::Module,
    output::{Outcome, table},
    tools::Tools,
};
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_check::{Levels, Reason, Settings, SmRow, TargetMatrix, check_ptx, target_matrix};
use ptx_explorer_jobs::failure::Result;
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_source::printable;
use serde_json::json;

fn placed(Reason { line, message }: &Reason) -> String {
    format!("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())
}

fn for_people(matrix: &TargetMatrix, real: &[Real], denied: &[Reason]) -> String {
    let row = |(at, row): (usize, &SmRow)| {
        let works = !row.versions.is_empty();
        [
            row.sm.to_string(),
            if works { row.versions_in_words() } else { "fails".into() },
            real.get(at).map(|real| real.beside(works)).unwrap_or_default(),
            row.reason.as_ref().map(placed).unwrap_or_default(),
        ]
    };
    let mut text = table(matrix.sms.iter().enumerate().map(row), "");
    text.extend(matrix.fault.iter().map(|fault| format!("First see {}\n", placed(fault))));
    text.extend(matrix.lowest.map(|one| {
        format!(
            "It needs at least {} with PTX {}, and so {}.\n",
            one.sm,
            one.ptx,
            matrix.driver_in_words(one.ptx)
        )
    }));
    let (sm, ptx) = (matrix.sm, matrix.ptx);
    let verdict = match matrix.works {
        Some(true) => "works",
        Some(false) => "does not work",
        None => "was not judged",
    };
    text += &format!(
        "It {verdict} for its own {sm} with PTX {ptx}, which needs {}.\n",
        matrix.driver_in_words(ptx)
    );
    text.extend(denied.iter().map(|one| format!("Denied there: {}\n", placed(one))));
    printable(&text) + "The drivers are written down, not measured.\n"
}

/// On the module's own target.
fn denied(text: &str, settings: Settings, levels: &Levels) -> Vec<Reason> {
    let found = levels.denies_any().then(|| check_ptx(text, ReleaseId::default(), settings));
    let found = found.into_iter().flat_map(|report| report.diagnostics);
    let denied = found.filter(|one| levels.denies(one));
    denied.map(|one| Reason { line: one.line, message: one.message }).collect()
}

/// With `tools`, each sm is put to the real ptxas.
pub fn run(
    global: Global,
    module: &Module,
    settings: Settings,
    levels: &Levels,
    tools: Option<&Tools>,
) -> Result<Outcome> {
    let text = &module.text;
    let (mut matrix, mut denied) = (target_matrix(text, settings), denied(text, settings, levels));
    if let Some(compiled) = &module.cuda {
        let of_sms = matrix.sms.iter_mut().filter_map(|row| row.reason.as_mut());
        let reasons = of_sms.chain(&mut matrix.fault).chain(&mut denied);
        compiled.move_to_source(reasons.map(|reason| &mut reason.line));
    }
    let confirm = |tools, row: &SmRow| {
        let (sm, ptx) = (Some(row.sm), Some(PtxChoice::Version(row.telling_version())));
        Real::of(tools, LowerRequest { ir: text.into(), sm, ptx, ..LowerRequest::default() })
    };
    let real = matrix
        .sms
        .iter()
        .filter_map(|row| Some(confirm(tools?, row)))
        .collect::<Result<Vec<_>>>()?;
    let mut report = json!(matrix);
    for (at, real) in real.iter().enumerate() {
        report["sms"][at]["real"] = json!(real);
    }
    if !denied.is_empty() {
        report["denied"] = json!(denied);
    }
    global.print(&report, || for_people(&matrix, &real, &denied))?;
    let is_refused = |(row, real): (&SmRow, &Real)| row.sm == matrix.sm && !real.lowers;
    Ok(Outcome::fine_if(
        matrix.works.unwrap_or(matrix.fault.is_none())
            && denied.is_empty()
            && !matrix.sms.iter().zip(&real).any(is_refused),
    ))
}
