//! What every part of the Workbench follows: the module with its settings, and its real lowering.

use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    state::{Page, Readiness, server::Server},
    widgets::{Record, record},
};
use ptx_explorer_lowering::{InspectRequest, Inspection, LowerRequest};
use ptx_explorer_present::{server::Obstacle, workbench::panes};
use ptx_explorer_protocol::{
    api::ErrorCode,
    link::{Field, View},
};
use std::sync::Arc;

pub struct Lowered {
    pub inspection: Inspection,
    /// Why ptxas was left out.
    pub without_ptxas: Option<String>,
}

/// A server may have the LLVM and lack ptxas.
pub async fn inspect(server: Server, request: InspectRequest) -> Result<Lowered, Obstacle> {
    match server.post("api/inspect", &request).await {
        Err(Obstacle::Refused(refusal)) if refusal.code == ErrorCode::NotInstalled => {
            let request = InspectRequest { ptxas: false, sass: false, ..request };
            let inspection = server.post("api/inspect", &request).await?;
            Ok(Lowered { inspection, without_ptxas: Some(refusal.message) })
        }
        answer => answer.map(|inspection| Lowered { inspection, without_ptxas: None }),
    }
}

#[derive(Clone, Copy)]
pub struct Bench {
    pub page: Page,
    pub desk: Desk,
    pub module: Memo<Arc<LowerRequest>>,
    /// In the order of [`panes::PANES`].
    pub open_panes: Memo<[bool; 3]>,
    /// The question has the count of the server's changes.
    pub lowering: Asked<(InspectRequest, u32), Lowered, Obstacle>,
    pub record: Memo<Record<Inspection>>,
}

impl Bench {
    pub fn new(desk: Desk) -> Self {
        let page = desk.page;
        let module = Memo::new(move |old: Option<&Arc<LowerRequest>>| {
            let link = &page.place.read().link;
            let new =
                || Arc::new(LowerRequest { ir: desk.content.read().ir.clone(), ..link.module() });
            old.filter(|_| link.view != View::Workbench).cloned().unwrap_or_else(new)
        });
        let open_panes = page.watch(panes::open);
        let question = move || {
            let ([ir, _, sass], module) = (open_panes.get(), LowerRequest::clone(&module.read()));
            Some((
                InspectRequest { module, ir, sass, ptxas: true, links: true },
                page.server.changes.get(),
            ))
        };
        let lowering = Asked::new(question, move |(request, _)| inspect(page.server, request));
        page.sharing.offer(move |link| {
            let Some(answer) = lowering.current() else { return Readiness::Waiting };
            answer
                .iter()
                .for_each(|lowered| link.record(Field::RecordedInspection, &lowered.inspection));
            Readiness::Ready
        });
        Self {
            page,
            desk,
            module,
            open_panes,
            lowering,
            record: record(page, Field::RecordedInspection),
        }
    }

    /// What the panes show: the last lowering, or else the link's.
    pub fn with_shown<T>(self, read: impl FnOnce(&Inspection) -> T) -> Option<T> {
        match self.lowering.last() {
            Some((_, Ok(lowered))) => Some(read(&lowered.inspection)),
            _ => self.record.read().result().map(read),
        }
    }
}
