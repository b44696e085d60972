//! The source files that the Lab has beside a module, whose line information names them.
//!
//! They are only read: they go into no storage and no link, and they leave with their module.

use leptos::prelude::*;
use ptx_explorer_work::Content;
use std::sync::Arc;

const MODULE_ENDINGS: [&str; 3] = [".ll", ".llir", ".ptx"];

#[derive(Clone, PartialEq)]
pub struct SourceFile {
    /// A browser does not tell its folder.
    pub name: String,
    pub text: Arc<str>,
}

impl SourceFile {
    /// Its lines are numbered as an editor numbers them.
    pub(super) fn new(name: String, text: &str) -> Self {
        Self { name, text: Content::new(text, None, None).ir.into() }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Sources {
    /// The names, without folders, of the files that the open module was compiled from. `None` in a
    /// view that shows no source.
    pub wanted: StoredValue<Option<Vec<String>>>,
    pub opened: RwSignal<Vec<SourceFile>>,
}

fn is_module(name: &str) -> bool {
    MODULE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

impl Sources {
    pub fn is_wanted(self, name: &str) -> bool {
        self.wanted.read_value().iter().flatten().any(|wanted| wanted == name)
    }

    /// Whether a file is a source of the open module, or of one among `all` that come with it.
    pub(super) fn is_source(self, name: &str, all: &[String]) -> bool {
        let brings_module =
            self.wanted.read_value().is_some() && all.iter().any(|it| is_module(it));
        !is_module(name) && !name.ends_with(".json") && (brings_module || self.is_wanted(name))
    }

    pub(super) fn add(self, files: Vec<SourceFile>) {
        let mut opened = self.opened.write();
        opened.retain(|old| files.iter().all(|new| new.name != old.name));
        opened.extend(files);
    }

    /// Another module may come from another text of the same name.
    pub fn close(self) {
        self.opened.maybe_update(|opened| !std::mem::take(opened).is_empty());
    }

    pub(super) fn close_if_module(self, pasted: &str) {
        if pasted.contains(".file") || pasted.contains("!DIFile") {
            self.close();
        }
    }
}
