//! `serve`

use super::{Global, Outcome};
use crate::{
    failure::{Failure, Result},
    routes,
    site::{NO_PAGE, Site},
};
use axum::serve::ListenerExt;
use std::{io, net::Ipv4Addr, path::PathBuf};
use tokio::{net::TcpListener, signal};

const USUAL_PORT: u16 = 7890;

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// 0 takes any free one [default: 7890, or any free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Serve the page from this folder, not the embedded one
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

async fn told_to_stop() {
    #[cfg(unix)]
    if let Ok(mut terminate) = signal::unix::signal(signal::unix::SignalKind::terminate()) {
        return tokio::select! { _ = terminate.recv() => (), _ = signal::ctrl_c() => () };
    }
    if signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}

impl Serve {
    async fn listen(&self) -> io::Result<TcpListener> {
        match TcpListener::bind((&*self.host, self.port.unwrap_or(USUAL_PORT))).await {
            Err(error) if self.port.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
                TcpListener::bind((&*self.host, 0)).await
            }
            bound => bound,
        }
    }

    async fn serve(&self, global: Global) -> Result<()> {
        let site = Site::new(self.site.as_deref())?;
        if !site.has_page() {
            eprintln!("warning: {NO_PAGE}");
        }
        let port = self.port.unwrap_or(USUAL_PORT);
        let cannot = |cause| {
            Failure::machine(format!("cannot listen on {} port {port}: {cause}", self.host))
        };
        let listener = self.listen().await.map_err(cannot)?;
        let mut address = listener.local_addr().map_err(cannot)?;
        let router = routes::router(site, global.store()?, address.ip().is_loopback());
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let url = format!("http://{address}/");
        global
            .output()
            .print(&serde_json::json!({ "url": url }), || format!("PTX Explorer is at {url}\n"))?;
        // Without this a small answer can wait 40 ms for an acknowledgement; a failure costs only that.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, router)
            .with_graceful_shutdown(told_to_stop())
            .await
            .map_err(Failure::machine)
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        tokio::runtime::Runtime::new().map_err(Failure::machine)?.block_on(self.serve(global))?;
        Ok(Outcome::Fine)
    }
}
