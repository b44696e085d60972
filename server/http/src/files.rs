//! Sends the site's files.
//!
//! Each is at its own path, where a browser has to ask whether it has changed, and under a folder
//! that is named by the hash of them all, where it never changes. The index names the second.

use super::Server;
use crate::{
    refusal::Handled,
    site::{INDEX, NO_PAGE, Site, Source, deflate, inflate},
};
use axum::{
    body::Bytes,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use std::{collections::HashMap, sync::Arc};
use tokio::sync::OnceCell;

const BUILDS: &str = "build/";

pub struct Files {
    files: HashMap<String, (Source, OnceCell<Bytes>)>,
    hash: String,
}

/// `<meta name="files">` tells the page's scripts the same folder.
fn with_files_under(index: &str, folder: &str) -> String {
    index
        .replace(r#" href=""#, &format!(r#" href="{folder}"#))
        .replace(r#" src=""#, &format!(r#" src="{folder}"#))
        .replace(r#"name="files" content=""#, &format!(r#"name="files" content="{folder}"#))
}

fn lists(headers: &HeaderMap, name: header::HeaderName, wanted: &str) -> bool {
    let value = headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    value.split(',').any(|item| match item.trim().split_once(";q=") {
        Some((item, weight)) => item == wanted && weight.parse() != Ok(0.0),
        None => item.trim() == wanted,
    })
}

impl Files {
    pub fn new(mut site: Site) -> Result<Self> {
        let hash = site.hash()?;
        if let Some(index) = site.0.get_mut(INDEX) {
            let text = String::from_utf8_lossy(&inflate(&index.gzip()?)).into_owned();
            let text = with_files_under(&text, &format!("{BUILDS}{hash}/"));
            *index = Source::Ready(deflate(text.as_bytes())?);
        }
        let files = site.0.into_iter().map(|(path, source)| (path, (source, OnceCell::new())));
        Ok(Self { files: files.collect(), hash })
    }

    async fn gzip(&self, path: &str) -> Result<Option<&Bytes>> {
        let Some((source, file)) = self.files.get(path) else { return Ok(None) };
        let make = async || {
            let source = source.clone();
            tokio::task::spawn_blocking(move || source.gzip().map(Bytes::from_owner))
                .await
                .map_err(Failure::machine)?
        };
        file.get_or_try_init(make).await.map(Some)
    }
}

pub async fn file(
    State(server): State<Arc<Server>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Handled<Response> {
    let (files, path) = (&server.files, uri.path().trim_start_matches('/'));
    let (path, keep) = match path.strip_prefix(BUILDS).and_then(|rest| rest.split_once('/')) {
        Some((hash, path)) if hash == files.hash => (path, "public, max-age=31536000, immutable"),
        Some(_) => {
            let message = "the server has changed since this page was opened; load the page again";
            return Err(Failure::new(Kind::NotFound, message).into());
        }
        None => (if path.is_empty() { INDEX } else { path }, "no-cache"),
    };
    let gzip = files.gzip(path).await?.filter(|_| matches!(method, Method::GET | Method::HEAD));
    let missing = if path == INDEX && method == Method::GET {
        NO_PAGE
    } else {
        "there is no such file or route"
    };
    let gzip = gzip.ok_or_else(|| Failure::new(Kind::NotFound, missing))?.clone();
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let kind =
        if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
    let tag = format!("W/\"{}\"", files.hash);
    let common = [
        (header::CONTENT_TYPE, kind.as_str()),
        (header::ETAG, &tag),
        (header::CACHE_CONTROL, keep),
        (header::VARY, "accept-encoding"),
    ];
    Ok(if lists(&headers, header::IF_NONE_MATCH, &tag) {
        (StatusCode::NOT_MODIFIED, common).into_response()
    } else if lists(&headers, header::ACCEPT_ENCODING, "gzip") {
        (common, [(header::CONTENT_ENCODING, "gzip")], gzip).into_response()
    } else {
        let plain = tokio::task::spawn_blocking(move || inflate(&gzip));
        (common, plain.await.map_err(Failure::machine)?).into_response()
    })
}
