//! What every view shares: where the user is, the releases, the workers and the server.

mod address;
mod history;
mod imports;
mod instructions;
mod library;
mod page;
mod reload;
pub mod server;
pub mod settings;
mod sharing;
mod worker;

pub use instructions::instruction_index;
pub use library::{Extent, Fetched, Library, Loaded, fetch_json};
pub use page::{Arrival, Page, Place, Waiting};
pub use reload::keep_entry;
pub use sharing::Readiness;
pub use worker::{Failure, Worker};
