//! A blocking HTTP client that uses the machine's certificates and proxies.

use std::env;
use std::io::Read;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use ureq::http::{StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

pub struct Client(Agent);

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("the server answered {0}")]
    Status(StatusCode),
    #[error("that is not an HTTP address")]
    Address,
    #[error("{0}")]
    Connection(ureq::Error),
}

impl RequestError {
    /// Whether another attempt may work.
    pub(crate) fn is_transient(&self) -> bool {
        let busy = [StatusCode::REQUEST_TIMEOUT, StatusCode::TOO_MANY_REQUESTS];
        match self {
            Self::Status(status) => status.is_server_error() || busy.contains(status),
            Self::Address => false,
            Self::Connection(_) => true,
        }
    }
}

impl Client {
    /// `timeout` is for the connection and for each read, not for a whole file.
    pub fn new(timeout: Duration) -> Client {
        #[allow(
            deprecated,
            reason = "ring builds far faster, and what is fetched is held against a hash"
        )]
        let ring = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(ring));
        let config = Agent::config_builder()
            .user_agent(concat!("ptx-explorer/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls.build())
            .http_status_as_error(false)
            .timeout_connect(Some(timeout))
            .timeout_per_read(Some(timeout));
        Client(config.build().new_agent())
    }

    /// The body of a successful answer.
    pub fn get(&self, url: &str) -> Result<impl Read + use<>, RequestError> {
        let uri: Uri = url.parse().map_err(|_| RequestError::Address)?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.host()) else {
            return Err(RequestError::Address);
        };
        let request = self.0.get(&uri).config().proxy(proxy(scheme, host)).build();
        let response = request.call().map_err(RequestError::Connection)?;
        if !response.status().is_success() {
            return Err(RequestError::Status(response.status()));
        }
        Ok(response.into_body().into_reader())
    }
}

/// Reads the variables as curl does. ureq would use any of them for any scheme, and would not take
/// a name in `NO_PROXY` to cover the names under it.
fn proxy(scheme: &str, host: &str) -> Option<Proxy> {
    let setting = |prefix: &str| {
        let name = format!("{prefix}_proxy");
        let names = [name.to_ascii_uppercase(), name];
        names.iter().filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty())
    };
    if is_reached_directly(host, &setting("no").unwrap_or_default()) {
        return None;
    }
    Proxy::new(&setting(scheme).or_else(|| setting("all"))?).ok()
}

fn is_reached_directly(host: &str, no_proxy: &str) -> bool {
    let host = host.trim_matches(['[', ']']).to_ascii_lowercase();
    let address = host.parse::<IpAddr>().ok();
    // A proxy would reach its own loopback interface, not this machine's.
    if host == "localhost" || address.is_some_and(|address| address.is_loopback()) {
        return true;
    }
    no_proxy.to_ascii_lowercase().split(',').map(str::trim).any(|entry| {
        if let (Some(address), Ok(network)) = (address, entry.parse::<IpNet>()) {
            return network.contains(&address);
        }
        let domain = entry.trim_start_matches('.');
        entry == "*" || host == domain || host.ends_with(&format!(".{domain}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_proxy_covers_subdomains_networks_and_loopback() {
        let list = "corp.example, .lab.example,192.0.2.0/24";
        for host in ["corp.example", "Conda.Corp.example", "a.lab.example", "192.0.2.7", "[::1]"] {
            assert!(is_reached_directly(host, list), "{host}");
        }
        for host in ["notcorp.example", "example", "198.51.100.7"] {
            assert!(!is_reached_directly(host, list), "{host}");
            assert!(!is_reached_directly(host, "") && is_reached_directly(host, "*"), "{host}");
        }
    }
}
