//! The panel round the editor, which holds LLVM IR or PTX.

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
    let title = move || if is_ptx.get() { "PTX" } else { "LLVM IR" };
    Effect::new(move || {
        desk.editor.set_language(if is_ptx.get() { Language::Ptx } else { Language::Ir }, title());
    });
    view! {
        <section id=id class="panel" aria-label=title>
            <div class="bar"><h2>{live(title)}</h2>{tools}</div>
            {desk.editor.view()}
        </section>
    }
    .into_any()
}
