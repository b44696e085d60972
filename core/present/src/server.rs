//! Reads what came back from a route, and says what stands in the way if that is no answer.

use ptx_explorer_protocol::api::{ApiError, ErrorCode};
use serde::de::DeserializeOwned;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Obstacle {
    /// Nothing answered, or the browser kept the answer from the page.
    Silence,
    /// A file host answered, which has no such route.
    FileHost,
    /// Something on the way answered for the server, such as a proxy.
    Status(u16),
    Refused(ApiError),
}

/// Where the page came from, and whom it asks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Site {
    /// `ptx-explorer serve`.
    Served,
    /// A file host at `origin`, with the server that the user has named.
    Static { origin: String, server: Option<String> },
}

pub fn read<T: DeserializeOwned>(status: u16, body: &str) -> Result<T, Obstacle> {
    if (200..300).contains(&status) {
        return serde_json::from_str(body).map_err(|_| Obstacle::FileHost);
    }
    Err(Obstacle::of_failure(status, body))
}

impl Obstacle {
    fn of_failure(status: u16, body: &str) -> Self {
        match (serde_json::from_str(body), status) {
            (Ok(refusal), _) => Self::Refused(refusal),
            (_, 403..=405 | 501) => Self::FileHost,
            _ => Self::Status(status),
        }
    }

    pub fn code(&self) -> Option<ErrorCode> {
        if let Self::Refused(refusal) = self { Some(refusal.code) } else { None }
    }

    /// No server is known to be there.
    pub fn is_absence(&self) -> bool {
        matches!(self, Self::Silence | Self::FileHost)
    }

    /// `what` starts a sentence, such as "Real lowering".
    pub fn sentence(&self, what: &str, site: &Site) -> String {
        let start = |flags: &str| format!("`ptx-explorer serve{flags}`");
        match (self, site) {
            (Self::Refused(refusal), _) => {
                format!("{what} was refused: {}.", refusal.message.trim_end_matches('.'))
            }
            (Self::Status(status), _) => format!(
                "{what} got status {status} from something between this page and its server, such \
                 as a proxy. The server may be down, or starting."
            ),
            (_, Site::Served) => {
                format!(
                    "{what} needs the server, which does not answer. Start it again with {}.",
                    start("")
                )
            }
            (_, Site::Static { origin, server }) => {
                let start = start(&format!(" --allow-origin {origin}"));
                match server {
                    Some(server) => format!(
                        "{what} needs a server, and {server} does not answer. Is it running as {start}?"
                    ),
                    None => format!(
                        "{what} needs a server, and this page has none. Start one with {start}, and \
                         give its address under Server, at the top."
                    ),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_host_means_that_the_page_has_no_server() {
        let site = Site::Static { origin: "https://a.example".into(), server: None };
        let said = |status, body| read::<u8>(status, body).unwrap_err().sentence("It", &site);
        for status in [200, 404, 405] {
            assert!(said(status, "<html>").contains("this page has none"));
        }
        assert!(said(502, "<html>").contains("status 502"));
        assert_eq!(said(404, r#"{"code":"busy","message":"no"}"#), "It was refused: no.");
        assert!(Obstacle::Silence.sentence("It", &Site::Served).contains("does not answer"));
        assert_eq!(read(200, "7"), Ok(7));
    }
}
