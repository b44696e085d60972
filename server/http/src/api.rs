//! The routes under `/api`.

use crate::{
    refusal::Handled,
    server::{Server, Shared},
    work::{Answer, Body, Diagnosed, Named},
};
use axum::{
    Json,
    extract::{Path, State, rejection::PathRejection},
    http::{Method, StatusCode},
};
use ptx_explorer_install::Tool;
use ptx_explorer_jobs::{
    failure::{Failure, Kind, Result},
    releases::{self, Entry},
};
use ptx_explorer_lowering::{
    BitcodeRequest, Disassembled, InspectRequest, Inspection, LibdeviceRequest, Linked,
    LowerRequest,
};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::{
    api::{ApiError, Compiler, Health, LowerResponse, Toolchain},
    compile::{CompileRequest, CompileResponse},
};
use ptx_explorer_source::Diagnostic;
use ptx_explorer_toolchain::confinement_gaps;

/// The part of a path that is in braces in its route.
pub type Parameter = std::result::Result<Path<String>, PathRejection>;

pub async fn health(State(server): Shared) -> Json<Health> {
    Json(Health {
        version: env!("CARGO_PKG_VERSION").into(),
        can_install: !server.access.shared && !server.offline,
        toolchains: releases::all()
            .iter()
            .map(|release| server.installs.toolchain(release))
            .collect(),
        compiler: Some(server.installs.compiler()),
        public_url: server.access.public_url.as_ref().map(ToString::to_string),
        confinement_gaps: confinement_gaps().into_iter().map(Into::into).collect(),
        jobs: server.queue.load(),
        gpu_runs: server.access.gpu_runs(),
        gpu_jobs: server.devices.loads(),
        cache_bytes: server.cache.bytes(),
    })
}

impl Diagnosed for LowerResponse {
    fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl Diagnosed for Inspection {
    fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl Diagnosed for Disassembled {
    fn diagnostics(&self) -> &[Diagnostic] {
        &[]
    }
}

impl Named for LowerRequest {
    const NAME: &str = "a lowering request";
}

pub async fn lower(
    State(server): Shared,
    body: Body<LowerRequest>,
) -> Handled<Answer<LowerResponse>> {
    server.answer(body, |server, request| server.lowerer.lower(request)).await
}

impl Named for LibdeviceRequest {
    const NAME: &str = "a request to link libdevice";
}

impl Diagnosed for Linked {
    fn diagnostics(&self) -> &[Diagnostic] {
        &[]
    }
}

pub async fn libdevice(
    State(server): Shared,
    body: Body<LibdeviceRequest>,
) -> Handled<Answer<Linked>> {
    server.answer(body, |server, request| server.lowerer.link_libdevice(request)).await
}

impl Named for CompileRequest {
    const NAME: &str = "a request to compile CUDA C++";
}

impl Diagnosed for CompileResponse {
    fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

pub async fn compile(
    State(server): Shared,
    body: Body<CompileRequest>,
) -> Handled<Answer<CompileResponse>> {
    server.answer(body, |server, request| server.compiler.answer(request)).await
}

impl Named for InspectRequest {
    const NAME: &str = "a request to inspect a module";
}

pub async fn inspect(
    State(server): Shared,
    body: Body<InspectRequest>,
) -> Handled<Answer<Inspection>> {
    server.answer(body, |server, request| server.lowerer.inspect(request)).await
}

/// A type of its own, for the cache goes by a request's name.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(transparent)]
pub struct LitRequest(LowerRequest);

impl Named for LitRequest {
    const NAME: &str = "a request for a lit test";
}

pub async fn lit(State(server): Shared, body: Body<LitRequest>) -> Handled<Answer<LowerResponse>> {
    server.answer(body, |server, request| server.lowerer.lit(&request.0)).await
}

impl Named for BitcodeRequest {
    const NAME: &str = "bitcode in hexadecimal";
}

pub async fn disassemble(
    State(server): Shared,
    body: Body<BitcodeRequest>,
) -> Handled<Answer<Disassembled>> {
    let job = |server: &Server, request: &BitcodeRequest| {
        Ok(Disassembled { ir: server.lowerer.disassemble(request.llvm, request.bitcode.clone())? })
    };
    server.answer(body, job).await
}

fn named_release(llvm: Parameter) -> Result<&'static Entry> {
    let llvm = llvm.map(|Path(llvm)| llvm).unwrap_or_default().parse::<ReleaseId>();
    releases::entry(Some(llvm.map_err(Failure::usage)?))
}

pub async fn toolchain(State(server): Shared, llvm: Parameter) -> Handled<Json<Toolchain>> {
    Ok(Json(server.installs.toolchain(named_release(llvm)?)))
}

pub async fn install(State(server): Shared, llvm: Parameter) -> Handled<Json<Toolchain>> {
    let release = named_release(llvm)?;
    let own = || Failure::usage("only a shipped release can be installed");
    let llvm = release.id.shipped().ok_or_else(own)?;
    start_install(&server, Tool::Llvm(llvm))?;
    Ok(Json(server.installs.toolchain(release)))
}

pub async fn compiler(State(server): Shared) -> Json<Compiler> {
    Json(server.installs.compiler())
}

pub async fn install_compiler(State(server): Shared) -> Handled<Json<Compiler>> {
    start_install(&server, Tool::Cuda)?;
    Ok(Json(server.installs.compiler()))
}

fn start_install(server: &Server, tool: Tool) -> Result<()> {
    if server.offline || server.access.shared {
        let why = if server.offline { "is offline" } else { "is shared" };
        let message = format!(
            "this server {why}; its operator can run `ptx-explorer toolchain install {tool}`"
        );
        return Err(Failure::new(Kind::Forbidden, message));
    }
    server.installs.start(tool);
    Ok(())
}

pub async fn wrong_method(method: Method) -> (StatusCode, Json<ApiError>) {
    let failure = Failure::usage(format!("this route does not take {method}"));
    (StatusCode::METHOD_NOT_ALLOWED, Json(failure.body()))
}
