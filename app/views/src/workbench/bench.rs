//! What every part of the Workbench follows: the module with its settings, and its real lowering.

use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_catalog::target::PtxChoice;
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
use ptx_explorer_ptx::{PtxVersion, Sm, is_ptx_module, reads_as_ptx, retargeted};
use ptx_explorer_work::Change;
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
    pub is_ptx: Memo<bool>,
    /// The module is a few lines of PTX, which ptxas cannot take, and which have the page's target.
    pub is_loose: Memo<bool>,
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
            let new = || {
                let ir = desk.content.read().ir.clone();
                Arc::new(LowerRequest { ir, ..link.module() }.on_own_target())
            };
            old.filter(|_| link.view != View::Workbench).cloned().unwrap_or_else(new)
        });
        let is_ptx = Memo::new(move |_| reads_as_ptx(&module.read().ir));
        let is_loose = Memo::new(move |_| is_ptx.get() && !is_ptx_module(&module.read().ir));
        let chosen = page.watch(panes::open);
        let open_panes =
            Memo::new(move |_| if is_ptx.get() { panes::OF_PTX } else { chosen.get() });
        let question = move || {
            (!is_loose.get()).then_some(())?;
            let ([ir, _, sass], module) = (open_panes.get(), LowerRequest::clone(&module.read()));
            Some((
                InspectRequest { module, ir, sass, ptxas: true, links: true },
                page.server.changes.get(),
            ))
        };
        let lowering = Asked::new(question, move |(request, _)| inspect(page.server, request));
        page.sharing.offer(move |link| {
            if lowering.is_waiting() {
                return Readiness::Waiting;
            }
            lowering
                .current()
                .into_iter()
                .flatten()
                .for_each(|lowered| link.record(Field::RecordedInspection, &lowered.inspection));
            Readiness::Ready
        });
        Self {
            page,
            desk,
            module,
            is_ptx,
            is_loose,
            open_panes,
            lowering,
            record: record(page, Field::RecordedInspection),
        }
    }

    /// Gives PTX another target: in its header, if it has one.
    pub fn retarget(self, sm: Sm, ptx: PtxVersion) {
        if self.is_loose.get_untracked() {
            return self.page.pick_target(sm, PtxChoice::Version(ptx));
        }
        let text = untrack(|| {
            self.desk.document(|open| retargeted(&open.content.ir, Some(sm), Some(ptx)))
        });
        self.desk.edit(Change::Rewritten(text));
    }

    /// What the panes show: the last lowering, or else the link's.
    pub fn with_shown<T>(self, read: impl FnOnce(&Inspection) -> T) -> Option<T> {
        match self.lowering.last() {
            _ if self.is_loose.get() => None,
            Some((_, Ok(lowered))) => Some(read(&lowered.inspection)),
            _ => self.record.read().result().map(read),
        }
    }
}
