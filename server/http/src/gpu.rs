//! The routes that use a GPU.

use super::{
    Server,
    api::Shared,
    work::{Body, Named},
};
use crate::refusal::{Handled, Refusal};
use axum::{
    Json,
    extract::{FromRequestParts, State},
    http::request::Parts,
};
use ptx_explorer_jobs::{
    Queue, Shape,
    failure::Result,
    gpu::{self, Guard, Preparation},
    limits::{GPU_WAITING_JOBS, GPU_WAITING_TIME, GUARD_MEMORY_BYTES, GUARD_STEPS},
};
use ptx_explorer_protocol::gpu::{GpuRequest, GpuResult, Gpus};
use ptx_explorer_sim::Options;
use ptx_explorer_toolchain::limits::GRACE;
use std::{sync::Arc, time::Duration};
use tokio::sync::OnceCell;

/// The driver is not asked before a client does, and is asked again for as long as it fails.
pub struct Devices {
    found: OnceCell<(Gpus, Vec<Queue>)>,
    kernel_time: Duration,
}

/// Comes before the body, so that none is read from a client who may not run kernels.
pub struct Permitted;

impl super::table::Described for Permitted {}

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

impl Devices {
    pub fn new(kernel_time: Duration) -> Self {
        Self { found: OnceCell::new(), kernel_time }
    }

    fn queues(&self) -> &[Queue] {
        self.found.get().map_or(&[], |(_, queues)| queues)
    }

    pub fn loads(&self) -> Vec<ptx_explorer_protocol::api::Load> {
        self.queues().iter().map(Queue::load).collect()
    }

    pub fn close(&self) {
        self.queues().iter().for_each(Queue::close);
    }
}

async fn found(server: &Server) -> Result<&(Gpus, Vec<Queue>)> {
    let shape = Shape {
        places: 1,
        length: GPU_WAITING_JOBS,
        longest_wait: GPU_WAITING_TIME,
        longest_run: (GRACE + server.gpus.kernel_time) * 2,
        slow: None,
    };
    let find = async || {
        let gpus = server.queue.run(gpu::describe).await?;
        let queues = gpus.devices.iter().map(|_| Queue::new(shape)).collect();
        Ok((gpus, queues))
    };
    server.gpus.found.get_or_try_init(find).await
}

pub async fn describe(State(server): Shared, _: Permitted) -> Handled<Json<Gpus>> {
    Ok(Json(found(&server).await?.0.clone()))
}

/// Never from the cache: to run a kernel again is what one asks for.
pub async fn run(
    State(server): Shared,
    _: Permitted,
    body: Body<GpuRequest>,
) -> Handled<Json<GpuResult>> {
    let ((gpus, queues), kernel_time) = (found(&server).await?, server.gpus.kernel_time);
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
