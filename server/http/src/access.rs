//! Who may use the API: which `Host` names, which origins, and how often.

use crate::limits::{BURST_SECONDS, REMEMBERED_CLIENTS};
use axum::{
    extract::{ConnectInfo, Request},
    http::{HeaderMap, HeaderName, header, uri::Authority},
};
use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_protocol::gpu::GpuRuns;
use ring::digest::{SHA256, digest};
use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
};
use url::Url;

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

pub struct Access {
    /// Others than the operator can reach it: it is not on loopback, or it is behind a proxy.
    pub shared: bool,
    pub behind_proxy: bool,
    pub public_url: Option<Url>,
    /// Names beside the public URL's, in lower case.
    pub hosts: Vec<String>,
    /// Such as `https://example.org`.
    pub origins: Vec<String>,
    /// What a GPU run on a shared server must present.
    pub gpu_token: Option<String>,
    /// `POST`s a second from one client.
    pub rate: NonZeroU32,
}

/// How many requests each client has made of late.
pub struct Rates {
    clients: DefaultKeyedRateLimiter<IpAddr>,
    rate: NonZeroU32,
}

fn last_header<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    headers.get_all(name).iter().next_back().map(|value| value.to_str().unwrap_or_default())
}

fn forbidden(message: impl std::fmt::Display) -> Result<()> {
    Err(Failure::new(Kind::Forbidden, message))
}

impl Access {
    /// A site can point a name of its own at this machine, and is then its own origin.
    fn answers_to(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        let address = name.parse::<IpAddr>().ok();
        let is_loopback = name == "localhost"
            || name.ends_with(".localhost")
            || address.is_some_and(|address| address.is_loopback());
        let public = self.public_url.as_ref().and_then(Url::host_str);
        let mut names = self.hosts.iter().map(String::as_str).chain(public).peekable();
        let is_known = address.is_some() || names.peek().is_none() || names.any(|one| one == name);
        is_loopback || (self.shared && is_known)
    }

    pub(crate) fn check(&self, headers: &HeaderMap) -> Result<()> {
        let host = last_header(headers, &header::HOST);
        let is_forwarded =
            [FORWARDED_FOR, header::FORWARDED].iter().any(|h| headers.contains_key(h));
        if host.is_some_and(|host| !self.answers_to(host)) || (is_forwarded && !self.shared) {
            return forbidden(if self.shared {
                "this server does not answer to that name; its operator can add it with --allow-host"
            } else {
                "this server answers only to localhost; start it with --host or --behind-proxy to share it"
            });
        }
        let Some(origin) = last_header(headers, &header::ORIGIN) else { return Ok(()) };
        let public = self.public_url.as_ref().filter(|_| self.shared);
        let is_own = origin.split_once("://").is_some_and(|(_, from)| Some(from) == host)
            || public.is_some_and(|url| url.origin().ascii_serialization() == origin);
        if is_own || self.origins.iter().any(|allowed| allowed == origin) {
            return Ok(());
        }
        forbidden(
            "this server answers only to its own page; its operator can add another with --allow-origin",
        )
    }

    /// A proxy adds the address that it saw after any that the client claims. One machine has a
    /// whole /64 of IPv6.
    pub(crate) fn client(&self, request: &Request) -> IpAddr {
        let forwarded =
            last_header(request.headers(), &FORWARDED_FOR).filter(|_| self.behind_proxy);
        let forwarded = forwarded.and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
        let peer = request.extensions().get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        match forwarded.or(peer).unwrap_or(Ipv6Addr::UNSPECIFIED.into()).to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }
    }

    pub fn gpu_runs(&self) -> GpuRuns {
        match (&self.gpu_token, self.shared) {
            (Some(_), _) => GpuRuns::Token,
            (None, true) => GpuRuns::Off,
            (None, false) => GpuRuns::On,
        }
    }

    pub fn may_run_kernels(&self, headers: &HeaderMap) -> Result<()> {
        let Some(token) = &self.gpu_token else {
            if !self.shared {
                return Ok(());
            }
            return forbidden(
                "GPU runs are off on this shared server; its operator can turn them on by \
                 setting PTX_EXPLORER_GPU_TOKEN",
            );
        };
        let given =
            last_header(headers, &header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let given = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        // How long it takes to compare hashes tells nothing about the token.
        let hash = |token: &str| digest(&SHA256, token.trim().as_bytes());
        match given {
            Some((_, given)) if hash(given).as_ref() == hash(token).as_ref() => Ok(()),
            Some(_) => Err(Failure::new(Kind::NeedsToken, "that is not this server's GPU token")),
            None => Err(Failure::new(
                Kind::NeedsToken,
                "GPU runs on this server need its operator's token, as `Authorization: Bearer TOKEN`",
            )),
        }
    }
}

impl Rates {
    pub fn new(rate: NonZeroU32) -> Self {
        let burst = rate.saturating_mul(NonZeroU32::new(BURST_SECONDS).unwrap_or(NonZeroU32::MIN));
        let quota = Quota::per_second(rate).allow_burst(burst);
        Self { clients: DefaultKeyedRateLimiter::keyed(quota), rate }
    }

    pub fn check(&self, client: IpAddr) -> Result<()> {
        if self.clients.len() > REMEMBERED_CLIENTS {
            self.clients.retain_recent();
        }
        self.clients.check_key(&client).map_err(|until| {
            let rate = self.rate;
            let wait = until.wait_time_from(self.clients.clock().now());
            let message = format!(
                "this server takes {rate} requests a second from one client; wait {wait:.0?}"
            );
            Failure::new(Kind::TooOften, message)
        })
    }
}
