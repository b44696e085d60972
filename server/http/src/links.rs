//! Short links: keeping one, finding one, and the page that a chat tool or a browser gets for one.

use crate::{
    api::Parameter,
    refusal::{Handled, Refusal},
    server::{Server, Shared},
    work::{Body, Named},
};
use axum::{
    Json,
    extract::State,
    response::{Html, IntoResponse, Response},
};
use html_escape::encode_double_quoted_attribute as escaped;
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_protocol::{
    api::{ShortLink, ShortenRequest},
    link::Link,
};
use std::sync::Arc;

impl Named for ShortenRequest {
    const NAME: &str = "a link to shorten";
}

impl Server {
    fn short_link(&self, id: String, fragment: String) -> ShortLink {
        let base = self.access.public_url.as_ref().filter(|_| self.access.shared);
        ShortLink {
            url: base.map(|base| format!("{base}s/{id}")),
            title: Link::parse(&fragment).0.title(),
            id,
            link: fragment,
        }
    }
}

/// The database blocks, and has no need of the jobs' queue.
async fn blocking(work: impl FnOnce() -> Result<ShortLink> + Send + 'static) -> Result<ShortLink> {
    tokio::task::spawn_blocking(work).await.map_err(Failure::machine)?
}

pub async fn shorten(
    State(server): Shared,
    body: Body<ShortenRequest>,
) -> Handled<Json<ShortLink>> {
    let shorten = move || {
        // All of it, so that its memory is counted until this ends.
        let body = body;
        let fragment = crate::short_links::fragment(&body.request.link)?;
        Ok(server.short_link(server.links.keep(&fragment)?, fragment))
    };
    Ok(Json(blocking(shorten).await?))
}

async fn found(server: Arc<Server>, id: Parameter) -> Result<ShortLink> {
    let id = id.map(|id| id.0).unwrap_or_default();
    let unknown = "this server has no such short link; it may be cut off, or from another server";
    blocking(move || match server.links.find(&id)? {
        Some(fragment) => Ok(server.short_link(id, fragment)),
        None => Err(Failure::new(Kind::NotFound, unknown)),
    })
    .await
}

pub async fn find(State(server): Shared, id: Parameter) -> Handled<Json<ShortLink>> {
    Ok(Json(found(server, id).await?))
}

/// Not a redirection, which a chat tool would follow to a page with no title of its own.
pub async fn open(State(server): Shared, id: Parameter) -> Response {
    let page = |title: &str, head: &str, body: &str| {
        Html(format!(
            include_str!("short-link.html"),
            title = escaped(title),
            head = head,
            body = body
        ))
    };
    match found(server, id).await {
        Ok(ShortLink { title, link, .. }) => {
            let address = escaped(&link);
            let head = format!(r#"<meta http-equiv="refresh" content="0; url=../{address}" />"#);
            let body = format!(r#"<a href="../{address}">{}</a>"#, escaped(&title));
            page(&title, &head, &body).into_response()
        }
        Err(failure) => {
            let body = format!(
                r#"Sorry: {}. <a href="../">Open PTX Explorer</a>"#,
                escaped(&failure.message)
            );
            let status = Refusal(failure.clone()).into_response().status();
            (status, axum::Extension(failure), page("No such link", "", &body)).into_response()
        }
    }
}
