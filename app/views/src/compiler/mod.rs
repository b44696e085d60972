//! Turns the editor's CUDA C++ into PTX, for the Workbench and the Lab.
//!
//! PTX that came with the page is taken first. Otherwise the server is asked, and what a link has
//! recorded stands in for as long as there is no answer.

mod records;
mod status;

use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    state::{Readiness, server::Server},
};
use ptx_explorer_present::server::Obstacle;
use ptx_explorer_protocol::{
    compile::CompileRequest,
    link::{Compilation, Field, Origin},
};
use ptx_explorer_ptx::Sm;
use records::Records;
use std::sync::Arc;

pub async fn compile(server: Server, source: String, sm: Sm) -> Result<Compilation, Obstacle> {
    let request = CompileRequest { source, sm: Some(sm), defines: Vec::new() };
    let answer = server.post("api/compile", &request).await?;
    Ok(Compilation::of_answer(request.source, sm, answer))
}

#[derive(Clone, Copy)]
pub struct Compiler {
    desk: Desk,
    /// Of the desk's content on the page's sm, and never of an earlier one.
    pub current: Memo<Option<Arc<Compilation>>>,
    /// The question has the count of the server's changes.
    asked: Asked<(String, Sm, u32), Compilation, Obstacle>,
    records: Records,
}

impl Compiler {
    /// `at_hand` gives the PTX of a source that was compiled ahead of time, and the compiler's name.
    pub fn new(
        desk: Desk,
        at_hand: impl Fn(&str, Sm) -> Option<(String, String)> + Send + Sync + 'static,
    ) -> Self {
        let page = desk.page;
        let subject = Memo::new(move |_| {
            let is_wanted = desk.is_cuda.get() && page.view.get() == desk.slot.get().view();
            is_wanted.then(|| (desk.content.read().ir.clone(), page.target.get().sm))
        });
        let prepared = Memo::new(move |_| {
            let (source, sm) = subject.get()?;
            let (ptx, compiler) = at_hand(&source, sm)?;
            let (ptx, diagnostics, origin) = (Some(ptx), Vec::new(), Origin::Lesson);
            Some(Arc::new(Compilation { source, sm, ptx, diagnostics, compiler, origin }))
        });
        let question = move || {
            let (source, sm) = subject.get().filter(|_| prepared.read().is_none())?;
            Some((source, sm, page.server.changes.get()))
        };
        let asked = Asked::new(question, move |(source, sm, _)| compile(page.server, source, sm));
        let records = Records::new(desk, subject);
        let current = Memo::new(move |_| {
            prepared.get().or_else(|| asked.current()?.ok()).or_else(|| records.compilation())
        });
        page.sharing.offer(move |link| {
            match current.get() {
                Some(compilation) => link.record_compilation(&compilation),
                None => drop(link.fields.set(Field::RecordedCompilation, None)),
            }
            if asked.is_waiting() { Readiness::Waiting } else { Readiness::Ready }
        });
        Self { desk, current, asked, records }
    }

    pub fn ptx(self) -> Option<String> {
        self.current.read().as_ref()?.ptx.clone()
    }

    /// For the server. A link's PTX may be [`Self::current`] meanwhile.
    pub fn is_waiting(self) -> bool {
        self.asked.is_waiting()
    }
}
