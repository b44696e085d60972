//! `serve`

use crate::{
    args::{Global, KernelTime, LinksArgs, address},
    limits::{LOCAL_RATE, REQUEST_SECONDS, SHARED_RATE, WAITING_JOBS},
    output::Outcome,
};
use clap::value_parser;
use ptx_explorer_http::{
    Access, Server, Settings,
    limits::STOPPING_TIME,
    site::{NO_PAGE, Site},
};
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_toolchain::confinement_gaps;
use std::{
    env,
    io::{self, IsTerminal},
    net::Ipv4Addr,
    num::NonZeroU32,
    path::PathBuf,
    time::Duration,
};
use tokio::{net::TcpListener, signal};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::LevelFilter;
use url::Url;

const USUAL_PORT: u16 = 7890;
/// Not a flag, for others on the machine can read a command line.
const GPU_TOKEN: &str = "PTX_EXPLORER_GPU_TOKEN";
const SHORTEST_TOKEN: usize = 16;

#[derive(clap::Args)]
#[command(after_help = "On a shared server GPU runs are off unless PTX_EXPLORER_GPU_TOKEN is set.")]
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
    /// Where colleagues reach the page: links are made with it
    #[arg(long, value_name = "URL", env = "PTX_EXPLORER_PUBLIC_URL", value_parser = address::base_url)]
    public_url: Option<Url>,
    /// A proxy passes others' requests on, and adds X-Forwarded-For
    #[arg(long)]
    behind_proxy: bool,
    /// A name of a shared server, beside that of its public URL
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// A static site whose page may use this server
    #[arg(long, value_name = "ORIGIN", value_parser = address::origin)]
    allow_origin: Vec<String>,
    #[command(flatten)]
    pub links: LinksArgs,
    /// The processor time that LLVM may spend on a module
    #[arg(long, value_name = "SECONDS", default_value_t = REQUEST_SECONDS, value_parser = value_parser!(u64).range(1..=3600))]
    job_time: u64,
    #[command(flatten)]
    kernel_time: KernelTime,
    /// How many jobs may wait for their turn
    #[arg(long, value_name = "JOBS", default_value_t = WAITING_JOBS as u16)]
    queue: u16,
    /// POST requests a second from one client [default: 20 if shared, else 2000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    rate: Option<u32>,
    /// The log on standard error [default: text on a terminal, else json]
    #[arg(long, value_enum)]
    log: Option<Log>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Log {
    Text,
    Json,
    /// Only warnings and errors, as text
    Quiet,
}

/// Listens from now on, so that no signal between here and the first poll is fatal.
fn told_to_stop() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let signals = [signal::unix::SignalKind::terminate(), signal::unix::SignalKind::interrupt()]
        .map(signal::unix::signal);
    async {
        #[cfg(unix)]
        if let [Ok(mut terminate), Ok(mut interrupt)] = signals {
            return tokio::select! { _ = terminate.recv() => (), _ = interrupt.recv() => () };
        }
        if signal::ctrl_c().await.is_err() {
            std::future::pending().await
        }
    }
}

fn gpu_token() -> Result<Option<String>> {
    let token = env::var_os(GPU_TOKEN).unwrap_or_default().to_string_lossy().trim().to_owned();
    let is_good =
        token.len() >= SHORTEST_TOKEN && token.bytes().all(|byte| byte.is_ascii_graphic());
    if !token.is_empty() && !is_good {
        let message =
            format!("{GPU_TOKEN} needs {SHORTEST_TOKEN} ASCII characters or more, and no space");
        return Err(Failure::usage(message));
    }
    Ok(is_good.then_some(token))
}

impl Serve {
    /// Lines are dropped if nobody reads them, so that the log never holds up a request.
    fn start_log(&self) -> WorkerGuard {
        let (writer, guard) =
            NonBlockingBuilder::default().buffered_lines_limit(4096).finish(io::stderr());
        let log = tracing_subscriber::fmt().with_writer(writer).with_target(false);
        match self.log.unwrap_or(if io::stderr().is_terminal() { Log::Text } else { Log::Json }) {
            Log::Text => log.init(),
            Log::Json => log.json().flatten_event(true).with_span_list(false).init(),
            Log::Quiet => log.with_max_level(LevelFilter::WARN).init(),
        }
        guard
    }

    async fn listen(&self) -> io::Result<TcpListener> {
        match TcpListener::bind((&*self.host, self.port.unwrap_or(USUAL_PORT))).await {
            Err(error) if self.port.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
                TcpListener::bind((&*self.host, 0)).await
            }
            bound => bound,
        }
    }

    fn settings(&self, is_loopback: bool) -> Result<Settings> {
        let shared = !is_loopback || self.behind_proxy;
        if !shared && !self.allow_host.is_empty() {
            let message = "--allow-host is for a shared server: add --host or --behind-proxy";
            return Err(Failure::usage(message));
        }
        let rate = self.rate.unwrap_or(if shared { SHARED_RATE } else { LOCAL_RATE });
        let access = Access {
            shared,
            behind_proxy: self.behind_proxy,
            public_url: self.public_url.clone(),
            hosts: self.allow_host.iter().map(|name| name.to_ascii_lowercase()).collect(),
            origins: self.allow_origin.clone(),
            gpu_token: gpu_token()?,
            rate: NonZeroU32::new(rate).unwrap_or(NonZeroU32::MIN),
        };
        let job_time = Duration::from_secs(self.job_time);
        Ok(Settings {
            access,
            job_time,
            waiting_jobs: self.queue.into(),
            kernel_time: self.kernel_time.get(),
        })
    }

    async fn serve(&self, global: Global, fragment: &str, in_browser: bool) -> Result<()> {
        let site = Site::new(self.site.as_deref())?;
        if !site.has_page() {
            tracing::warn!("{NO_PAGE}");
        }
        let port = self.port.unwrap_or(USUAL_PORT);
        let cannot = |cause| {
            Failure::machine(format!("cannot listen on {} port {port}: {cause}", self.host))
        };
        let listener = self.listen().await.map_err(cannot)?;
        let mut address = listener.local_addr().map_err(cannot)?;
        let settings = self.settings(address.ip().is_loopback())?;
        let links = self.links.open()?;
        for gap in confinement_gaps() {
            tracing::warn!("{gap}");
        }
        tracing::info!(%address, shared = settings.access.shared, links = %links.file().display(), "listening");
        let server = Server::new(site, global.store()?, links, settings)?;
        let stop = told_to_stop();
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let url = Url::parse(&format!("http://{address}/{fragment}")).map_err(Failure::machine)?;
        let url = url.as_str();
        global
            .print(&serde_json::json!({ "url": url }), || format!("PTX Explorer is at {url}\n"))?;
        if in_browser && let Err(cause) = open::that_detached(url) {
            tracing::warn!("no browser was started, so open that address yourself: {cause}");
        }
        ptx_explorer_http::serve(server, listener, stop).await;
        Ok(())
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        self.open(global, "", false)
    }

    /// The address that it prints ends with `fragment`.
    pub fn open(self, global: Global, fragment: &str, in_browser: bool) -> Result<Outcome> {
        let _log = self.start_log();
        let runtime = tokio::runtime::Runtime::new().map_err(Failure::machine)?;
        runtime.block_on(self.serve(global, fragment, in_browser))?;
        // Waits for the jobs that were stopped, each of which waits for its tools.
        runtime.shutdown_timeout(STOPPING_TIME);
        tracing::info!("stopped");
        Ok(Outcome::Fine)
    }
}
