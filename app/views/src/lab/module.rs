//! The one place where the editor's text becomes the module that is run.

use crate::{compiler::Compiler, desk::Desk, libdevice::Linker};
use leptos::prelude::*;
use ptx_explorer_work::Slot;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Module {
    pub desk: Desk,
    pub compiler: Compiler,
    pub linker: Linker,
    /// LLVM IR or PTX. `None` while CUDA C++ has no PTX, and while libdevice is being linked.
    pub text: Memo<Option<Arc<str>>>,
}

impl Module {
    pub fn new(desk: Desk) -> Self {
        let compiler = Compiler::new(desk, move |source, sm| {
            let Slot::Lesson(handout, _) = desk.slot.get() else { return None };
            let ptx = handout.compiled(source).filter(|_| sm == handout.lesson.sm)?;
            Some((ptx, handout.compiler().into()))
        });
        let own = Memo::new(move |_| match desk.is_cuda.get() {
            true => compiler.ptx().map(Into::into),
            false => Some(desk.content.read().ir.as_str().into()),
        });
        let linker = Linker::new(desk.page, move || own.get());
        let text = Memo::new(move |_| {
            linker.linked().or_else(|| own.get().filter(|_| !linker.is_waiting()))
        });
        Self { desk, compiler, linker, text }
    }

    /// It has no text yet, but may have in a moment.
    pub fn is_coming(self) -> bool {
        self.text.read().is_none() && (self.compiler.is_waiting() || self.linker.is_waiting())
    }

    /// The page's choice of LLVM and of the PTX version is nothing to it.
    pub fn is_ptx(self) -> bool {
        self.desk.is_ptx.get() || self.desk.is_cuda.get()
    }

    /// The CUDA C++ that it is compiled from, or else a file that was opened beside it.
    pub fn source(self) -> Option<String> {
        match self.desk.is_cuda.get() {
            true => Some(self.desk.content.read().ir.clone()),
            false => self.desk.sources.opened.read().first().map(|file| file.text.to_string()),
        }
    }
}
