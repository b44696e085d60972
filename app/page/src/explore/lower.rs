//! Lower: sends the IR to the real LLVM, and holds what comes out against the expected PTX.

use super::detail::{Detail, Shown};
use gloo::timers::callback::Timeout;
use leptos::{ev, prelude::*};
use ptx_explorer_catalog::{
    answer::Agreement,
    highlight::{self, explained},
};
use ptx_explorer_kit::{
    asking::Asked,
    dom,
    state::{Readiness, server::site},
    views,
    widgets::{
        button, code, copy_button, install, live, obstacle, panel, paragraph, prose, record,
        record_note, region,
    },
};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_present::server::Obstacle;
use ptx_explorer_protocol::{
    api::{LowerResponse, ToolchainState},
    link::Field,
};
use ptx_explorer_source::Diagnostic;
use std::sync::Arc;

/// A constant is lowered once its typing has paused for so long.
const DEBOUNCE_MS: u32 = 250;
const WHAT: &str = "Lowering for real";

#[derive(Clone, Copy)]
struct Lowering {
    detail: Detail,
    /// The last request. It counts only while the pick is the same.
    wanted: RwSignal<Option<LowerRequest>>,
    /// The question has the count of the server's changes.
    asked: Asked<(LowerRequest, u32), LowerResponse, Obstacle>,
    /// What the user asked for is scrolled to when it comes; what came unasked is not.
    is_awaited: StoredValue<bool>,
}

impl Lowering {
    fn new(detail: Detail) -> Self {
        let (server, wanted) = (detail.page.server, RwSignal::new(None));
        let question = move || {
            let request = wanted.get().filter(|wanted| {
                detail.shown.get().is_some_and(|shown| shown.request() == *wanted)
            })?;
            Some((request, server.changes.get()))
        };
        let asked = Asked::new(question, move |(request, _)| async move {
            server.post("api/lower", &request).await
        });
        Self { detail, wanted, asked, is_awaited: StoredValue::new(false) }
    }

    fn start(self) {
        self.is_awaited.set_value(true);
        self.asked.retry();
        self.wanted.set(self.detail.shown.get_untracked().map(|shown| shown.request()));
    }

    fn fresh(self) -> Option<Arc<LowerResponse>> {
        self.asked.current()?.ok()
    }

    /// The registry has no exact answer for a constant operand, so a server that is ready gives it.
    fn due_unasked(self) -> Option<LowerRequest> {
        let shown = self.detail.shown.get().filter(|shown| !shown.answer.exact)?;
        let toolchain = self.detail.page.server.toolchain(shown.answer.target.llvm)?;
        (toolchain.state == ToolchainState::Installed).then(|| shown.request())
    }

    fn lower_constants_unasked(self) {
        // The effect keeps its timer until its next run, and dropping a timer cancels it.
        Effect::new(move |_: Option<Option<Timeout>>| {
            let request = self.due_unasked()?;
            Some(Timeout::new(DEBOUNCE_MS, move || _ = self.wanted.try_set(Some(request))))
        });
    }

    fn is_on_its_way(self) -> bool {
        self.asked.is_waiting() || self.asked.question().is_none() && self.due_unasked().is_some()
    }

    fn report(self) -> Option<AnyView> {
        let (server, llvm) = (self.detail.page.server, self.detail.page.target.get().llvm);
        let is_installing = || {
            server
                .toolchain(llvm)
                .is_some_and(|one| matches!(one.state, ToolchainState::Installing { .. }))
        };
        Some(match self.asked.current() {
            Some(Ok(response)) => agreement(&*self.detail.shown.get()?, &response),
            Some(Err(hindrance)) => {
                obstacle(server, &hindrance, WHAT, Some(llvm), Box::new(move || self.start()))
            }
            None if self.asked.is_waiting() => paragraph("empty", "Lowering…"),
            None if is_installing() => install(server, llvm),
            None => {
                let usual =
                    || format!("Lower sends the IR to LLVM {llvm} and checks the PTX above.");
                paragraph(
                    "empty",
                    &server.absence().map_or_else(usual, |why| why.sentence(WHAT, &site())),
                )
            }
        })
    }
}

