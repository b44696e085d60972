//! The ways in which a view changes where the user is.

use super::{Arrival, Destination, Move, Page, Place, Waiting};
use crate::{
    dom,
    state::{address::Address, history::Step},
};
use leptos::prelude::*;
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::{Field, Link, View, Visit, Visits, Wanted};
use ptx_explorer_ptx::Sm;

impl Page {
    fn changed(self, change: impl FnOnce(&mut Link)) -> Link {
        let mut link = self.link();
        change(&mut link);
        link
    }

    /// A pick, which the back button undoes.
    pub fn pick(self, change: impl FnOnce(&mut Link)) {
        self.edit(self.changed(change), Step::Push, None);
    }

    /// A keystroke, which does not get an entry of its own in the history.
    pub fn type_in(self, change: impl FnOnce(&mut Link)) {
        self.edit(self.changed(change), Step::Replace, None);
    }

    /// To a link that brings a text for its view to open.
    pub fn hand_over(self, change: impl FnOnce(&mut Link)) {
        self.edit(
            self.changed(change),
            Step::Push,
            Some(Arrival { mark: None, is_from_page: true }),
        );
    }

    /// Opens a module, with its launch, in the Lab or else in the Workbench.
    pub fn open_module(self, view: View, ir: String, launch: Option<String>) {
        let (ir_field, launch_field) = match view {
            View::Lab => (Field::LabIr, Field::LabLaunch),
            _ => (Field::Ir, Field::Launch),
        };
        self.hand_over(|link| {
            link.set_view(view);
            link.fields.set(ir_field, Some(ir));
            link.fields.set(launch_field, launch);
        });
    }

    /// To a view as the user left it.
    pub fn resume(self, view: View) {
        let Visit { link, mark } = self.visits.read_value().resume(&self.link(), view);
        if view != self.view.get_untracked() {
            self.edit(link, Step::Push, Some(Arrival { mark, is_from_page: true }));
        }
    }

    /// Which of its questions Versions has open, or had.
    pub fn versions_mode(self) -> View {
        let open = Some(self.view.get_untracked()).filter(|view| view.is_versions());
        open.unwrap_or_else(|| self.visits.read_value().versions_mode())
    }

    /// For a click on a link inside the page.
    pub fn follow(self, fragment: &str) {
        let link = self
            .visits
            .read_value()
            .follow(&self.link(), Address::read(fragment, self.library).link);
        self.hand_over(|old| *old = link);
    }

    /// Tells the browser's history which document the open view has.
    pub fn set_mark(self, mark: String) {
        self.history.set_mark(mark);
    }

    /// The browser is at another entry, whose data has not come.
    pub fn is_leaving(self) -> bool {
        matches!(*self.waiting.read_untracked(), Some(Waiting { to: Destination::Address, .. }))
    }

    pub fn pick_target(self, sm: Sm, ptx: PtxChoice) {
        self.pick(|link| (link.sm, link.ptx) = (Some(sm), Some(ptx)));
    }

    pub fn pick_release(self, llvm: ReleaseId, name: Option<String>) {
        self.travel(llvm, Destination::Release(name));
    }

    /// To another release, on a target that stands in there for the wanted one.
    pub fn pick_stand_in(self, llvm: ReleaseId, sm: Sm, ptx: PtxChoice) {
        let Place { link: old, wanted, .. } = self.place.get_untracked();
        let link = Link { llvm: Some(llvm), sm: Some(sm), ptx: Some(ptx), ..old.clone() };
        let wanted = Wanted { sm: wanted.sm.or(old.sm), ptx: wanted.ptx.or(old.ptx) };
        self.go(Move { link, step: Step::Push, wanted, arrival: None });
    }

    /// Takes registry files into this browser, and goes to the release of the last.
    pub async fn import(self, files: Vec<web_sys::File>) {
        for file in files {
            match self.library.import(&file).await {
                Ok((llvm, remark)) => {
                    self.pick_release(llvm, None);
                    dom::after_paint(move || self.notices.write().push(remark));
                }
                Err(cause) => {
                    self.notices.set(vec![format!("`{}` was not added: {cause}.", file.name())])
                }
            }
        }
    }

    pub fn forget(self, llvm: ReleaseId) {
        self.library.forget(llvm);
        self.visits.set_value(Visits::default());
        self.place.update(|Place { link, .. }| {
            link.from.take_if(|from| *from == llvm);
            link.to.take_if(|to| *to == llvm);
        });
        if self.target.get_untracked().llvm == llvm {
            self.pick_release(self.library.nearest(Some(llvm)), None);
        } else {
            self.type_in(|_| {});
        }
    }
}
