//! Highlighted lines of IR or PTX.

use leptos::prelude::*;
use ptx_explorer_catalog::highlight::{HighlightedLine, Span};

/// With `tab_stops`, the Tab key visits each span that has an explanation. A tap reaches it anyway.
pub fn code(lines: Vec<HighlightedLine>, tab_stops: bool) -> AnyView {
    let span = |Span { text, class, operand, help }| {
        view! {
            <span
                class=class.name()
                data-operand=operand
                aria-description=help
                tabindex=help.map(|_| if tab_stops { "0" } else { "-1" })
            >
                {text}
            </span>
        }
    };
    let line =
        |line: HighlightedLine| view! { <div>{line.into_iter().map(span).collect_view()}</div> };
    lines.into_iter().map(line).collect_view().into_any()
}

/// A text as it is, in a box that scrolls.
pub fn plain_code(id: Option<&'static str>, text: &str) -> AnyView {
    view! { <div id=id class="code" tabindex="0">{text.to_owned()}</div> }.into_any()
}
