//! Keeps other web sites from using the API through their visitors' browsers.

use super::Server;
use crate::failure::{Failure, Kind, Result};
use axum::{
    extract::{Request, State},
    http::{header, uri::Authority},
    middleware::Next,
    response::Response,
};
use std::{net::IpAddr, sync::Arc};

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        name == "localhost"
            || name.ends_with(".localhost")
            || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    })
}

pub async fn same_origin(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let [host, origin] = [header::HOST, header::ORIGIN].map(|name| {
        request
            .headers()
            .get(name)
            .map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
    });
    // A site can point a name of its own at 127.0.0.1, and is then its own origin.
    if server.local && host.as_deref().is_some_and(|host| !is_loopback(host)) {
        return Err(Failure::new(
            Kind::Forbidden,
            "this server answers only to localhost; start it with --host to share it",
        ));
    }
    if origin
        .is_some_and(|origin| origin.split_once("://").map(|(_, from)| from) != host.as_deref())
    {
        return Err(Failure::new(Kind::Forbidden, "this server answers only to its own page"));
    }
    Ok(next.run(request).await)
}
