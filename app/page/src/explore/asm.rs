//! The open intrinsic as inline asm, built once it is asked for.

use crate::{
    state::Page,
    widgets::{guest, live},
};
use leptos::prelude::*;

pub fn as_inline_asm(page: Page) -> impl IntoView {
    let is_open = Memo::new(move |_| page.place.read().link.as_asm);
    let toggle = move |_| page.pick(|link| link.as_asm = !link.as_asm);
    view! {
        <div id="as-asm">
            <button aria-expanded=move || crate::dom::aria(is_open.get()) on:click=toggle>"As inline asm"</button>
            {live(move || is_open.get().then(|| untrack(|| guest(page, "asm"))))}
        </div>
    }
}