fn diagnostic(Diagnostic { severity, code, line, message, help, .. }: &Diagnostic) -> AnyView {
    let severity = severity.name();
    let place = line.map(|line| format!(", line {line}")).unwrap_or_default();
    view! {
        <div class=format!("diagnostic {severity}")>
            <b>{format!("{severity}[{code}]{place}: ")}</b>
            {message.clone()}
            {help.as_ref().map(|help| view! { <p>{prose(help)}</p> })}
        </div>
    }
    .into_any()
}

fn agreement(shown: &Shown, response: &LowerResponse) -> AnyView {
    let (llvm, lowered) = (&response.llvm, response.ptx.is_some());
    let (class, text, instructions) = match shown.question.compare(response.ptx.as_deref()) {
        Agreement::Agrees if lowered => ("good", "agrees with the expected PTX", Vec::new()),
        Agreement::Agrees => ("good", "refuses the call, as expected", Vec::new()),
        Agreement::Differs(real) if lowered => ("bad", "differs from what was expected", real),
        Agreement::Differs(_) => ("bad", "refuses a call that was expected to lower", Vec::new()),
        Agreement::NotExact(real) if lowered => ("", "makes this of the call", real),
        Agreement::NotExact(_) => ("bad", "refuses the call", Vec::new()),
    };
    let instructions = (!instructions.is_empty()).then(|| {
        let lines = code(explained(highlight::ptx(&instructions.join("\n"))));
        view! { <div id="real-call" class="code" tabindex="0">{lines}</div> }
    });
    view! {
        <div id="agreement" class=format!("callout {class}")>
            <h2>{format!("LLVM {llvm} {text}")}</h2>
        </div>
        {instructions}
        {response.diagnostics.iter().map(diagnostic).collect_view()}
    }
    .into_any()
}

pub fn lower(detail: Detail) -> AnyView {
    let (page, lowering) = (detail.page, Lowering::new(detail));
    lowering.lower_constants_unasked();
    page.sharing.offer(move |link| {
        lowering
            .fresh()
            .iter()
            .for_each(|response| link.record(Field::RecordedLowering, &**response));
        if lowering.is_on_its_way() { Readiness::Waiting } else { Readiness::Ready }
    });
    Effect::new(move || {
        if !lowering.asked.is_waiting() && std::mem::take(&mut *lowering.is_awaited.write_value()) {
            request_animation_frame(|| dom::reveal("real"));
        }
    });
    let keys = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            lowering.start();
        }
    });
    on_cleanup(|| keys.remove());

    let recorded = record::<LowerResponse>(page, Field::RecordedLowering);
    let from_link = move || {
        let (recorded, fresh) = (recorded.read(), lowering.fresh());
        let tools = |result: &LowerResponse| format!("LLVM {} for {}", result.llvm, result.sm);
        let is_same = |result: &LowerResponse| fresh.as_ref().map(|fresh| fresh.ptx == result.ptx);
        let said = recorded
            .result()
            .filter(|_| fresh.is_none())
            .and_then(|result| Some(agreement(&*detail.shown.get()?, result)));
        views![record_note(&recorded, tools, ("PTX", is_same), "Lower"), said]
    };
    let ptx =
        Memo::new(move |_| lowering.fresh().as_deref().or(recorded.read().result())?.ptx.clone());
    let has_ptx = Memo::new(move |_| ptx.read().is_some());
    let module = move || {
        let lines = code(explained(highlight::ptx(ptx.read().as_ref()?.trim())));
        Some(view! { <div id="real-ptx" tabindex="0"><div class="code">{lines}</div></div> })
    };
    let tools = views![
        live(move || has_ptx.get().then(|| copy_button("the real PTX", move || ptx.get()))),
        button("Lower").primary().help("Ctrl+Enter").on(move || lowering.start()),
    ];
    panel(
        "real",
        "Real PTX",
        tools,
        views![
            region("report", views![live(from_link), live(move || lowering.report())]),
            live(module)
        ],
    )
}
