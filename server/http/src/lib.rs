//! The HTTP routes, the page's files and the database of short links.

mod access;
mod api;
mod files;
mod gpu;
mod links;
mod listen;
mod log;
mod refusal;
pub mod short_links;
pub mod site;
mod table;
mod work;

pub use access::Access;

use crate::{short_links::Links, site::Site};
use axum::{
    Json, Router,
    extract::DefaultBodyLimit,
    http::{HeaderValue, Method, header},
    middleware,
    response::Response,
    routing::get,
};
use ptx_explorer_install::Store;
use ptx_explorer_jobs::{
    Cache, Installs, Lowerer, Queue, Shape,
    failure::Result,
    limits::{
        CLOCK_TIME_FACTOR, HELD_BODY_BYTES, IR_BYTES, LEAST_CONCURRENT_JOBS, QUICK_TIME,
        WAITING_TIME,
    },
};
use std::{sync::Arc, time::Duration};
use table::Table;
use tokio::{net::TcpListener, sync::Semaphore};
use tower_http::cors::{AllowOrigin, CorsLayer};

/// Scripts, styles, data and workers come from this server alone, and none is inline.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                      img-src 'self' data:; connect-src 'self'; worker-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What the operator chose.
pub struct Settings {
    pub access: Access,
    /// Of the processor, for LLVM.
    pub job_time: Duration,
    pub waiting_jobs: usize,
    pub kernel_time: Duration,
}

pub struct Server {
    access: Access,
    rates: access::Rates,
    /// Bytes of requests that may still be taken in.
    bodies: Arc<Semaphore>,
    queue: Queue,
    cache: Cache,
    files: files::Files,
    lowerer: Lowerer,
    installs: Installs,
    links: Links,
    gpus: gpu::Devices,
    offline: bool,
}

fn api() -> Table {
    Table::new()
        .add("GET /api/health", api::health, "What this server can do, and how busy it is")
        .add("POST /api/lower", api::lower, "Lower a module with the real LLVM")
        .add(
            "POST /api/inspect",
            api::inspect,
            "Optimised IR, PTX and SASS, with their lines linked",
        )
        .add("POST /api/lit", api::lit, "A module and its PTX as a lit test, in place of the PTX")
        .add("POST /api/disassemble", api::disassemble, "Bitcode as text")
        .add("GET /api/toolchains/{llvm}", api::toolchain, "Whether a release is installed")
        .add("POST /api/toolchains/{llvm}", api::install, "Start to install it; not when shared")
        .add("GET /api/gpu", gpu::describe, "The driver and the devices, or why there are none")
        .add("POST /api/gpu/run", gpu::run, "Lower a kernel and run it on a GPU")
        .add("POST /api/links", links::shorten, "Keep a link under a short name")
        .add("GET /api/links/{id}", links::find, "The link that has this short name")
}

async fn secure(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

impl Server {
    pub fn new(site: Site, store: Store, links: Links, settings: Settings) -> Result<Self> {
        let Settings { access, job_time, waiting_jobs, kernel_time } = settings;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let places = cores.max(LEAST_CONCURRENT_JOBS);
        Ok(Self {
            rates: access::Rates::new(access.rate),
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
            files: files::Files::new(site)?,
            offline: store.is_offline(),
            lowerer: Lowerer::new(store.clone(), job_time),
            installs: Installs::new(store),
            links,
            gpus: gpu::Devices::new(kernel_time),
        })
    }

    fn router(self: Arc<Self>) -> Router {
        let origins = self.access.origins.iter().filter_map(|origin| origin.parse().ok());
        let other_origins = CorsLayer::new()
            .allow_origin(AllowOrigin::list(origins))
            .allow_methods([Method::GET, Method::POST])
            .allow_headers([header::CONTENT_TYPE, header::AUTHORIZATION])
            .expose_headers([header::RETRY_AFTER])
            .allow_private_network(true)
            .max_age(Duration::from_secs(600));
        let (routes, description) = api().finish();
        routes
            .route("/api/openapi.json", get(Json(description)))
            .route("/s/{id}", get(links::open))
            .method_not_allowed_fallback(api::wrong_method)
            .layer(middleware::from_fn_with_state(self.clone(), access::guard))
            .layer(other_origins)
            .layer(middleware::from_fn(log::request))
            .fallback(files::file)
            .layer(middleware::map_response(secure))
            .layer(DefaultBodyLimit::max(IR_BYTES))
            .with_state(self)
    }

    /// Until `stop` is ready. Workers end when the last job lets go of the server.
    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let server = Arc::new(self);
        let stop = async {
            stop.await;
            tracing::info!("stopping");
            server.queue.close();
            server.gpus.close();
        };
        listen::listen(listener, server.clone().router(), stop).await;
    }
}
