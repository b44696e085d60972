//! The server behind the page, if there is one: real lowering, and installing an LLVM for it.

use gloo::net::http::Request;
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_core::api::{
    ApiError, Health, LowerRequest, LowerResponse, Toolchain, ToolchainState,
};
use serde::de::DeserializeOwned;
use std::time::Duration;

const POLL_INTERVAL: Duration = Duration::from_millis(300);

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
}

enum Failure {
    /// Nothing answered, or something that is not our server, such as a static host.
    NoServer,
    Refused(ApiError),
}

/// A `GET`, or with a body a `POST`.
async fn exchange(path: &str, body: Option<String>) -> Option<(bool, String)> {
    let request = match body {
        Some(body) => Request::post(path).header("Content-Type", "application/json").body(body),
        None => Request::get(path).build(),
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
        Self { health: RwSignal::new(None), attempt: RwSignal::new(None) }
    }

    pub fn check(self) {
        spawn_local(self.refresh());
    }

    async fn refresh(self) {
        self.health.set(Some(call("api/health", None).await.ok()));
    }

    pub fn is_absent(self) -> bool {
        matches!(*self.health.read(), Some(None))
    }

    pub fn can_install(self) -> bool {
        matches!(&*self.health.read(), Some(Some(health)) if health.can_install)
    }

    pub fn toolchain(self, llvm: u32) -> Option<Toolchain> {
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
                Err(Failure::Refused(error)) if error.code == ApiError::NOT_INSTALLED => {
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
    pub async fn install(self, llvm: u32) -> bool {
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
