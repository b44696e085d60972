//! What all requests share.

use crate::{
    access::{Access, Rates},
    devices::Devices,
    files::Files,
    limits::{CLOCK_TIME_FACTOR, HELD_BODY_BYTES, LEAST_CONCURRENT_JOBS, QUICK_TIME, WAITING_TIME},
    short_links::Links,
    site::Site,
};
use axum::extract::State;
use ptx_explorer_install::Store;
use ptx_explorer_jobs::{
    Cache, Installs, Lowerer, Queue, Shape, compile::CudaCompiler, failure::Result,
};
use std::{sync::Arc, time::Duration};
use tokio::sync::Semaphore;

/// What the operator chose.
pub struct Settings {
    pub access: Access,
    /// Of the processor, for LLVM and for the compiler.
    pub job_time: Duration,
    pub waiting_jobs: usize,
    pub kernel_time: Duration,
}

pub type Shared = State<Arc<Server>>;

pub struct Server {
    pub(crate) access: Access,
    pub(crate) rates: Rates,
    /// Bytes of requests that may still be taken in.
    pub(crate) bodies: Arc<Semaphore>,
    pub(crate) queue: Queue,
    pub(crate) cache: Cache,
    pub(crate) files: Files,
    pub(crate) lowerer: Lowerer,
    pub(crate) compiler: CudaCompiler,
    pub(crate) installs: Installs,
    pub(crate) links: Links,
    pub(crate) devices: Devices,
    pub(crate) offline: bool,
}

impl Server {
    pub fn new(site: Site, store: Store, links: Links, settings: Settings) -> Result<Self> {
        let Settings { access, job_time, waiting_jobs, kernel_time } = settings;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let places = cores.max(LEAST_CONCURRENT_JOBS);
        Ok(Self {
            rates: Rates::new(access.rate),
            access,
            bodies: Arc::new(Semaphore::new(HELD_BODY_BYTES)),
            queue: Queue::new(Shape {
                places,
                length: waiting_jobs,
                longest_wait: WAITING_TIME,
                longest_run: job_time * CLOCK_TIME_FACTOR,
                slow: Some((QUICK_TIME, places / 2)),
            }),
            cache: Cache::new(&store),
            files: Files::new(site)?,
            offline: store.is_offline(),
            lowerer: Lowerer::new(store.clone(), job_time),
            compiler: CudaCompiler::new(store.clone(), job_time),
            installs: Installs::new(store),
            links,
            devices: Devices::new(kernel_time),
        })
    }
}
