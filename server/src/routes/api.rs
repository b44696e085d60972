//! The routes under `/api`.

use super::Server;
use crate::{
    embedded::{EmbeddedRelease, RELEASES},
    failure::{Failure, Kind, Result},
    limits::IR_BYTES,
    releases,
};
use axum::{
    Json,
    body::Bytes,
    extract::{
        Path, State,
        rejection::{BytesRejection, PathRejection},
    },
    http::{Method, StatusCode},
};
use ptx_explorer_core::api::{ApiError, Health, LowerRequest, LowerResponse, Toolchain};
use std::sync::Arc;

type Shared = State<Arc<Server>>;
type Release = std::result::Result<Path<u32>, PathRejection>;

pub async fn health(State(server): Shared) -> Json<Health> {
    Json(Health {
        version: env!("CARGO_PKG_VERSION").into(),
        can_install: server.local && !server.offline,
        toolchains: RELEASES.iter().map(|release| server.installs.toolchain(release)).collect(),
    })
}

pub async fn lower(
    State(server): Shared,
    body: std::result::Result<Bytes, BytesRejection>,
) -> Result<Json<LowerResponse>> {
    let body = body.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => {
            Failure::new(Kind::TooLarge, format!("a request is at most {} MiB", IR_BYTES >> 20))
        }
        _ => Failure::new(Kind::Usage, rejection.body_text()),
    })?;
    let request: LowerRequest = serde_json::from_slice(&body).map_err(|error| {
        Failure::new(Kind::Usage, format!("the body is not a lowering request: {error}"))
    })?;
    let busy = |_| {
        Failure::new(
            Kind::Busy,
            "too many modules are waiting to be lowered; try again in a moment",
        )
    };
    let _admitted = server.admitted.try_acquire().map_err(busy)?;
    // The job keeps its place even if the client leaves, for LLVM goes on until it is done.
    let running = server.running.clone().acquire_owned().await.map_err(Failure::machine)?;
    let shared = server.clone();
    let job = tokio::task::spawn_blocking(move || {
        let _running = running;
        shared.lowerer.lower(&request)
    });
    job.await.map_err(Failure::machine)?.map(Json)
}

fn shipped(llvm: Release) -> Result<&'static EmbeddedRelease> {
    let Path(llvm) = llvm
        .map_err(|_| Failure::new(Kind::Usage, "a release is named by its number, such as 22"))?;
    releases::shipped(Some(llvm))
}

pub async fn toolchain(State(server): Shared, llvm: Release) -> Result<Json<Toolchain>> {
    Ok(Json(server.installs.toolchain(shipped(llvm)?)))
}

pub async fn install(State(server): Shared, llvm: Release) -> Result<Json<Toolchain>> {
    let release = shipped(llvm)?;
    if server.offline || !server.local {
        let why = if server.offline { "is offline" } else { "is shared" };
        let message = format!(
            "this server {why}; its operator can run `ptx-explorer toolchain install {}`",
            release.llvm
        );
        return Err(Failure::new(Kind::Forbidden, message));
    }
    server.installs.start(release.llvm);
    Ok(Json(server.installs.toolchain(release)))
}

pub async fn wrong_method(method: Method) -> (StatusCode, Json<ApiError>) {
    let failure = Failure::new(Kind::Usage, format!("this route does not take {method}"));
    (StatusCode::METHOD_NOT_ALLOWED, Json(failure.body()))
}
