//! Highlighted lines of IR or PTX.

use leptos::prelude::*;
use ptx_explorer_catalog::highlight::{Class, HighlightedLine, Span};

/// With `tab_stops`, the Tab key visits each span that has an explanation. A tap reaches it anyway.
pub fn code_line(mut line: HighlightedLine, tab_stops: bool) -> AnyView {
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
    // Spans are patched by their position, so in one list a new modifier would change every operand.
    let operands = line.split_off(
        line.iter().rposition(|span| span.class == Class::Modifier).map_or(0, |at| at + 1),
    );
    let spans = |spans: HighlightedLine| spans.into_iter().map(span).collect_view();
    view! { <div>{spans(line)}{spans(operands)}</div> }.into_any()
}

pub fn code(lines: Vec<HighlightedLine>) -> AnyView {
    lines.into_iter().map(|line| code_line(line, false)).collect_view().into_any()
}

/// A text as it is, in a box that scrolls.
pub fn plain_code(id: Option<&'static str>, text: &str) -> AnyView {
    view! { <div id=id class="code" tabindex="0">{text.to_owned()}</div> }.into_any()
}
