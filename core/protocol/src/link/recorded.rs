//! Results that a link carries, so that a reader sees them without a server. Anyone can write a
//! link, so they are always shown as recorded, never as measured.

use super::{EXACT, Link};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Explore's answer of `/api/lower`.
pub const LOWER: &str = "rec.lower";
/// The Workbench's answer of `/api/inspect`.
pub const INSPECT: &str = "rec.inspect";
/// Two such answers: for the baseline, and for the present settings.
pub const COMPARE: &str = "rec.compare";
/// An answer of `/api/gpu/run`.
pub const GPU: &str = "rec.gpu";

/// Whether no result depends on this field: it says where to look, or is a record itself.
fn is_incidental(key: &str) -> bool {
    match key.split_once('.') {
        Some(("w", rest)) => ["lines", "notes", "panes"].contains(&rest),
        Some(("lab", rest)) => {
            !["lesson", "ir", "launch"].contains(&rest) && !rest.starts_with("in.")
        }
        Some((prefix, _)) => prefix != "arg",
        None => [EXACT, "q", "family", "works", "history", "from", "to", "as-asm"].contains(&key),
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recorded<T> {
    /// The version of PTX Explorer. The result names LLVM's, and the driver's.
    pub by: String,
    pub result: T,
}

impl Link {
    pub fn record(&mut self, key: &str, result: impl Serialize) {
        let recorded = Recorded { by: env!("CARGO_PKG_VERSION").into(), result };
        self.fields.extend(serde_json::to_string(&recorded).map(|json| (key.to_owned(), json)));
    }

    /// `None` too for one that cannot be read.
    pub fn recorded<T: DeserializeOwned>(&self, key: &str) -> Option<Recorded<T>> {
        serde_json::from_str(self.field(key)?).ok()
    }

    /// What results depend on.
    fn subject(&self) -> Vec<(String, String)> {
        let mut pairs = self.pairs();
        pairs.retain(|(key, _)| !is_incidental(key));
        pairs
    }

    /// For a link that was edited from `old`: takes out the records that are no longer about it.
    pub fn drop_stale_records(&mut self, old: &Self) {
        let has_results = self.fields.keys().any(|key| key.starts_with("rec."));
        let is_stale = has_results && self.subject() != old.subject();
        let named = self.releases();
        self.fields.retain(|key, _| match key.strip_prefix("own.") {
            Some(name) => named.iter().any(|llvm| llvm.as_str() == name),
            None => !(is_stale && key.starts_with("rec.")),
        });
    }
}
