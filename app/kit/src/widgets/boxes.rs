//! Boxes round other views, and the texts that stand in them.

use super::prose;
use leptos::prelude::*;
use ptx_explorer_present::Tone;

/// `class` says how its children are laid out.
pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

/// A group of controls, which a screen reader calls `name`.
pub fn group_named(class: &'static str, name: &str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class role="group" aria-label=name.to_owned()>{children}</div> }.into_any()
}

/// What a screen reader reads out when it changes.
pub fn region(id: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div id=id role="status">{children}</div> }.into_any()
}

/// `tools` stand in its bar, after the title.
pub fn panel(
    id: &'static str,
    title: &'static str,
    tools: Vec<AnyView>,
    body: Vec<AnyView>,
) -> AnyView {
    view! {
        <section id=id class="panel" aria-label=title>
            <div class="bar"><h2>{title}</h2>{tools}</div>
            {body}
        </section>
    }
    .into_any()
}

pub fn paragraph(class: &'static str, text: &str) -> AnyView {
    view! { <p class=class>{prose(text)}</p> }.into_any()
}

/// A remark in small, grey letters.
pub fn label(text: &str) -> AnyView {
    view! { <span class="label">{prose(text)}</span> }.into_any()
}

pub fn callout(tone: Tone, children: Vec<AnyView>) -> AnyView {
    let class = match tone {
        Tone::Plain => "callout",
        Tone::Good => "callout good",
        Tone::Warn => "callout warn",
        Tone::Bad => "callout bad",
    };
    group(class, children)
}

/// A callout that starts with a verdict.
pub fn titled(tone: Tone, title: &str, mut children: Vec<AnyView>) -> AnyView {
    children.insert(0, view! { <h2>{title.to_owned()}</h2> }.into_any());
    callout(tone, children)
}

/// A strip across a view, with what can be done about it.
pub fn notice(text: &str, buttons: Vec<AnyView>) -> AnyView {
    view! { <p class="notice"><span>{prose(text)}</span>{buttons}</p> }.into_any()
}

pub fn cell(class: &'static str, content: AnyView) -> AnyView {
    view! { <td class=class>{content}</td> }.into_any()
}

/// Each row is of [`cell`]s. A heading may explain itself after a colon.
pub fn table(name: &'static str, headings: &[&str], rows: Vec<Vec<AnyView>>) -> AnyView {
    let heading = |text: &&str| {
        let (title, help) = text
            .split_once(": ")
            .map_or((*text, None), |(title, help)| (title, Some(help.to_owned())));
        view! { <th aria-description=help>{title.to_owned()}</th> }
    };
    view! {
        <div class="listing" tabindex="0" role="group" aria-label=name>
            <table>
                <thead><tr>{headings.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(|cells| view! { <tr>{cells}</tr> }).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
