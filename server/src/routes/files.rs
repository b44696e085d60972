//! Sends the site's files.

use super::Server;
use crate::{
    embedded::inflate,
    failure::{Failure, Kind, Result},
    site::{INDEX, NO_PAGE, Site},
};
use axum::{
    body::Bytes,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use std::{
    borrow::Cow,
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; \
                      object-src 'none'; base-uri 'none'; frame-ancestors 'none'";

struct File {
    gzip: Bytes,
    tag: String,
}

pub struct Files(HashMap<String, File>);

impl Files {
    pub fn new(site: Site) -> Self {
        let file = |gzip: Cow<'static, [u8]>| {
            let mut hasher = DefaultHasher::new();
            gzip.hash(&mut hasher);
            File { gzip: Bytes::from_owner(gzip), tag: format!("W/\"{:x}\"", hasher.finish()) }
        };
        Self(site.0.into_iter().map(|(path, gzip)| (path, file(gzip))).collect())
    }
}

pub async fn file(
    State(server): State<Arc<Server>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response> {
    let path =
        Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or(INDEX);
    let file = server.files.0.get(path).filter(|_| matches!(method, Method::GET | Method::HEAD));
    let missing = if path == INDEX && method == Method::GET {
        NO_PAGE
    } else {
        "there is no such file or route"
    };
    let file = file.ok_or_else(|| Failure::new(Kind::NotFound, missing))?;
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let kind =
        if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
    let common = [
        (header::CONTENT_TYPE, kind.as_str()),
        (header::ETAG, &file.tag),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let lists = |name, wanted: &str| {
        let value = headers.get(name).and_then(|value| value.to_str().ok());
        value.is_some_and(|value| value.split(',').any(|item| item.trim() == wanted))
    };
    Ok(if lists(header::IF_NONE_MATCH, &file.tag) {
        (StatusCode::NOT_MODIFIED, common).into_response()
    } else if lists(header::ACCEPT_ENCODING, "gzip") {
        (common, [(header::CONTENT_ENCODING, "gzip")], file.gzip.clone()).into_response()
    } else {
        (common, inflate(&file.gzip)).into_response()
    })
}
