//! Lower: sends the IR to the real LLVM, and holds what comes out against the expected PTX.

use super::{
    detail::{Detail, Shown},
    install::install,
};
use crate::{
    dom,
    state::Outcome,
    widgets::{CopyButton, code, live, prose},
};
use gloo::timers::callback::Timeout;
use leptos::{ev, prelude::*};
use ptx_explorer_catalog::{answer::Agreement, highlight};
use ptx_explorer_protocol::{
    api::{LowerResponse, ToolchainState},
    link::{Field, Recorded},
};
use ptx_explorer_source::Diagnostic;

/// A constant is lowered once its typing has paused for so long.
const DEBOUNCE_MS: u32 = 250;

/// The registry has no exact answer for a constant operand, so a server that is ready gives it.
fn lower_constants_unasked(detail: Detail) {
    let server = detail.page.server;
    // The effect keeps its timer until its next run, and dropping a timer cancels it.
    Effect::new(move |_: Option<Option<Timeout>>| {
        let shown = detail.shown.get().filter(|shown| !shown.answer.exact)?;
        server
            .toolchain(shown.answer.target.llvm)
            .filter(|t| t.state == ToolchainState::Installed)?;
        Some(Timeout::new(DEBOUNCE_MS, move || {
            if untrack(|| server.outcome(&shown.request())).is_none() {
                detail.lower();
            }
        }))
    });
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
        let lines = code(highlight::ptx(&instructions.join("\n")), false);
        view! { <div id="real-call" class="code" tabindex="0">{lines}</div> }
    });
    view! {
        <div id="agreement" class=format!("callout {class}")>
            <h3>{format!("LLVM {llvm} {text}")}</h3>
        </div>
        {instructions}
        {response.diagnostics.iter().map(diagnostic).collect_view()}
    }
    .into_any()
}

fn report(detail: Detail, outcome: Option<&Outcome>) -> Option<AnyView> {
    let (server, llvm) = (detail.page.server, detail.page.target.get().llvm);
    let say =
        |class: &'static str, text: &str| view! { <p class=class>{prose(text)}</p> }.into_any();
    let no_server = "Lowering for real needs a server, and this page has none. Start one with \
                     `ptx-explorer serve`; a static site finds it under Server, at the top.";
    let is_installing = || {
        let toolchain = server.toolchain(llvm);
        toolchain.is_some_and(|one| matches!(one.state, ToolchainState::Installing { .. }))
    };
    Some(match outcome {
        Some(Outcome::Answered(response)) => agreement(&*detail.shown.get()?, response),
        Some(Outcome::Waiting) => say("empty", "Lowering…"),
        Some(Outcome::Declined(_))
            if server.toolchain(llvm).is_none() && llvm.shipped().is_none() =>
        {
            install(detail, llvm)
        }
        Some(Outcome::Declined(why)) => say("callout bad", &format!("The server declined: {why}")),
        Some(Outcome::NoServer) => say("callout warn", no_server),
        Some(Outcome::NotInstalled) => install(detail, llvm),
        None if is_installing() => install(detail, llvm),
        None if server.is_absent() => say("empty", no_server),
        None => {
            say("empty", &format!("Lower sends the IR to LLVM {llvm} and checks the PTX above."))
        }
    })
}

/// What stands over a link's recorded answer, or over a fresh one that can be held against it.
fn recorded_note(
    record: Option<&Recorded<LowerResponse>>,
    fresh: Option<&LowerResponse>,
) -> AnyView {
    let (class, title, text) = match (record, fresh) {
        (None, _) => {
            ("bad", "Not shown", "The result that is recorded in this link cannot be read.".into())
        }
        (Some(Recorded { by, result: LowerResponse { llvm, sm, .. } }), None) => (
            "",
            "Recorded in the link",
            format!(
                "by LLVM {llvm} for {sm}, with PTX Explorer {by}. Anyone can write a link: Lower checks it."
            ),
        ),
        (Some(Recorded { result, .. }), Some(fresh)) if result.ptx == fresh.ptx => (
            "good",
            "As recorded",
            format!("The link holds the same PTX, by LLVM {}.", result.llvm),
        ),
        (Some(Recorded { result, .. }), Some(_)) => (
            "bad",
            "Not as recorded",
            format!("The link holds other PTX, by LLVM {}.", result.llvm),
        ),
    };
    view! { <div class=format!("callout recorded {class}")><h3>{title}</h3>{format!(" {text}")}</div> }.into_any()
}

#[component]
pub fn Lower(detail: Detail) -> impl IntoView {
    lower_constants_unasked(detail);
    let outcome = Memo::new(move |_| detail.page.server.outcome(&detail.shown.get()?.request()));
    let fresh = move || match &*outcome.read() {
        Some(Outcome::Answered(response)) => Some(response.clone()),
        _ => None,
    };
    let page = detail.page;
    Effect::new(move || page.server.shown.set_value(fresh()));
    on_cleanup(move || page.server.shown.set_value(None));
    let record = Memo::new(move |_| {
        let link = &page.place.read().link;
        link.fields
            .get(Field::RecordedLowering)
            .map(|_| link.recorded::<LowerResponse>(Field::RecordedLowering))
    });
    let from_link = move || {
        let (record, fresh) = (record.get()?, fresh());
        let shown = record.as_ref().filter(|_| fresh.is_none()).zip(detail.shown.get());
        let said = shown.map(|(record, shown)| agreement(&shown, &record.result));
        Some(view! { {recorded_note(record.as_ref(), fresh.as_ref())}{said} })
    };
    let ptx = Memo::new(move |_| fresh().or_else(|| Some(record.get()??.result))?.ptx);
    let has_ptx = Memo::new(move |_| ptx.read().is_some());
    let copy = move || {
        let text = move || ptx.get_untracked().unwrap_or_default();
        has_ptx.get().then(|| view! { <CopyButton what="the real PTX" text /> })
    };
    let module = move || {
        let lines = code(highlight::ptx(ptx.read().as_ref()?.trim()), false);
        Some(view! { <div id="real-ptx" tabindex="0"><div class="code">{lines}</div></div> })
    };

    // What the user asked for is scrolled to when it comes; what came unasked is not.
    let asked = StoredValue::new(false);
    let ask = move || {
        asked.set_value(true);
        detail.lower();
    };
    Effect::new(move || {
        if *outcome.read() != Some(Outcome::Waiting) && asked.get_value() {
            asked.set_value(false);
            request_animation_frame(|| dom::reveal("real"));
        }
    });
    let keys = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            ask();
        }
    });
    on_cleanup(|| keys.remove());

    view! {
        <section id="real" class="panel" aria-labelledby="real-title">
            <div class="bar">
                <h2 id="real-title">"Real PTX"</h2>
                {live(copy)}
                <button
                    class="primary"
                    aria-keyshortcuts="Control+Enter"
                    title="Ctrl+Enter"
                    on:click=move |_| ask()
                >
                    "Lower"
                </button>
            </div>
            <div id="report" role="status">
                {live(from_link)}
                {live(move || report(detail, outcome.read().as_ref()))}
            </div>
            {live(module)}
        </section>
    }
}
