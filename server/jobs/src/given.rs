//! A module that is PTX already. LLVM has no part in it, and only its header may change.

use crate::{
    assemble::{Assembly, ptxas},
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_catalog::target::{DEFAULT_SM, PtxChoice};
use ptx_explorer_install::{Store, Tool};
use ptx_explorer_lowering::{InspectRequest, Inspection, LowerRequest, Pane, sass_of_ptx};
use ptx_explorer_measured::Cell;
use ptx_explorer_protocol::api::LowerResponse;
use ptx_explorer_ptx::{Header, retargeted};
use ptx_explorer_source::without_mark;

/// The module as ptxas is given it. No LLVM is named in the response.
pub fn lower(request: &LowerRequest) -> Result<LowerResponse> {
    if request.has_llvm_options() {
        return Err(Failure::usage(
            "this module is PTX, which takes only an sm and a PTX version, and none of LLVM's options",
        ));
    }
    let text = without_mark(&request.ir);
    // NVRTC ends its text with a NUL.
    let ending = text.trim_end_matches(['\0', '\r', '\n']).len();
    let text = &text[..text[ending..].find('\0').map_or(text.len(), |at| ending + at)];
    let ptx = retargeted(text, request.sm, request.ptx.and_then(PtxChoice::version));
    let Header { version, target } = Header::parse(&ptx);
    Ok(LowerResponse {
        ptx: Some(ptx),
        diagnostics: Vec::new(),
        llvm: String::new(),
        surveyed: String::new(),
        sm: target.or(request.sm).unwrap_or(DEFAULT_SM),
        ptx_version: version,
    })
}

pub fn inspect(store: &Store, request: &InspectRequest) -> Result<Inspection> {
    let LowerResponse { ptx, sm, ptx_version, .. } = lower(&request.module)?;
    let ptx = ptx.unwrap_or_default();
    let lines = || (1..).map(Some).take(ptx.lines().count()).collect::<Vec<_>>();
    let is_changed = ptx != request.module.ir;
    let command = match ptx_version.filter(|_| is_changed) {
        Some(version) => format!("ptx-explorer lower module.ptx --sm {sm} --ptx {version}"),
        None => "cat module.ptx".into(),
    };
    let origins = if request.links { lines() } else { Vec::new() };
    let mut inspection = Inspection {
        llvm: releases::entry(request.module.llvm)?.id,
        version: Tool::Ptxas.version().into(),
        is_ptx: true,
        compiler: None,
        sm,
        ptx_version,
        input: None,
        ir: None,
        ptx: Some(Pane { text: ptx.clone(), command: command.clone(), origins }),
        sass: None,
        assembles: None,
        encodings: Vec::new(),
        resources: Vec::new(),
        diagnostics: Vec::new(),
    };
    if request.ptxas || request.sass {
        let (ptxas, grammar) = (ptxas(store)?, ptx_explorer_grammar::shipped());
        inspection.version = ptxas.version()?;
        let is_newer = |Cell { sm, ptx }| {
            grammar.targets.versions.last().is_some_and(|&newest| ptx > newest)
                || grammar.targets.sm(sm).is_none()
        };
        let assembly = Assembly {
            ptx: &ptx,
            is_judged: !ptx_version.is_some_and(|ptx| is_newer(Cell { sm, ptx })),
            command: &|arguments| sass_of_ptx(is_changed.then_some(&command), arguments),
        };
        assembly.add_to(&mut inspection, &ptxas, request, lines)?;
    }
    Ok(inspection)
}
