//! What every part of the Workbench follows: the module with its settings, and its real lowering.

use super::cuda::{Built, built};
use crate::{compiler::Compiler, desk::Desk};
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
    link::{Compilation, Field, Origin, View, as_on_the_page},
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
    /// What is checked, assembled and run: the module, or for CUDA C++ its PTX once there is any.
    pub code: Memo<Option<Arc<LowerRequest>>>,
    pub compiler: Compiler,
    /// Of CUDA C++.
    pub built: Memo<Option<Arc<Built>>>,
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
                Arc::new(as_on_the_page(LowerRequest { ir, ..link.module() }))
            };
            old.filter(|_| link.view != View::Workbench).cloned().unwrap_or_else(new)
        });
        let (compiler, is_cuda) = (Compiler::new(desk, |_, _| None), desk.is_cuda);
        let code = Memo::new(move |_| {
            if !is_cuda.get() {
                return Some(module.get());
            }
            let (ir, llvm) = (compiler.ptx()?, module.read().llvm);
            Some(Arc::new(LowerRequest { ir, llvm, ..LowerRequest::default() }))
        });
        let is_ptx = Memo::new(move |_| !is_cuda.get() && reads_as_ptx(&module.read().ir));
        let is_loose = Memo::new(move |_| is_ptx.get() && !is_ptx_module(&module.read().ir));
        let chosen = page.watch(panes::open);
        let open_panes = Memo::new(move |_| {
            let [ir, ptx, sass] = if is_ptx.get() { panes::OF_PTX } else { chosen.get() };
            [ir && !is_cuda.get(), ptx, sass]
        });
        let question = move || {
            (!is_loose.get() && !compiler.is_waiting()).then_some(())?;
            let ([ir, _, sass], module) = (open_panes.get(), LowerRequest::clone(&*code.get()?));
            Some((
                InspectRequest { module, ir, sass, ptxas: true, links: true },
                page.server.changes.get(),
            ))
        };
        let lowering = Asked::new(question, move |(request, _)| inspect(page.server, request));
        let record = record::<Inspection>(page, Field::RecordedInspection);
        let assembled = move |compilation: &Compilation| match lowering.current() {
            Some(Ok(lowered)) => Some(lowered.inspection.clone()),
            _ => record.read().result().filter(|_| compilation.origin == Origin::Link).cloned(),
        };
        let is_building = move || is_cuda.get() && (compiler.is_waiting() || lowering.is_waiting());
        let built = built(page, compiler, is_building, assembled);
        page.sharing.offer(move |link| {
            if lowering.is_waiting() {
                return Readiness::Waiting;
            }
            if let Some(Ok(lowered)) = lowering.current() {
                let mut inspection = lowered.inspection.clone();
                // The compiler's record has that PTX already.
                inspection.ptx.take_if(|_| is_cuda.get());
                link.record(Field::RecordedInspection, inspection);
            }
            Readiness::Ready
        });
        Self {
            page,
            desk,
            module,
            code,
            compiler,
            built,
            is_ptx,
            is_loose,
            open_panes,
            lowering,
            record,
        }
    }

    /// Only then do LLVM's release and options mean anything.
    pub fn is_ir(self) -> bool {
        !self.is_ptx.get() && !self.desk.is_cuda.get()
    }

    /// What the panes show is of an earlier module, or of other settings.
    pub fn is_waiting(self) -> bool {
        self.compiler.is_waiting() || self.lowering.is_waiting()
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
            _ if self.desk.is_cuda.get() => self.built.get().map(|built| read(&built.shown)),
            Some((_, Ok(lowered))) => Some(read(&lowered.inspection)),
            _ => self.record.read().result().map(read),
        }
    }
}
