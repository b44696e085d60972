//! The stored formats, all at version 1.
//!
//! | key | holds |
//! |---|---|
//! | `ptx-explorer.workbench` | The Workbench's draft. |
//! | `ptx-explorer.lab` | The Lab's drafts, the solved exercises and the last lesson. |
//! | `ptx-explorer.beside.ID` | One text beside a draft. |

use crate::{Content, Id, Origin, Slot};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;

const VERSION: u32 = 1;
const WORKBENCH: &str = "ptx-explorer.workbench";
const LAB: &str = "ptx-explorer.lab";
const BESIDE: &str = "ptx-explorer.beside.";

/// The browser's local storage, which every tab shares.
pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    /// False if it has no room, or is forbidden.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
}

/// A value that is damaged or from a later version. It is never written over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unreadable;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By a lesson's id, with `.ptx` after it for the lesson's PTX.
    drafts: BTreeMap<String, Content>,
    /// The lessons whose exercise was passed.
    pub solved: Vec<String>,
    /// What the Lab opens with.
    pub last: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Beside {
    /// `None` for the Workbench.
    lesson: Option<String>,
    pub origin: Origin,
    pub content: Content,
}

pub struct Store(pub Box<dyn Storage>);

impl Store {
    fn read<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Unreadable> {
        let Some(text) = self.0.get(key) else { return Ok(None) };
        match serde_json::from_str(&text) {
            Ok(Versioned { version: VERSION, value }) => Ok(Some(value)),
            _ => Err(Unreadable),
        }
    }

    fn write(&self, key: &str, value: impl Serialize) -> bool {
        let text = serde_json::to_string(&Versioned { version: VERSION, value });
        text.is_ok_and(|text| self.0.set(key, &text))
    }

    pub fn progress(&self) -> Result<Progress, Unreadable> {
        self.read(LAB).map(Option::unwrap_or_default)
    }

    /// Starts from what is stored, which another tab may have added to.
    pub fn change_progress(&self, change: impl FnOnce(&mut Progress)) -> bool {
        let Ok(old) = self.progress() else { return false };
        let mut new = old.clone();
        change(&mut new);
        new == old || self.write(LAB, new)
    }

    pub fn draft(&self, slot: Slot) -> Result<Option<Content>, Unreadable> {
        match slot.stored_id() {
            None => self.read(WORKBENCH),
            Some(id) => Ok(self.progress()?.drafts.remove(&id)),
        }
    }

    pub fn set_draft(&self, slot: Slot, content: Option<&Content>) -> bool {
        match (slot.stored_id(), content) {
            (None, Some(content)) => self.write(WORKBENCH, content),
            (None, None) => {
                self.0.remove(WORKBENCH);
                true
            }
            (Some(id), _) => self.change_progress(|Progress { drafts, .. }| {
                drafts.remove(&id);
                drafts.extend(content.map(|content| (id, content.clone())));
            }),
        }
    }

    pub fn beside(&self, slot: Slot, id: Id) -> Result<Option<Beside>, Unreadable> {
        let beside: Option<Beside> = self.read(&format!("{BESIDE}{id}"))?;
        Ok(beside.filter(|beside| beside.lesson == slot.stored_id()))
    }

    pub fn set_beside(&self, slot: Slot, id: Id, origin: Origin, content: &Content) -> bool {
        let (lesson, content) = (slot.stored_id(), content.clone());
        self.write(&format!("{BESIDE}{id}"), Beside { lesson, origin, content })
    }

    pub fn remove_beside(&self, id: Id) {
        self.0.remove(&format!("{BESIDE}{id}"));
    }

    pub fn all_beside(&self, slot: Slot) -> Vec<(Id, Beside)> {
        let read = |key: &String| {
            let id = key.strip_prefix(BESIDE)?.parse().ok()?;
            Some((id, self.beside(slot, id).ok()??))
        };
        let mut keys = self.0.keys();
        keys.sort();
        keys.iter().filter_map(read).collect()
    }
}
