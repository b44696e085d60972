//! The module against every release, and what the real LLVM says to each cell.

use super::{
    bench::{Bench, inspect},
    grid::grid,
};
use gloo_timers::future::sleep;
use leptos::prelude::*;
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_check::{Lowest, Matrix, MatrixCell, MatrixOutcome, Settings};
use ptx_explorer_kit::{
    asking::{Asked, Tasks},
    dom::aria,
    views,
    widgets::{button, label, live, panel, remark_tag},
};
use ptx_explorer_lowering::InspectRequest;
use ptx_explorer_present::{
    messages::CheckEverywhere,
    workbench::{
        matrix::{Real, explanation, request},
        settings,
    },
};
use std::time::Duration;

/// Typing goes on for a while before a lowering on every release is worth it.
const PATIENCE: Duration = Duration::from_millis(400);

type Judged = Asked<CheckEverywhere, Matrix>;

/// For each cell so far, what the real tools did with it, if they could be asked.
fn confirmations(bench: Bench, judged: Judged) -> RwSignal<Vec<Option<Real>>> {
    let (real, turn) = (RwSignal::new(Vec::new()), StoredValue::new(0_u32));
    // They end with this matrix, which gives way to that of PTX.
    let tasks = Tasks::default();
    Effect::new(move || {
        let server = bench.page.server;
        server.changes.track();
        *turn.write_value() += 1;
        real.set(Vec::new());
        let (Some(Ok(matrix)), own) = (judged.current(), turn.get_value()) else { return };
        let module = bench.module.get_untracked();
        tasks.spawn(async move {
            sleep(PATIENCE).await;
            for cell in &matrix.releases {
                let mut verdict = None;
                if let Some(module) = request(&module, cell).filter(|_| turn.get_value() == own) {
                    let answer = inspect(
                        server,
                        InspectRequest { module, ptxas: true, ..InspectRequest::default() },
                    )
                    .await;
                    let Some(real) = Real::of(answer.map(|lowered| lowered.inspection)) else {
                        return;
                    };
                    verdict = Some(real);
                }
                if turn.get_value() != own {
                    return;
                }
                real.write().push(verdict);
            }
        });
    });
    real
}

fn cell(
    bench: Bench,
    asked: &Settings,
    cell: &MatrixCell,
    real: Option<&Real>,
) -> impl IntoView + use<> {
    let MatrixCell { llvm, sm, ptx, ptx_version, standing, .. } = *cell;
    let (class, sign, word) = match standing {
        MatrixOutcome::Fails => ("fails", "✕", "fails"),
        MatrixOutcome::Lowers => ("lowers", "✓", "lowers"),
        MatrixOutcome::Differs => ("differs", "≠", "differs"),
    };
    let agrees = real.and_then(|real| real.agrees(cell));
    let detail = match ptx_version {
        _ if agrees == Some(false) => "not so!".into(),
        None => "no target".into(),
        Some(_) if Some(sm) != asked.sm => sm.to_string(),
        Some(version) => format!("PTX {version}"),
    };
    let checked = agrees.map_or("", |agrees| if agrees { "confirmed" } else { "contradicted" });
    view! {
        <button
            class=format!("{class} {checked}")
            data-key=llvm.to_string()
            aria-pressed=aria(llvm == bench.page.target.get().llvm)
            aria-description=explanation(cell, real)
            on:click=move |_| bench.page.pick_stand_in(llvm, sm, ptx)
        >
            <b>{format!("{llvm} ")}<span class="sign" aria-hidden="true">{sign}</span></b>
            <span class="standing">{format!(" {word} ")}</span>
            <span class="detail">{detail}</span>
            <span class="unseen">{format!(" {checked}")}</span>
        </button>
    }
}

pub fn matrix(bench: Bench) -> AnyView {
    let Bench { page, module, .. } = bench;
    let question = move || {
        let (wanted, own) = (page.place.read().wanted, settings::checked(&module.read()));
        let settings = Settings { sm: wanted.sm.or(own.sm), ptx: wanted.ptx.or(own.ptx), ..own };
        bench.is_ir().then(|| CheckEverywhere { settings, ir: module.read().ir.clone() })
    };
    let judged: Judged = Asked::new(question, move |question| page.library.ask(question));
    let real = confirmations(bench, judged);
    let cells = move |asked: &CheckEverywhere, matrix: &Matrix| {
        let real = real.read();
        let one = |(at, one): (usize, &MatrixCell)| {
            cell(bench, &asked.settings, one, real.get(at).and_then(Option::as_ref))
        };
        matrix.releases.iter().enumerate().map(one).collect_view().into_any()
    };
    let remarks = move || {
        let matrix = judged.last()?.1.ok()?;
        let lowest = matrix.lowest.map(|Lowest { sm, ptx }| {
            let go = move || page.pick_target(sm, PtxChoice::Version(ptx));
            views![label("It needs at least"), button(format!("{sm} with PTX {ptx}")).link().on(go)]
        });
        let differs = matrix.releases.iter().any(|cell| cell.standing == MatrixOutcome::Differs);
        let against = matrix
            .baseline
            .filter(|_| differs)
            .map(|llvm| label(&format!("≠ other PTX than on {llvm}")));
        let agreeing = real
            .read()
            .iter()
            .zip(&matrix.releases)
            .filter(|(real, cell)| real.as_ref().and_then(|real| real.agrees(cell)) == Some(true))
            .count();
        Some(views![
            lowest,
            against,
            (agreeing > 0).then(|| label(&format!("The real LLVM agrees on {agreeing}")))
        ])
    };
    let help = "From the registry, with no server. With one, the real LLVM and ptxas test each cell, which is then underlined.";
    let tools = views![
        remark_tag("measured", "measured", help),
        view! { <div id="matrix-notes">{live(remarks)}</div> }
    ];
    panel("matrix", "On every release", tools, vec![grid(judged, "cells", "Releases", cells)])
}
