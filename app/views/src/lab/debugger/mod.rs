//! Runs the kernel whenever it changes, and shows the run at the step that the link names.

mod controls;
mod counts;
mod inspector;
mod lights;
mod memory;
mod outcome;
mod panes;
mod session;
mod timeline;

pub use counts::counts_switch;

use crate::{
    editor::Editors,
    lab::module::Module,
    runs::{GpuJob, buffer_sheets, gpu_panel},
};
use leptos::prelude::*;
use panes::Panes;
use ptx_explorer_kit::{
    dom::aria,
    views,
    widgets::{button, live, notice, paragraph, region},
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
        None if session.module.is_coming() => {
            session.is_slow.get().then(|| notice("Compiling…", Vec::new()))
        }
        None => session.is_slow.get().then(|| notice("Running…", vec![button("Stop").on(stop)])),
    }
}

/// What can be done with CUDA C++ that no compiler has seen.
fn way_on(module: Module) -> Option<AnyView> {
    let is_stuck = module.desk.is_cuda.get()
        && module.compiler.current.read().is_none()
        && !module.is_coming();
    let text = match module.desk.slot.get().lesson() {
        Some(lesson) => format!(
            "Your edits are kept. The lesson comes compiled for {}: as it stands, with any one switch, \
             and solved. As LLVM IR or PTX, any edit of it runs with no compiler.",
            lesson.sm
        ),
        None => "Your text is kept. If it came in a link with its PTX, it runs again when you undo your edits.".into(),
    };
    is_stuck.then(|| paragraph("callout", &text))
}

/// The debugger, and the panel that goes beside the editor. Nothing is run while `is_hidden`.
pub fn debugger(module: Module, editors: Editors, is_hidden: Memo<bool>) -> (AnyView, AnyView) {
    let (page, session) = (module.desk.page, Session::new(module, is_hidden));
    let panes = Panes::new(session, editors);
    lights::light_lines(panes);
    let job = move || {
        // A server runs on its GPU only what it has lowered itself.
        let run = session.run.get().filter(|_| !module.is_ptx());
        let Run { llvm, sm, ptx, ir, launch, .. } = run?;
        let short_ptr = page.place.read().link.short_ptr;
        Some(GpuJob {
            module: LowerRequest { ir, llvm, sm, ptx, short_ptr, ..LowerRequest::default() },
            launch,
        })
    };
    let stepper =
        views![controls::controls(panes), timeline::timeline(panes), inspector::barriers(session)];
    let debugger = view! {
        <div class="debugger" aria-busy=move || aria(session.is_waiting())>
            {region("running", views![live(move || progress(session))])}
            {region("compiling", views![module.compiler.status(), module.linker.status(), live(move || way_on(module))])}
            {outcome::outcome(panes)}
            <section class="panel" aria-label="Debugger" hidden=move || !session.has_run.get()>{stepper}</section>
            {live(move || (!is_hidden.get()).then(|| untrack(|| inspector::inspector(panes))))}
            {counts::counts(panes)}
            {gpu_panel(page, job, Arc::new(|job, result| buffer_sheets(&job.launch, result)), None)}
        </div>
    };
    (debugger.into_any(), panes.view())
}
