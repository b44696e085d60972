//! Sentences in which backticks mark code, and names that wrap only between their parts.

use leptos::prelude::*;

/// So many characters of a name fit on a line in any window.
const UNBROKEN: usize = 24;

/// A long name wraps before a dot.
pub fn dotted(name: &str) -> AnyView {
    let dots = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
    let first = dots.clone().take_while(|&at| at <= UNBROKEN).last().or(dots.min()).unwrap_or(0);
    let rest = name[first..].split('.').skip(1).map(|part| view! { <wbr />{format!(".{part}")} });
    (name[..first].to_owned(), rest.collect_view()).into_any()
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
