//! The server behind the page, if there is one.

use super::settings::Setting;
use crate::dom;
use gloo::net::http::Request;
use gloo_timers::future::sleep;
use leptos::prelude::*;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_present::server::{Obstacle, Site, read};
use ptx_explorer_protocol::api::{Compiler, ErrorCode, Health, Toolchain, ToolchainState};
use serde::{Serialize, de::DeserializeOwned};
use std::time::Duration;

const POLL_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Default)]
pub struct Server {
    /// `None` until it is known whether there is a server.
    pub health: RwSignal<Option<Result<Health, Obstacle>>>,
    /// Counts what makes a question worth asking again: another server, or a new toolchain.
    pub changes: RwSignal<u32>,
}

pub fn site() -> Site {
    match dom::is_static() {
        true => Site::Static {
            origin: location().origin().unwrap_or_default(),
            server: Setting::Server.get(),
        },
        false => Site::Served,
    }
}

/// What the routes' paths go after. Only a static site can be pointed at another server.
pub fn address() -> String {
    Setting::Server.get().filter(|_| dom::is_static()).unwrap_or_default()
}

/// A `GET`, or with a body a `POST`. Gives the status and the body of the answer.
async fn exchange(path: &str, body: Option<String>) -> Option<(u16, String)> {
    let url = address() + path;
    let mut request = if body.is_some() { Request::post(&url) } else { Request::get(&url) };
    if let Some(token) = Setting::Token.get().filter(|_| path.starts_with("api/gpu")) {
        request = request.header("Authorization", &format!("Bearer {token}"));
    }
    let request = match body {
        Some(body) => request.header("Content-Type", "application/json").body(body),
        None => request.build(),
    };
    let response = request.ok()?.send().await.ok()?;
    Some((response.status(), response.text().await.ok()?))
}

async fn call<T: DeserializeOwned>(path: &str, body: Option<String>) -> Result<T, Obstacle> {
    let (status, text) = exchange(path, body).await.ok_or(Obstacle::Silence)?;
    read(status, &text)
}

impl Server {
    pub async fn check(self) {
        let (asked, health) = (address(), call("api/health", None).await);
        if asked == address() {
            self.health.set(Some(health));
        }
    }

    /// After another server was chosen.
    pub async fn reconnect(self) {
        self.health.set(None);
        *self.changes.write() += 1;
        self.check().await;
    }

    pub async fn post<T: DeserializeOwned>(
        self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, Obstacle> {
        let answer = call(path, serde_json::to_string(body).ok()).await;
        self.learn(answer.as_ref().err()).await;
        answer
    }

    /// An answer may show that what is known of the server is out of date.
    async fn learn(self, obstacle: Option<&Obstacle>) {
        let is_back = obstacle.is_none() && matches!(*self.health.read_untracked(), Some(Err(_)));
        if is_back || obstacle.and_then(Obstacle::code) == Some(ErrorCode::NotInstalled) {
            self.check().await;
        }
        if is_back && matches!(*self.health.read_untracked(), Some(Ok(_))) {
            *self.changes.write() += 1;
        }
    }

    /// Where colleagues reach the page: as the user says, or the server, or else as this browser does.
    pub fn public_url(self) -> String {
        let told = || self.health.read().as_ref()?.as_ref().ok()?.public_url.clone();
        let own = || Some(location().origin().ok()? + &location().pathname().ok()?);
        Setting::PublicUrl.get().or_else(told).or_else(own).unwrap_or_default()
    }

    /// Why no server is known to be there.
    pub fn absence(self) -> Option<Obstacle> {
        self.health.read().as_ref()?.as_ref().err().cloned()
    }

    pub fn can_install(self) -> bool {
        matches!(&*self.health.read(), Some(Ok(health)) if health.can_install)
    }

    pub fn toolchain(self, llvm: ReleaseId) -> Option<Toolchain> {
        let health = self.health.read();
        health.as_ref()?.as_ref().ok()?.toolchains.iter().find(|one| one.llvm == llvm).cloned()
    }

    /// Of CUDA C++.
    pub fn compiler(self) -> Option<Compiler> {
        self.health.read().as_ref()?.as_ref().ok()?.compiler.clone()
    }

    /// Starts an installation, or joins the one under way, and follows it to its end.
    pub async fn install(self, tool: Installable) {
        let path = match tool {
            Installable::Llvm(llvm) => format!("api/toolchains/{llvm}"),
            Installable::Compiler => "api/compiler".into(),
        };
        let mut body = Some("{}".to_owned());
        loop {
            let state = match call(&path, body.take()).await {
                Ok(state) => state,
                Err(Obstacle::Refused(error)) => ToolchainState::Failed { message: error.message },
                Err(_) => ToolchainState::Failed { message: "the server stopped answering".into() },
            };
            self.health.update(|health| {
                let known = health.iter_mut().flatten().filter_map(|health| tool.state_in(health));
                known.for_each(|known| *known = state.clone());
            });
            match state {
                ToolchainState::Installing { .. } => sleep(POLL_INTERVAL).await,
                ToolchainState::Installed => return *self.changes.write() += 1,
                ToolchainState::Missing | ToolchainState::Failed { .. } => return,
            }
        }
    }
}

/// What the page can ask its server to download.
#[derive(Clone, Copy)]
pub enum Installable {
    Llvm(ReleaseId),
    Compiler,
}

impl Installable {
    fn state_in(self, health: &mut Health) -> Option<&mut ToolchainState> {
        Some(match self {
            Self::Llvm(llvm) => {
                &mut health.toolchains.iter_mut().find(|one| one.llvm == llvm)?.state
            }
            Self::Compiler => &mut health.compiler.as_mut()?.state,
        })
    }
}
