//! Sends the site's files.
//!
//! Each is at its own path, where a browser has to ask whether it has changed, and under a folder
//! that is named by the hash of them all, where it never changes. The index names the second.

use crate::site::{INDEX, NO_PAGE, Site, Source, deflate, inflate};
use axum::{
    body::Bytes,
    http::{HeaderMap, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use std::collections::HashMap;
use tokio::sync::OnceCell;

const BUILDS: &str = "build/";
const OTHER_BUILD: &str = "the server has changed since this page was opened; load the page again";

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

fn content_type(path: &str) -> String {
    let mime = mime_guess::from_path(path).first_or_octet_stream();
    if mime.type_() == "text" { format!("{mime}; charset=utf-8") } else { mime.to_string() }
}

fn header_lists(headers: &HeaderMap, name: header::HeaderName, wanted: &str) -> bool {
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

    pub async fn respond(
        &self,
        method: &Method,
        path: &str,
        headers: &HeaderMap,
    ) -> Result<Response> {
        let not_found = |message| Failure::new(Kind::NotFound, message);
        let path = path.trim_start_matches('/');
        let (path, caching) = match path.strip_prefix(BUILDS).and_then(|rest| rest.split_once('/'))
        {
            Some((hash, path)) if hash == self.hash => {
                (path, "public, max-age=31536000, immutable")
            }
            Some(_) => return Err(not_found(OTHER_BUILD)),
            None => (if path.is_empty() { INDEX } else { path }, "no-cache"),
        };
        let gzip = match self.gzip(path).await? {
            Some(gzip) if matches!(*method, Method::GET | Method::HEAD) => gzip.clone(),
            _ if path == INDEX && method == Method::GET => return Err(not_found(NO_PAGE)),
            _ => return Err(not_found("there is no such file or route")),
        };
        let (content_type, tag) = (content_type(path), format!("W/\"{}\"", self.hash));
        let common = [
            (header::CONTENT_TYPE, content_type.as_str()),
            (header::ETAG, &tag),
            (header::CACHE_CONTROL, caching),
            (header::VARY, "accept-encoding"),
        ];
        Ok(if header_lists(headers, header::IF_NONE_MATCH, &tag) {
            (StatusCode::NOT_MODIFIED, common).into_response()
        } else if header_lists(headers, header::ACCEPT_ENCODING, "gzip") {
            (common, [(header::CONTENT_ENCODING, "gzip")], gzip).into_response()
        } else {
            let plain = tokio::task::spawn_blocking(move || inflate(&gzip));
            (common, plain.await.map_err(Failure::machine)?).into_response()
        })
    }
}
