//! Runs the kernel whenever it changes, and shows the run at the step that the link names.

mod controls;
mod counts;
mod inspector;
mod memory;
mod outcome;
mod session;
mod timeline;

pub use counts::counts_switch;

use crate::{
    desk::Desk,
    runs::{GpuJob, buffer_sheets, gpu_panel},
};
use leptos::prelude::*;
use ptx_explorer_kit::{
    dom::aria,
    views,
    widgets::{button, live, notice, region},
};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_present::messages::Run;
use session::Session;
use std::sync::Arc;

fn progress(session: Session) -> Option<AnyView> {
    let stop = move || session.desk.page.library.simulator.stop();
    match session.failure() {
        Some(failure) => Some(notice(
            &failure.to_string(),
            vec![button("Run again").on(move || session.retry())],
        )),
        None => session.is_slow.get().then(|| notice("Running…", vec![button("Stop").on(stop)])),
    }
}

/// Nothing is run while `is_hidden`.
pub fn debugger(desk: Desk, is_hidden: Memo<bool>) -> AnyView {
    let (page, session) = (desk.page, Session::new(desk, is_hidden));
    let job = move || {
        // A server runs on its GPU only what it has lowered itself.
        let run = session.run.get().filter(|_| !desk.is_ptx.get());
        let Run { llvm, sm, ptx, ir, launch, .. } = run?;
        let short_ptr = page.place.read().link.short_ptr;
        Some(GpuJob {
            module: LowerRequest { ir, llvm, sm, ptx, short_ptr, ..LowerRequest::default() },
            launch,
        })
    };
    let stepper = views![
        controls::controls(session),
        timeline::timeline(session),
        inspector::barriers(session)
    ];
    view! {
        <div class="debugger" aria-busy=move || aria(session.is_waiting())>
            {region("running", views![live(move || progress(session))])}
            {outcome::outcome(session)}
            <section class="panel" aria-label="Debugger" hidden=move || !session.has_run.get()>{stepper}</section>
            {live(move || (!is_hidden.get()).then(|| untrack(|| inspector::inspector(session))))}
            {counts::counts(session)}
            {gpu_panel(page, job, Arc::new(|job, result| buffer_sheets(&job.launch, result)), None)}
        </div>
    }
    .into_any()
}
