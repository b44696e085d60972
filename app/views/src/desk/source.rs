//! The panel round the editor, which holds LLVM IR, PTX or CUDA C++.

use super::state::Desk;
use leptos::prelude::*;
use ptx_explorer_catalog::highlight::Language;
use ptx_explorer_kit::widgets::live;

pub fn source_panel(
    desk: Desk,
    id: &'static str,
    is_ptx: Memo<bool>,
    tools: Vec<AnyView>,
) -> AnyView {
    let language = move || match (desk.is_cuda.get(), is_ptx.get()) {
        (true, _) => (Language::Cuda, "CUDA C++"),
        (_, true) => (Language::Ptx, "PTX"),
        _ => (Language::Ir, "LLVM IR"),
    };
    let title = move || language().1;
    Effect::new(move || desk.editor.set_language(language().0, title()));
    view! {
        <section id=id class="panel" aria-label=title>
            <div class="bar"><h2>{live(title)}</h2>{tools}</div>
            {desk.editor.view()}
        </section>
    }
    .into_any()
}
