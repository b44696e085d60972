//! Takes the registry of a user's own LLVM, dropped anywhere on the page or chosen as a file.

use crate::{
    state::Page,
    widgets::{live, prose},
};
use leptos::{ev, prelude::*, task::spawn_local};
use ptx_explorer_protocol::site::Listed;
use web_sys::{DragEvent, FileList, HtmlInputElement};

fn import(page: Page, files: Option<FileList>) {
    let files: Vec<_> = (0..).map_while(|at| files.as_ref()?.get(at)).collect();
    spawn_local(async move {
        for file in files {
            page.import(file).await;
        }
    });
}

pub fn accept_drops(page: Page) {
    // Dragged text is left to the field that it is dropped on.
    let files = |event: &DragEvent| {
        let data =
            event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))?;
        event.prevent_default();
        data.files()
    };
    window_event_listener(ev::dragover, move |event| drop(files(&event)));
    window_event_listener(ev::drop, move |event| import(page, files(&event)));
}

#[component]
pub fn Own(page: Page) -> impl IntoView {
    let choose = move |event| {
        let input: HtmlInputElement = event_target(&event);
        import(page, input.files());
        input.set_value("");
    };
    let row = move |Listed { llvm, .. }| {
        view! { <button on:click=move |_| page.forget(llvm)>{format!("Remove LLVM {llvm}")}</button> }
    };
    let how = "`ptx-explorer toolchain add PATH` and `ptx-explorer survey` make a registry file from any \
               LLVM. Drop it anywhere on this page, and it stands beside the shipped releases.";
    view! {
        <section id="own" class="panel" aria-labelledby="own-title">
            <div class="bar"><h2 id="own-title">"Your own LLVM"</h2></div>
            <p>{prose(how)}</p>
            <p class="controls">
                <input type="file" aria-label="A registry file" on:change=choose />
                {live(move || page.library.imports.listed.get().into_iter().map(row).collect_view())}
            </p>
        </section>
    }
}
