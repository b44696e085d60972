//! The user's work, as one state machine for the Workbench and the Lab.
//!
//! Internal to PTX Explorer. Does no I/O: the page lends it the browser's [`Storage`].
//!
//! A [`Slot`] is a place to work in: the Workbench, a lesson in one of its forms, or the Lab's own
//! kernel. Each has one draft, and any number of texts beside it. All are [`Document`]s, and these
//! rules hold:
//!
//! - Only an edit writes a text, and never over one that this tab has not seen. If another tab was
//!   first, this tab's text goes beside the draft.
//! - A text from a link or from another view is a document of its own.
//! - Each document has its own history, which covers its launch and its notes too.
//! - An entry of the browser's history has a [`Mark`], which leads back to its document as that is
//!   now. The text in its address is for other people.

mod content;
mod document;
mod edits;
mod history;
mod lessons;
pub mod limits;
mod linked;
mod mark;
mod slot;
mod store;
mod work;

pub use content::{Chosen, Content, Note};
pub use document::{Change, Document, Home, Origin};
pub use edits::{Replaced, difference, in_bytes};
pub use lessons::{Lessons, Wanted};
pub use linked::{Extent, lacks_its_text};
pub use mark::{Id, Mark};
pub use slot::Slot;
pub use store::{Progress, Storage};
pub use work::{Arrival, Kept, Work};
