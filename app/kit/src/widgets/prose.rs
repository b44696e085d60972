//! Sentences in which backticks mark code, and names that wrap only between their parts.

use leptos::prelude::*;

/// So many characters of a name fit on a line in any window.
const UNBROKEN: usize = 24;
/// The rest may wrap about this often. Each place costs the browser two more nodes.
const STRETCH: usize = 12;

/// Splits before the last dot within `most` bytes, or else before the first.
fn split_at_dot(name: &str, most: usize) -> (&str, &str) {
    let dots = name.match_indices('.').map(|(at, _)| at).filter(|&at| at > 0).chain([name.len()]);
    name.split_at(dots.clone().take_while(|&at| at <= most).last().or(dots.min()).unwrap_or(0))
}

/// A long name wraps before a dot.
pub fn dotted(name: &str) -> AnyView {
    let ((first, mut rest), mut stretches) = (split_at_dot(name, UNBROKEN), Vec::new());
    while !rest.is_empty() {
        let stretch;
        (stretch, rest) = split_at_dot(rest, STRETCH);
        stretches.push(view! { <wbr />{stretch.to_owned()} });
    }
    (first.to_owned(), stretches).into_any()
}

fn piece(class: &'static str, content: AnyView) -> AnyView {
    view! { <span class=class>{content}</span> }.into_any()
}

pub fn term(code: &str) -> AnyView {
    piece("term", if code.len() > UNBROKEN { dotted(code) } else { code.to_owned().into_any() })
}

pub fn prose(text: &str) -> AnyView {
    let pieces = text.split('`').enumerate();
    let pieces = pieces
        .map(|(index, text)| if index % 2 == 1 { term(text) } else { text.to_owned().into_any() });
    pieces.collect_view().into_any()
}
