//! The Server dialog of a static site: which server lowers for it, and runs its kernels.

use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_kit::{
    state::{Page, settings::Setting},
    views,
    widgets::{group, live, paragraph, region, setting_form},
};
use ptx_explorer_present::server::Obstacle;

fn status(page: Page) -> AnyView {
    let health = page.server.health.get();
    let Some(server) = Setting::Server.get() else {
        return paragraph("callout", "No server is set.");
    };
    let cause = match health {
        None => return paragraph("callout", &format!("Asking {server}…")),
        Some(Ok(health)) => {
            return paragraph(
                "callout good",
                &format!("Connected to PTX Explorer {} at {server}", health.version),
            );
        }
        Some(Err(Obstacle::Refused(refusal))) => refusal.message,
        Some(Err(Obstacle::Status(status))) => {
            format!("something on the way to it gave status {status}")
        }
        Some(Err(Obstacle::FileHost)) => "what is there is not PTX Explorer's server".into(),
        // A browser does not tell a page whether it was refused or not heard.
        Some(Err(Obstacle::Silence)) => {
            "it is not running, or it was started without this `--allow-origin`".into()
        }
    };
    paragraph("callout bad", &format!("No answer from {server}: {cause}."))
}

pub fn connect(page: Page) -> AnyView {
    if page.server.health.read_untracked().as_ref().is_some_and(Result::is_err)
        && Setting::Server.get().is_some()
    {
        spawn_local(page.server.reconnect());
    }
    let changed = move || {
        Setting::Token.set(None);
        spawn_local(page.server.reconnect());
    };
    let how = "This site answers from its data alone. For real lowering, GPU runs and short links, start a server that allows it:";
    let command =
        format!("ptx-explorer serve --allow-origin {}", location().origin().unwrap_or_default());
    views![
        group("bar", views![view! { <h2>"Your own server"</h2> }]),
        paragraph("remarks", how),
        view! { <code>{command}</code> },
        setting_form(
            Setting::Server,
            "Address of the server",
            "http://127.0.0.1:7890/",
            Box::new(changed)
        ),
        region("connection", views![live(move || status(page))]),
    ]
    .into_any()
}
