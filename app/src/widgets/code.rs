//! Highlighted lines of IR or PTX.

use leptos::prelude::*;
use ptx_explorer_core::highlight::{Class, Line, Span};

fn class_name(class: Class) -> &'static str {
    match class {
        Class::Plain => "plain",
        Class::Separator => "separator",
        Class::Comment => "comment",
        Class::Keyword => "keyword",
        Class::Type => "type",
        Class::Attribute => "attribute",
        Class::Symbol => "symbol",
        Class::Register => "register",
        Class::Constant => "constant",
        Class::Opcode => "opcode",
        Class::Modifier => "modifier",
    }
}

/// With `tab_stops`, the Tab key visits each span that has an explanation. A tap reaches it anyway.
pub fn code(lines: Vec<Line>, tab_stops: bool) -> AnyView {
    let span = |Span { text, class, operand, help }| {
        view! {
            <span
                class=class_name(class)
                data-operand=operand
                aria-description=help
                tabindex=help.map(|_| if tab_stops { "0" } else { "-1" })
            >
                {text}
            </span>
        }
    };
    let line = |line: Line| view! { <div>{line.into_iter().map(span).collect_view()}</div> };
    lines.into_iter().map(line).collect_view().into_any()
}
