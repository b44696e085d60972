//! Opens a module, its launch file and its sources, and saves the module.

use super::{
    sources::SourceFile,
    state::{Desk, Refusal},
};
use crate::editor::Editor;
use gloo::events::EventListenerPhase;
use leptos::{html::Input, prelude::*};
use ptx_explorer_check::is_bitcode;
use ptx_explorer_kit::{files, views, widgets::button};
use ptx_explorer_lab::Form;
use ptx_explorer_lowering::{BitcodeRequest, Disassembled};
use ptx_explorer_protocol::compile::{SOURCE_NAME, reads_as_cuda};
use ptx_explorer_ptx::is_ptx;
use ptx_explorer_work::{Change, Slot, Wanted, limits::FILE_BYTES};
use web_sys::File;

async fn text(desk: Desk, file: &File) -> Result<String, Refusal> {
    let refuse =
        |cause: String| Refusal::Sentence(format!("`{}` was not opened: {cause}.", file.name()));
    let bytes = files::bytes(file, FILE_BYTES).await.map_err(refuse)?;
    if is_bitcode(&bytes) && desk.slot.get_untracked() == Slot::Workbench {
        let request = BitcodeRequest { bitcode: bytes, llvm: desk.page.link().llvm };
        let answer = desk.page.server.post("api/disassemble", &request).await;
        return answer.map(|Disassembled { ir }| ir).map_err(Refusal::Bitcode);
    }
    // NVRTC ends its PTX with a NUL.
    let text =
        files::text(bytes.strip_suffix(b"\n\0").map_or(&bytes, |rest| &bytes[..=rest.len()])).await;
    if text.as_ref().map_or(bytes.contains(&0), |text| text.contains('\0')) {
        return Err(Refusal::Sentence(
            "That file is not text. The Workbench turns bitcode into IR.".into(),
        ));
    }
    text.map_err(refuse)
}

fn form_of(module: &str) -> Form {
    match is_ptx(module) {
        _ if reads_as_cuda(module) => Form::Cuda,
        true => Form::Ptx,
        false => Form::Ir,
    }
}

fn open(desk: Desk, files: Vec<File>) {
    let opened = desk.opened.get_untracked();
    desk.tasks.spawn(async move {
        let (mut ir, mut launch) = (None, None);
        let (names, mut sources) = (files.iter().map(File::name).collect::<Vec<_>>(), Vec::new());
        for file in files {
            if desk.sources.is_source(&file.name(), &names) {
                match text(desk, &file).await {
                    Ok(text) => sources.push(SourceFile::new(file.name(), &text)),
                    Err(refusal) => return desk.refusal.set(Some(refusal)),
                }
                continue;
            }
            let place = if file.name().ends_with(".json") { &mut launch } else { &mut ir };
            let name = file.name();
            let second = Refusal::Sentence(format!(
                "`{name}` is a second file of its kind. Open one module, one launch file, or both."
            ));
            match if place.is_none() { text(desk, &file).await } else { Err(second) } {
                Ok(text) => *place = Some(text),
                Err(refusal) => return desk.refusal.set(Some(refusal)),
            }
        }
        // The user may have gone to another document while the server read the bitcode.
        if desk.opened.get_untracked() != opened {
            return;
        }
        if let Some(module) = &ir {
            if untrack(|| desk.work(|work| work.is_for_own_kernel(form_of(module)))) {
                desk.open_in_lab(Wanted::OwnKernel);
            }
            desk.sources.close();
        }
        desk.sources.add(sources);
        desk.refusal.set(None);
        if ir.is_some() || launch.is_some() {
            desk.edit(Change::Opened { ir, launch });
            *desk.pasted.write() += 1;
        }
    });
}

/// Ahead of the editor, which would insert the file, and of the page, which takes registries.
pub fn accept_drops(desk: Desk, editor: Editor) {
    let element = editor.element();
    StoredValue::new_local(files::accept_drops(
        &element,
        EventListenerPhase::Capture,
        move |files| open(desk, files),
    ));
}

fn save(stem: &str, module: &str) {
    let name = match form_of(module) {
        Form::Cuda => SOURCE_NAME.into(),
        Form::Ptx => format!("{stem}.ptx"),
        Form::Ir => format!("{stem}.ll"),
    };
    files::save(&name, module);
}

/// Opens the source file of this name, or any of `more` others that the module names.
pub fn source_button(desk: Desk, name: &str, more: usize) -> AnyView {
    let input = NodeRef::<Input>::new();
    let take = move |files: Vec<File>| match files
        .iter()
        .map(File::name)
        .find(|name| !desk.sources.is_wanted(name))
    {
        Some(name) => desk.refusal.set(Some(Refusal::Sentence(format!(
            "`{name}` was not opened: the module names no source file that is called so."
        )))),
        None => open(desk, files),
    };
    let others = if more > 0 { format!(" and {more} more") } else { String::new() };
    views![
        button(format!("Open {name}{others}…"))
            .help("Shows the source that the module was compiled from, quotes it and follows it.")
            .on(move || input.get_untracked().into_iter().for_each(|input| input.click())),
        view! {
            <input type="file" multiple hidden aria-label="A source file" node_ref=input on:change=move |event| take(files::chosen(&event)) />
        },
    ]
    .into_any()
}

/// A saved file is named `stem`, with the ending of its language. CUDA C++ has the name that its
/// PTX gives it.
pub fn file_buttons(desk: Desk, stem: &'static str) -> AnyView {
    let input = NodeRef::<Input>::new();
    views![
        button("Open…")
            .quiet()
            .on(move || input.get_untracked().into_iter().for_each(|input| input.click())),
        button("Save")
            .quiet()
            .on(move || untrack(|| desk.document(|open| save(stem, &open.content.ir)))),
        view! {
            <input
                type="file"
                multiple
                hidden
                aria-label="A module, a launch file, or both"
                node_ref=input
                on:change=move |event| open(desk, files::chosen(&event))
            />
        },
    ]
    .into_any()
}
