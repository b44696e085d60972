//! A PTX module against every sm and PTX version, with the driver that each needs.

use super::{
    bench::{Bench, inspect},
    grid::grid,
};
use leptos::prelude::*;
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_check::{Lowest, SmRow, TargetMatrix};
use ptx_explorer_kit::{
    asking::Asked,
    dom::aria,
    views,
    widgets::{Provenance, button, group, label, live, panel, remark_tag, tag},
};
use ptx_explorer_lowering::{InspectRequest, LowerRequest};
use ptx_explorer_present::{
    messages::CheckTargets,
    workbench::{
        settings,
        targets::{explanation, reason_in_words, version_for},
    },
};
use ptx_explorer_ptx::is_ptx_module;

type Judged = Asked<CheckTargets, TargetMatrix>;

fn cell(bench: Bench, matrix: &TargetMatrix, row: &SmRow) -> impl IntoView + use<> {
    let (sm, ptx) = (row.sm, version_for(matrix, row));
    let (class, detail) = match row.versions_in_words().strip_prefix("PTX ") {
        Some(versions) => ("lowers", versions.to_owned()),
        None => ("fails", "✕".into()),
    };
    view! {
        <button
            class=class
            data-key=sm.to_string()
            aria-label=format!("{sm}: {}", if row.versions.is_empty() { "fails".into() } else { row.versions_in_words() })
            aria-pressed=aria(sm == matrix.sm)
            aria-description=explanation(matrix, row)
            on:click=move |_| bench.retarget(sm, ptx)
        >
            <b>{sm.short()}</b>
            <span class="versions">{detail}</span>
        </button>
    }
}

/// Whether the real ptxas takes the module on its lowest target, once the module itself has been to it.
fn confirmation(bench: Bench, judged: Judged) -> impl Fn() -> Option<bool> + Copy {
    let question = move || {
        let Lowest { sm, ptx } = judged.current()?.ok()?.lowest?;
        bench.lowering.current()?.ok()?;
        let (sm, ptx) = (Some(sm), Some(PtxChoice::Version(ptx)));
        let module = LowerRequest { sm, ptx, ..LowerRequest::clone(&bench.module.read()) };
        Some(InspectRequest { module, ptxas: true, ..InspectRequest::default() })
    };
    let real = Asked::new(question, move |request| inspect(bench.page.server, request));
    move || real.current()?.ok()?.inspection.assembles
}

fn drivers(bench: Bench, matrix: &TargetMatrix) -> AnyView {
    let own = is_ptx_module(&bench.module.read().ir).then_some(matrix.ptx);
    let lowest = matrix.lowest.map(|lowest| lowest.ptx).filter(|&lowest| Some(lowest) != own);
    let sentence = |ptx| format!("PTX {ptx} needs {}.", matrix.driver_in_words(ptx));
    let sentences: Vec<_> = own.into_iter().chain(lowest).map(sentence).collect();
    let shown = (!sentences.is_empty())
        .then(|| views![tag(Provenance::Written), label(&sentences.join(" "))]);
    group("drivers", shown.unwrap_or_default())
}

pub fn targets(bench: Bench) -> AnyView {
    let Bench { page, module, .. } = bench;
    let question = move || {
        let module = module.read();
        let ir = bench.is_ptx.get().then(|| module.ir.clone())?;
        Some(CheckTargets { settings: settings::checked(&module), ir })
    };
    let judged: Judged = Asked::new(question, move |question| page.library.ask(question));
    let is_confirmed = confirmation(bench, judged);
    let cells = move |_: &CheckTargets, matrix: &TargetMatrix| {
        matrix.sms.iter().map(|row| cell(bench, matrix, row)).collect_view().into_any()
    };
    let remarks = move || {
        let matrix = judged.last()?.1.ok()?;
        let lowest = matrix.lowest.map(|Lowest { sm, ptx }| {
            let go =
                button(format!("{sm} with PTX {ptx}")).link().on(move || bench.retarget(sm, ptx));
            views![label("It needs at least"), go]
        });
        let real = is_confirmed().map(|agrees| {
            label(if agrees {
                "The real ptxas agrees"
            } else {
                "But the real ptxas rejects it there"
            })
        });
        let fault = matrix.fault.as_ref().map(|fault| {
            let line = fault.line.unwrap_or(1);
            let go = button(format!("line {line}")).link().help(reason_in_words(fault));
            views![label("First see"), go.on(move || bench.desk.editor.go_to(line, 1))]
        });
        Some(views![lowest, real, fault])
    };
    let help = "From the grammar that was measured from ptxas, with no server. Under each sm stand the PTX versions that will do.";
    let tools = views![
        remark_tag("measured", "measured", help),
        view! { <div id="matrix-notes">{live(remarks)}</div> }
    ];
    let body = views![
        grid(judged, "cells sms", "Targets", cells),
        live(move || Some(drivers(bench, &*judged.last()?.1.ok()?)))
    ];
    panel("matrix", "By sm and PTX version", tools, body)
}
