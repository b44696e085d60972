//! Has the server link libdevice into a module that is to be run.

use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    state::Page,
    widgets::{live, obstacle},
};
use ptx_explorer_lowering::{LibdeviceRequest, Linked, declares_libdevice};
use ptx_explorer_present::server::Obstacle;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Linker {
    page: Page,
    /// The question has the count of the server's changes.
    asked: Asked<(LibdeviceRequest, u32), Linked, Obstacle>,
}

impl Linker {
    pub fn new(page: Page, module: impl Fn() -> Option<Arc<str>> + Send + Sync + 'static) -> Self {
        let question = move || {
            let ir = module().filter(|text| declares_libdevice(text))?.to_string();
            let llvm = Some(page.target.get().llvm);
            Some((LibdeviceRequest { ir, llvm }, page.server.changes.get()))
        };
        let ask =
            move |(request, _)| async move { page.server.post("api/libdevice", &request).await };
        Self { page, asked: Asked::new(question, ask) }
    }

    /// The module as it is now, if it needed linking and has been linked.
    pub fn linked(self) -> Option<Arc<str>> {
        Some(self.asked.current()?.ok()?.ir.as_str().into())
    }

    pub fn is_waiting(self) -> bool {
        self.asked.is_waiting()
    }

    /// Why it could not be linked, with the way on. Empty when all is well.
    pub fn status(self) -> AnyView {
        let Self { page, asked } = self;
        live(move || {
            let (cause, llvm) = (asked.current()?.err()?, asked.question()?.0.llvm);
            let retry = Box::new(move || asked.retry());
            Some(obstacle(page.server, &cause, "Linking libdevice", llvm, retry))
        })
        .into_any()
    }
}
