//! A blocking HTTP client that uses the machine's certificates and proxies.

use std::env;
use std::io::Read;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use ureq::http::{StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy, ProxyProtocol};

pub struct Client(Agent);

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("the server answered {0}")]
    Status(StatusCode),
    #[error("that is not an HTTP address")]
    Address,
    #[error("the proxy that the environment names is a SOCKS proxy, and only HTTP ones work")]
    Socks,
    #[error("{0}")]
    Connection(ureq::Error),
}

impl RequestError {
    /// Whether another attempt may work.
    pub(crate) fn is_transient(&self) -> bool {
        let busy = [StatusCode::REQUEST_TIMEOUT, StatusCode::TOO_MANY_REQUESTS];
        match self {
            Self::Status(status) => status.is_server_error() || busy.contains(status),
            Self::Address | Self::Socks => false,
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
        let proxy = proxy(scheme, host, |name| env::var(name).ok())?;
        let request = self.0.get(&uri).config().proxy(proxy).build();
        let response = request.call().map_err(RequestError::Connection)?;
        if !response.status().is_success() {
            return Err(RequestError::Status(response.status()));
        }
        Ok(response.into_body().into_reader())
    }
}

/// Reads the variables as curl does. ureq would use any of them for any scheme, and would not take
/// a name in `NO_PROXY` to cover the names under it.
fn proxy(
    scheme: &str,
    host: &str,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Option<Proxy>, RequestError> {
    let setting = |prefix: &str| {
        let name = format!("{prefix}_proxy");
        let names = [name.to_ascii_uppercase(), name];
        names.iter().filter_map(|name| variable(name)).find(|value| !value.is_empty())
    };
    let named = setting(scheme).or_else(|| setting("all")).and_then(|url| Proxy::new(&url).ok());
    let Some(named) = named else { return Ok(None) };
    let no_proxy = setting("no").unwrap_or_default();
    let is_direct = is_reached_directly(host, &no_proxy);
    // ureq panics on any other kind.
    if !matches!(named.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) {
        return if is_direct { Ok(None) } else { Err(RequestError::Socks) };
    }

    // A redirection may lead to a host that is reached the other way, so ureq gets the list too.
    let mut proxy = Proxy::builder(named.protocol()).host(named.host()).port(named.port());
    if let Some(user) = named.username() {
        proxy = proxy.username(user).password(named.password().unwrap_or_default());
    }
    for entry in no_proxy.split(',').chain(is_direct.then_some(host)) {
        let domain = entry.trim().trim_start_matches('.');
        if !domain.is_empty() {
            proxy = proxy.no_proxy(domain).no_proxy(&format!(".{domain}"));
        }
    }
    proxy.build().map(Some).map_err(RequestError::Connection)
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

    fn proxy_for(host: &str, url: &str) -> Result<Option<Proxy>, RequestError> {
        proxy("https", host, |name| match name {
            "all_proxy" => Some(url.into()),
            "NO_PROXY" => Some("corp.example,192.0.2.0/24".into()),
            _ => None,
        })
    }

    #[test]
    fn each_host_of_a_redirection_is_reached_its_own_way() {
        for mirror in ["192.0.2.7", "localhost", "[::1]"] {
            let proxy = proxy_for(mirror, "me:a%40b@proxy.example:3128").unwrap().unwrap();
            assert_eq!((proxy.host(), proxy.port()), ("proxy.example", 3128));
            assert_eq!((proxy.username(), proxy.password()), (Some("me"), Some("a@b")));
            let is_direct = |host| proxy.is_no_proxy(&format!("https://{host}/").parse().unwrap());
            assert!(is_direct(mirror) && is_direct("files.corp.example"), "{mirror}");
            assert!(!is_direct("bucket.example"), "{mirror}");
        }
    }

    #[test]
    fn a_socks_proxy_is_refused_where_it_would_be_used() {
        let socks = "socks5://proxy.example";
        assert!(matches!(proxy_for("conda.example", socks), Err(RequestError::Socks)));
        assert!(matches!(proxy_for("corp.example", socks), Ok(None)));
    }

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
