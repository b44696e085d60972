//! The server behind the page, if there is one: real lowering, and installing an LLVM for it.

use crate::dom;
use gloo::net::http::Request;
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::api::{
    ApiError, ErrorCode, Health, LowerResponse, Toolchain, ToolchainState,
};
use serde::de::DeserializeOwned;
use std::time::Duration;

const POLL_INTERVAL: Duration = Duration::from_millis(300);
/// `app/views/src/settings.ts` writes these three.
const PUBLIC_URL_KEY: &str = "ptx-explorer-public-url-1";
const SERVER_KEY: &str = "ptx-explorer-server-1";
const TOKEN_KEY: &str = "ptx-explorer-gpu-token-1";

#[derive(Clone, PartialEq)]
pub enum Outcome {
    Waiting,
    NoServer,
    NotInstalled,
    /// The server did not take the request: it is busy, or over a limit.
    Declined(String),
    Answered(LowerResponse),
}

#[derive(Clone, Copy)]
pub struct Server {
    /// `None` until it is known whether there is a server, then `Some(None)` if there is none.
    health: RwSignal<Option<Option<Health>>>,
    /// The last request, and what has become of it.
    attempt: RwSignal<Option<(LowerRequest, Outcome)>>,
    /// The answer that Explore shows now, for Share.
    pub shown: StoredValue<Option<LowerResponse>>,
}

enum Failure {
    /// Nothing answered, or something that is not our server, such as a static host.
    NoServer,
    Refused(ApiError),
}

/// What the routes' paths go after. Only a static site can be pointed at another server.
pub fn address() -> String {
    let chosen = || dom::storage().filter(|_| dom::is_static())?.get_item(SERVER_KEY).ok()?;
    chosen().unwrap_or_default()
}

/// A `GET`, or with a body a `POST`.
pub async fn exchange(path: &str, body: Option<String>) -> Option<(bool, String)> {
    let url = address() + path;
    let mut request = if body.is_some() { Request::post(&url) } else { Request::get(&url) };
    let token = || window().session_storage().ok()??.get_item(TOKEN_KEY).ok()?;
    if let Some(token) = token().filter(|_| path.starts_with("api/gpu")) {
        request = request.header("Authorization", &format!("Bearer {token}"));
    }
    let request = match body {
        Some(body) => request.header("Content-Type", "application/json").body(body),
        None => request.build(),
    };
    let response = request.ok()?.send().await.ok()?;
    Some((response.ok(), response.text().await.ok()?))
}

async fn call<T: DeserializeOwned>(path: &str, body: Option<String>) -> Result<T, Failure> {
    match exchange(path, body).await {
        Some((true, text)) => serde_json::from_str(&text).map_err(|_| Failure::NoServer),
        Some((false, text)) => {
            Err(serde_json::from_str(&text).map_or(Failure::NoServer, Failure::Refused))
        }
        None => Err(Failure::NoServer),
    }
}

impl Server {
    pub fn new() -> Self {
        Self {
            health: RwSignal::new(None),
            attempt: RwSignal::new(None),
            shown: StoredValue::default(),
        }
    }

    pub fn check(self) {
        spawn_local(self.refresh());
    }

    async fn refresh(self) {
        self.health.set(Some(call("api/health", None).await.ok()));
    }

    /// Where colleagues reach the page: as the user says, or the server, or else as this browser does.
    pub fn public_url(self) -> String {
        let chosen = || dom::storage()?.get_item(PUBLIC_URL_KEY).ok()?;
        let told = || self.health.read_untracked().as_ref()?.as_ref()?.public_url.clone();
        let own = || location().origin().ok().zip(location().pathname().ok());
        chosen()
            .or_else(told)
            .or_else(|| own().map(|(origin, path)| origin + &path))
            .unwrap_or_default()
    }

    pub fn is_absent(self) -> bool {
        matches!(*self.health.read(), Some(None))
    }

    pub fn can_install(self) -> bool {
        matches!(&*self.health.read(), Some(Some(health)) if health.can_install)
    }

    pub fn toolchain(self, llvm: ReleaseId) -> Option<Toolchain> {
        let health = self.health.read();
        health.as_ref()?.as_ref()?.toolchains.iter().find(|one| one.llvm == llvm).cloned()
    }

    /// Nothing unless the last request was this very one, so a stale result never shows.
    pub fn outcome(self, request: &LowerRequest) -> Option<Outcome> {
        let attempt = self.attempt.read();
        attempt.as_ref().filter(|(last, _)| last == request).map(|(_, outcome)| outcome.clone())
    }

    pub fn lower(self, request: LowerRequest) {
        self.attempt.set(Some((request.clone(), Outcome::Waiting)));
        spawn_local(async move {
            let outcome = match call("api/lower", serde_json::to_string(&request).ok()).await {
                Ok(response) => Outcome::Answered(response),
                Err(Failure::NoServer) => Outcome::NoServer,
                Err(Failure::Refused(error)) if error.code == ErrorCode::NotInstalled => {
                    self.refresh().await;
                    Outcome::NotInstalled
                }
                Err(Failure::Refused(error)) => Outcome::Declined(error.message),
            };
            if outcome != Outcome::NoServer && untrack(|| self.is_absent()) {
                self.check();
            }
            if untrack(|| self.outcome(&request)).is_some() {
                self.attempt.set(Some((request, outcome)));
            }
        });
    }

    /// Starts an installation, or joins the one under way, and follows it. True once it is done.
    pub async fn install(self, llvm: ReleaseId) -> bool {
        let path = format!("api/toolchains/{llvm}");
        let mut body = Some("{}".to_owned());
        loop {
            let state = match call::<Toolchain>(&path, body.take()).await {
                Ok(toolchain) => toolchain.state,
                Err(Failure::Refused(error)) => ToolchainState::Failed { message: error.message },
                Err(Failure::NoServer) => {
                    ToolchainState::Failed { message: "the server stopped answering".into() }
                }
            };
            self.health.update(|health| {
                let all = health.iter_mut().flatten().flat_map(|health| &mut health.toolchains);
                all.filter(|one| one.llvm == llvm).for_each(|one| one.state = state.clone());
            });
            match state {
                ToolchainState::Installing { .. } => sleep(POLL_INTERVAL).await,
                state => return state == ToolchainState::Installed,
            }
        }
    }
}
