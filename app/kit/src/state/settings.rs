//! What the user has set in this browser.

use crate::dom;
use web_sys::{Storage, Url};

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// Where colleagues reach the page, with a closing slash.
    PublicUrl,
    /// The server that a static site uses, likewise.
    Server,
    /// For GPU runs on that server. It is forgotten with the tab.
    Token,
}

impl Setting {
    /// Each key ends with the version of its format.
    fn place(self) -> Option<(Storage, &'static str)> {
        Some(match self {
            Self::PublicUrl => (dom::storage()?, "ptx-explorer-public-url-1"),
            Self::Server => (dom::storage()?, "ptx-explorer-server-1"),
            Self::Token => (dom::tab_storage()?, "ptx-explorer-gpu-token-1"),
        })
    }

    pub fn get(self) -> Option<String> {
        self.place().and_then(|(storage, key)| storage.get_item(key).ok()?)
    }

    /// False if the browser forbids it.
    pub fn set(self, value: Option<&str>) -> bool {
        self.place().is_some_and(|(storage, key)| match value {
            Some(value) => storage.set_item(key, value).is_ok(),
            None => storage.remove_item(key).is_ok(),
        })
    }
}

/// The folder that a typed address names, to which a path or a fragment can be added.
pub fn base_url(text: &str) -> Option<String> {
    let url = Url::new(text.trim()).ok()?;
    let is_web = matches!(&*url.protocol(), "http:" | "https:")
        && url.username().is_empty()
        && url.password().is_empty();
    let path = url.pathname();
    is_web.then(|| {
        format!("{}{}/", url.origin(), path.trim_end_matches("/index.html").trim_end_matches('/'))
    })
}

/// Whether an address opens on this machine alone.
pub fn is_local(address: &str) -> bool {
    let host = Url::new(address).map(|url| url.hostname()).unwrap_or_default();
    let is_loopback =
        host.starts_with("127.") && host.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    is_loopback
        || host.ends_with(".localhost")
        || matches!(&*host, "localhost" | "0.0.0.0" | "[::1]")
}
