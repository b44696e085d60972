//! The machine's GPUs, and the kernels that wait for each.

use crate::limits::{GPU_WAITING_JOBS, GPU_WAITING_TIME};
use ptx_explorer_jobs::{Queue, Shape, failure::Result, gpu};
use ptx_explorer_protocol::{api::Load, gpu::Gpus};
use ptx_explorer_toolchain::limits::GRACE;
use std::time::Duration;
use tokio::sync::OnceCell;

/// The driver is not asked before a client does, and is asked again for as long as it fails.
pub struct Devices {
    found: OnceCell<(Gpus, Vec<Queue>)>,
    pub kernel_time: Duration,
}

impl Devices {
    pub fn new(kernel_time: Duration) -> Self {
        Self { found: OnceCell::new(), kernel_time }
    }

    fn queues(&self) -> &[Queue] {
        self.found.get().map_or(&[], |(_, queues)| queues)
    }

    pub fn loads(&self) -> Vec<Load> {
        self.queues().iter().map(Queue::load).collect()
    }

    pub fn close(&self) {
        self.queues().iter().for_each(Queue::close);
    }

    /// The GPUs, with a queue for each. To ask the driver is one of `jobs`.
    pub async fn find(&self, jobs: &Queue) -> Result<&(Gpus, Vec<Queue>)> {
        let shape = Shape {
            places: 1,
            length: GPU_WAITING_JOBS,
            longest_wait: GPU_WAITING_TIME,
            longest_run: (GRACE + self.kernel_time) * 2,
            slow: None,
        };
        let find = async || {
            let gpus = jobs.run(gpu::describe).await?;
            let queues = gpus.devices.iter().map(|_| Queue::new(shape)).collect();
            Ok((gpus, queues))
        };
        self.found.get_or_try_init(find).await
    }
}
