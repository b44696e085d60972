//! The HTTP routes.

mod api;
mod files;
mod guard;

use crate::{
    failure::{Failure, Kind},
    jobs::{Installs, Lowerer},
    limits::{ADMITTED_JOBS, IR_BYTES, LEAST_CONCURRENT_JOBS, REQUEST_TIME},
    site::Site,
};
use axum::{
    Json, Router,
    extract::DefaultBodyLimit,
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use ptx_explorer_install::Store;
use std::sync::Arc;
use tokio::sync::Semaphore;

struct Server {
    files: files::Files,
    lowerer: Lowerer,
    installs: Installs,
    /// Whether it listens on a loopback address, where whoever reaches it is its operator.
    local: bool,
    offline: bool,
    admitted: Semaphore,
    running: Arc<Semaphore>,
}

pub fn router(site: Site, store: Store, local: bool) -> Router {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let server = Arc::new(Server {
        files: files::Files::new(site),
        offline: store.is_offline(),
        lowerer: Lowerer::new(store.clone(), REQUEST_TIME),
        installs: Installs::new(store),
        local,
        admitted: Semaphore::new(ADMITTED_JOBS),
        running: Arc::new(Semaphore::new(cores.max(LEAST_CONCURRENT_JOBS))),
    });
    Router::new()
        .route("/api/health", get(api::health))
        .route("/api/lower", post(api::lower))
        .route("/api/toolchains/{llvm}", get(api::toolchain).post(api::install))
        .route_layer(middleware::from_fn_with_state(server.clone(), guard::same_origin))
        .method_not_allowed_fallback(api::wrong_method)
        .fallback(files::file)
        .layer(DefaultBodyLimit::max(IR_BYTES))
        .with_state(server)
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self.kind {
            Kind::Input | Kind::Usage => StatusCode::BAD_REQUEST,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::Forbidden => StatusCode::FORBIDDEN,
            Kind::NotFound => StatusCode::NOT_FOUND,
            Kind::NotInstalled => StatusCode::CONFLICT,
            Kind::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Kind::Machine => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let retry = (self.kind == Kind::Busy).then_some([(header::RETRY_AFTER, "1")]);
        (status, retry, Json(self.body())).into_response()
    }
}
