//! Every route, and what stands before and after them all.

use crate::{
    api, gpu,
    limits::IR_BYTES,
    links, listen, log,
    openapi::Api,
    refusal::Handled,
    server::{Server, Shared},
};
use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Request, State},
    http::{HeaderMap, HeaderValue, Method, Uri, header},
    middleware::{self, Next},
    response::Response,
    routing::get,
};
use std::{sync::Arc, time::Duration};
use tokio::net::TcpListener;
use tower_http::cors::{AllowOrigin, CorsLayer};

/// Scripts, styles, data and workers come from this server alone, and none is inline.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                      img-src 'self' data:; connect-src 'self'; worker-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn api() -> Api {
    Api::new()
        .add("GET /api/health", api::health, "What this server can do, and how busy it is")
        .add("POST /api/lower", api::lower, "Lower a module with the real LLVM, or retarget PTX")
        .add(
            "POST /api/inspect",
            api::inspect,
            "Optimised IR, PTX and SASS, with their lines linked",
        )
        .add("POST /api/lit", api::lit, "A module and its PTX as a lit test, in place of the PTX")
        .add("POST /api/disassemble", api::disassemble, "Bitcode as text")
        .add("POST /api/libdevice", api::libdevice, "A module with what it calls of libdevice")
        .add("GET /api/toolchains/{llvm}", api::toolchain, "Whether a release is installed")
        .add("POST /api/toolchains/{llvm}", api::install, "Start to install it; not when shared")
        .add("POST /api/compile", api::compile, "Compile CUDA C++ to PTX, with line information")
        .add("GET /api/compiler", api::compiler, "Whether the compiler of CUDA C++ is installed")
        .add("POST /api/compiler", api::install_compiler, "Start to install it; not when shared")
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

/// Stands before every route of the API.
async fn guard(State(server): Shared, request: Request, next: Next) -> Handled<Response> {
    let access = &server.access;
    access.check(request.headers())?;
    let client = access.client(&request);
    tracing::Span::current().record("client", tracing::field::display(client));
    if request.method() == Method::POST {
        server.rates.check(client)?;
    }
    Ok(next.run(request).await)
}

async fn file(
    State(server): Shared,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Handled<Response> {
    Ok(server.files.respond(&method, uri.path(), &headers).await?)
}

fn router(server: Arc<Server>) -> Router {
    let origins = server.access.origins.iter().filter_map(|origin| origin.parse().ok());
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
        .layer(middleware::from_fn_with_state(server.clone(), guard))
        .layer(other_origins)
        .layer(middleware::from_fn(log::request))
        .fallback(file)
        .layer(middleware::map_response(secure))
        .layer(DefaultBodyLimit::max(IR_BYTES))
        .with_state(server)
}

/// Until `stop` is ready. Workers end when the last job lets go of the server.
pub async fn serve(server: Server, listener: TcpListener, stop: impl Future<Output = ()>) {
    let server = Arc::new(server);
    let stop = async {
        stop.await;
        tracing::info!("stopping");
        server.queue.close();
        server.devices.close();
    };
    listen::listen(listener, router(server.clone()), stop).await;
}
