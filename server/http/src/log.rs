//! One line of log for each request to the API. It never holds a body, a link or a token.

use super::work::CACHE_HEADER;
use axum::{extract::Request, middleware::Next, response::Response};
use ptx_explorer_jobs::failure::{Failure, Kind};
use std::time::Instant;
use tracing::{Instrument, field::Empty};

/// Logs a request that is dropped before its answer.
struct Unanswered(Option<tracing::Span>);

impl Drop for Unanswered {
    fn drop(&mut self) {
        if let Some(span) = &self.0 {
            span.in_scope(|| tracing::info!("abandoned"));
        }
    }
}

pub async fn request(request: Request, next: Next) -> Response {
    let (method, path, start) = (request.method().as_str(), request.uri().path(), Instant::now());
    let span = tracing::info_span!("request", method, path, client = Empty);
    let mut unanswered = Unanswered(Some(span.clone()));
    let response = next.run(request).instrument(span.clone()).await;
    unanswered.0 = None;

    let _entered = span.enter();
    let (status, ms) = (response.status().as_u16(), start.elapsed().as_micros() as f64 / 1000.0);
    let cache = response.headers().get(CACHE_HEADER).and_then(|cache| cache.to_str().ok());
    match response.extensions().get::<Failure>() {
        Some(Failure { kind: Kind::Machine | Kind::Full, message }) => {
            tracing::error!(status, ms, cause = message, "failed");
        }
        Some(failure) => tracing::info!(status, ms, code = failure.kind.to_string(), "refused"),
        None => tracing::info!(status, ms, cache, "answered"),
    }
    response
}
