//! The document that the Workbench or the Lab has open: in its editor, in the link and in storage.

mod data_files;
mod files;
mod keys;
mod lessons;
mod notices;
mod source;
mod sources;
mod state;
mod storage;

pub use data_files::DataFiles;
pub use files::{accept_drops, file_buttons, source_button};
pub use keys::undo_buttons;
pub use lessons::with_lesson;
pub use notices::{kept_texts, notices};
pub use source::source_panel;
pub use state::{Desk, Refusal};

use crate::editor::{Editors, Options};
use ptx_explorer_catalog::highlight::Language;
use ptx_explorer_kit::state::Page;

pub fn desk(page: Page, editors: Editors, placeholder: &'static str, wraps: bool) -> Desk {
    let options =
        Options { label: "LLVM IR", language: Language::Ir, placeholder: Some(placeholder), wraps };
    let desk = Desk::new(page, editors.create(&options));
    accept_drops(desk, desk.editor);
    keys::listen(desk);
    desk
}
