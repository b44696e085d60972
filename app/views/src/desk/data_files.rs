//! Files that are dropped on a launch's buffers, or chosen for them.

use super::state::Desk;
use gloo::events::EventListenerPhase;
use leptos::{
    html::{Div, Input},
    prelude::*,
};
use ptx_explorer_kit::{
    files,
    widgets::{button, paragraph},
};
use ptx_explorer_launch::{
    Bytes, Contents,
    limits::{CARRIED_BYTES, NPY_HEADER_BYTES},
};
use ptx_explorer_present::messages::CarryFile;
use ptx_explorer_work::Change;
use web_sys::File;

/// A `.npy` may take a byte for half a byte of data.
const FILE_BYTES: usize = 2 * CARRIED_BYTES + NPY_HEADER_BYTES;

#[derive(Clone, Copy)]
pub struct DataFiles {
    desk: Desk,
    /// Why the last file was not used.
    problem: RwSignal<Option<String>>,
}

impl DataFiles {
    pub fn new(desk: Desk) -> Self {
        let problem = RwSignal::new(None);
        let launch = Memo::new(move |_| desk.document(|open| open.content.launch.clone()));
        Effect::watch(move || launch.track(), move |(), _, _| problem.set(None), false);
        Self { desk, problem }
    }

    async fn carry(self, buffer: String, which: Contents, files: &[File]) -> Result<(), String> {
        let desk = self.desk;
        let [file] = files else { return Err("a buffer takes one file at a time".into()) };
        let name = file.name();
        let bytes = files::bytes(file, FILE_BYTES).await.map_err(|cause| {
            let most = CARRIED_BYTES >> 20;
            format!("`{name}`: {cause}. The page takes {most} MiB of files in one launch")
        })?;
        let now = || untrack(|| (desk.opened.get(), desk.document(|it| it.content.launch.clone())));
        let before = now();
        let launch = before.1.clone().unwrap_or_default();
        let asked = CarryFile { launch, buffer, which, name, bytes: Bytes(bytes) };
        let launch =
            desk.page.library.ask(asked).await.map_err(|failure| failure.to_string())??;
        if now() != before {
            return Err("the launch was changed while it was read".into());
        }
        desk.edit(Change::Launch(Some(launch)));
        Ok(())
    }

    fn take(self, buffer: &str, which: Contents, files: Vec<File>) {
        let buffer = buffer.to_owned();
        if !files.is_empty() {
            self.desk.tasks.spawn(async move {
                let problem = self.carry(buffer, which, &files).await.err();
                // The form may have been closed since.
                self.problem.try_set(problem);
            });
        }
    }

    /// `inner`, as a place to drop a file on.
    pub fn target(
        self,
        class: &'static str,
        name: &str,
        which: Contents,
        inner: AnyView,
    ) -> AnyView {
        let (place, name) = (NodeRef::<Div>::new(), name.to_owned());
        place.on_load(move |place| {
            let take = move |files| self.take(&name, which, files);
            StoredValue::new_local(files::accept_drops(&place, EventListenerPhase::Bubble, take));
        });
        view! { <div class=class node_ref=place>{inner}</div> }.into_any()
    }

    /// A button that asks for the file. One can be dropped on it too, and on what stands `beside` it.
    pub fn chooser(
        self,
        label: &str,
        name: &str,
        which: Contents,
        beside: Option<AnyView>,
    ) -> AnyView {
        let (input, buffer) = (NodeRef::<Input>::new(), name.to_owned());
        let what = if which == Contents::Fill { "fill" } else { "expected values" };
        let choose = button(label)
            .quiet()
            .named(format!("Choose a file for the {what} of {name}"))
            .on(move || input.get_untracked().into_iter().for_each(|input| input.click()));
        let chosen = move |event| self.take(&buffer, which, files::chosen(&event));
        let inner = view! { {beside} {choose} <input type="file" hidden node_ref=input on:change=chosen /> };
        self.target("with-file", name, which, inner.into_any())
    }

    pub fn problem(self) -> AnyView {
        let said = move || {
            let sentence =
                |cause: String| format!("The file was not used: {}.", cause.trim_end_matches('.'));
            self.problem.get().map(|cause| paragraph("callout warn", &sentence(cause)))
        };
        view! { <div role="status">{said}</div> }.into_any()
    }
}
