//! Fit, for the Lab and the Workbench: it replaces the launch, and shows what it guessed.

use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{group, live, paragraph, prose, region, term},
};
use ptx_explorer_launch::Launch;
use ptx_explorer_present::messages::{Fit, FittedLaunch, Run};
use ptx_explorer_work::Change;

#[derive(Clone)]
enum State {
    Idle,
    Busy,
    Done(FittedLaunch),
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Fitter {
    desk: Desk,
    state: RwSignal<State>,
}

/// What is to be fitted.
pub struct Subject {
    /// LLVM IR, or PTX.
    pub module: String,
    /// A text with the kernel's signature, such as the CUDA C++.
    pub source: Option<String>,
    /// In place of the one that the launch names.
    pub kernel: Option<String>,
}

fn guesses(launch: &str) -> Option<AnyView> {
    let Launch { guesses, .. } = serde_json::from_str(launch).ok()?;
    let summary = match guesses.len() {
        0 => return None,
        1 => "Fit made 1 guess".into(),
        count => format!("Fit made {count} guesses"),
    };
    let item = |(path, why): (&String, &String)| view! { <li>{term(path)}": "{prose(why)}</li> };
    let items = guesses.iter().map(item).collect_view();
    Some(view! { <details open><summary>{summary}</summary><ul>{items}</ul></details> }.into_any())
}

impl Fitter {
    pub fn new(desk: Desk) -> Self {
        let state = RwSignal::new(State::Idle);
        let module = Memo::new(move |_| desk.content.read().ir.clone());
        Effect::watch(move || module.track(), move |_, _, _| state.set(State::Idle), false);
        Self { desk, state }
    }

    /// `then` follows if the launch was replaced. It is not if the user has changed anything since.
    pub fn fit(self, Subject { module, source, kernel }: Subject, then: impl FnOnce() + 'static) {
        let (desk, opened) = (self.desk, self.desk.opened.get_untracked());
        let content = untrack(|| desk.document(|open| open.content.clone()));
        let (link, launch) = (&desk.page.place.read_untracked().link, content.launch.clone());
        let launch = launch.unwrap_or_default();
        let run = Run { llvm: link.llvm, sm: link.sm, ptx: link.ptx, seed: 0, ir: module, launch };
        self.state.set(State::Busy);
        desk.tasks.spawn(async move {
            let answer = desk.page.library.ask_simulator(Fit { run, kernel, source }).await;
            let is_same = desk.opened.get_untracked() == opened
                && untrack(|| desk.document(|open| open.content == content));
            let state = match answer {
                _ if !is_same => State::Idle,
                Ok(fitted) => {
                    desk.edit(Change::Launch(Some(fitted.launch.clone())));
                    then();
                    State::Done(fitted)
                }
                Err(failure) => State::Failed(failure.to_string()),
            };
            // The view may have been closed since.
            self.state.try_set(state);
        });
    }

    /// How the last fit went, and the guesses that the launch holds.
    pub fn said(self) -> AnyView {
        let launch = Memo::new(move |_| self.desk.document(|open| open.content.launch.clone()));
        let verdict = move || match self.state.get() {
            State::Busy => Some(paragraph("readout", "Fitting…")),
            State::Done(fitted) if launch.read().as_ref() == Some(&fitted.launch) => {
                let class = if fitted.completes { "readout" } else { "callout warn" };
                Some(paragraph(class, &fitted.verdict))
            }
            State::Failed(why) => Some(paragraph("callout warn", &why)),
            _ => None,
        };
        let guesses = move || launch.read().as_deref().and_then(guesses);
        group("guesses", views![region("fitted", views![live(verdict)]), live(guesses)])
    }
}
