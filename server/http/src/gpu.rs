//! The routes that use a GPU.

use crate::{
    limits::{GUARD_MEMORY_BYTES, GUARD_STEPS},
    refusal::{Handled, Refusal},
    server::{Server, Shared},
    work::{Body, Named},
};
use axum::{
    Json,
    extract::{FromRequestParts, State},
    http::request::Parts,
};
use ptx_explorer_jobs::gpu::{self, Guard, Preparation};
use ptx_explorer_protocol::gpu::{GpuRequest, GpuResult, Gpus};
use ptx_explorer_sim::Options;
use std::sync::Arc;

/// Comes before the body, so that none is read from a client who may not run kernels.
pub struct Permitted;

impl crate::openapi::Described for Permitted {}

impl FromRequestParts<Arc<Server>> for Permitted {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Handled<Self> {
        server.access.may_run_kernels(&parts.headers)?;
        Ok(Self)
    }
}

impl Named for GpuRequest {
    const NAME: &str = "a request to run a kernel";
}

pub async fn describe(State(server): Shared, _: Permitted) -> Handled<Json<Gpus>> {
    Ok(Json(server.devices.find(&server.queue).await?.0.clone()))
}

/// Never from the cache: to run a kernel again is what one asks for.
pub async fn run(
    State(server): Shared,
    _: Permitted,
    body: Body<GpuRequest>,
) -> Handled<Json<GpuResult>> {
    let (gpus, queues) = server.devices.find(&server.queue).await?;
    let kernel_time = server.devices.kernel_time;
    let (gpus, shared) = (gpus.clone(), server.clone());
    let limits = Options { seed: 0, max_steps: GUARD_STEPS, max_memory: GUARD_MEMORY_BYTES };
    let prepare = move || {
        Ok((gpu::prepare(&gpus, &shared.lowerer, &body.request, Guard::Refuse, limits)?, body))
    };
    let (preparation, _body) = server.queue.run(prepare).await?;
    Ok(Json(match preparation {
        Preparation::Refused(result) => result.into(),
        Preparation::Ready(prepared) => {
            let queue = &queues[prepared.device()];
            queue.run(move || prepared.launch(&mut gpu::process()?, kernel_time)).await?
        }
    }))
}
