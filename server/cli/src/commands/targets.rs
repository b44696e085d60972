//! `matrix` for a PTX module, which goes by sm and PTX version.

use super::real::Real;
use crate::{
    args::Global,
    output::{Outcome, table},
    tools::Tools,
};
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_check::{Reason, Settings, SmRow, TargetMatrix, target_matrix};
use ptx_explorer_jobs::failure::Result;
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_source::printable;
use serde_json::json;

fn placed(Reason { line, message }: &Reason) -> String {
    format!("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())
}

fn for_people(matrix: &TargetMatrix, real: &[Real]) -> String {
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
    printable(&text) + "The drivers are written down, not measured.\n"
}

/// With `tools`, each sm is put to the real ptxas.
pub fn run(
    global: Global,
    text: &str,
    settings: Settings,
    tools: Option<&Tools>,
) -> Result<Outcome> {
    let matrix = target_matrix(text, settings);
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
    global.print(&report, || for_people(&matrix, &real))?;
    let is_refused = |(row, real): (&SmRow, &Real)| row.sm == matrix.sm && !real.lowers;
    Ok(Outcome::fine_if(
        matrix.works.unwrap_or(matrix.fault.is_none())
            && !matrix.sms.iter().zip(&real).any(is_refused),
    ))
}
